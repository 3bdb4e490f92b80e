"""An author's names for settings, columns and keys do not clash with ours, nor with pydantic's."""

import pytest
from pydantic import BaseModel, create_model

import fairfang
from fairfang import Board, Card, SettingGroup, Settings

NAMES = [
    *("guesses", "mark", "marked", "notices", "changed", "defaults", "corrected", "data_file"),
    *("copy", "json", "schema", "construct", "validate", "register", "model_count"),
    *("keys", "items", "drawing", "with_changes", "for_kernels", "in_kernels", "dict"),
]
KEYS = [name for name in NAMES if not hasattr(Board, name)]
GAME = """
from fairfang import *

class Group(SettingGroup):
{plain}

class Action(Card):
{required}

class Island(Board):
{keys}

class Base(Settings):
{settings}

class Rules(Base):
    group: Group = rule({{}})
    cards: Cards[Action] = rule("cards.csv")
    board: Island = rule("board.toml")

class State(Table):
    total: int

def careful(rules, state, moves, dice, keys=1, copy=2):
    return moves[0]

def apply(rules, state, move, dice):
    state.total = {total}
    state.win(0)

GAME = Game(
    title="Names", players=[2], settings=Rules, state=State, apply=apply, strategies=[careful],
    metrics=[Metric("total")],
)
"""
PLACES = {"": NAMES, "group.": NAMES, "cards[0].": NAMES, "board.": KEYS}


def fields(names, default):
    return "\n".join(f"    {name}: int{default}" for name in names)


@pytest.fixture
def game(here):
    (here / "cards.csv").write_text(f"name,{','.join(NAMES)}\nJab{',1' * len(NAMES)}")
    (here / "board.toml").write_text('paths = ["a b"]')
    text = GAME.format(
        plain=fields(NAMES, " = 1"),
        required=fields(NAMES, ""),
        keys=fields(KEYS, " = 1"),
        settings=fields(NAMES, ' = ruling(1, "A guess.", [2])'),
        total=" + ".join(f"rules.{place}{name}" for place in PLACES for name in PLACES[place]),
    )
    (here / "names.py").write_text(text)
    return "names.py"


def test_each_name_can_be_read_changed_swept_and_reported(game):
    places = {place.replace("[0]", ".Jab"): names for place, names in PLACES.items()}
    doubled = {f"{place}{name}": 2 for place, names in places.items() for name in names}
    scenario = {"game": game, "variants": {"doubled": doubled}, "sweep": {"max_turns": [9]}}
    result = fairfang.run(scenario, games=2, interpreted=True)
    assert [cell.metrics["total"].mean for cell in result.cells] == [len(doubled), 2 * len(doubled)]
    assert set(result.cells[0].guesses) == set(NAMES)
    assert result.notices == ["cards.csv has 1 card, one for each row."]


def test_the_commands_that_list_settings_take_those_names(game, cli, here):
    assert "guesses" in cli("games", game).stdout
    assert cli("new", "mine", "--from", game).returncode == 0
    assert "data_file = 1" in (here / "mine.toml").read_text()
    assert cli("board", "board.toml", "--game", game, "--out", "b.svg").returncode == 0


@pytest.mark.parametrize("base", [Settings, SettingGroup, Card])
def test_a_forms_class_takes_no_name_but_pydantics_own(base):
    taken = {name for name in dir(base) if name[0] != "_" and hasattr(base, name)}
    assert taken == {name for name in dir(BaseModel) if name.startswith("model_")}


def test_one_of_pydantics_own_names_is_refused_at_once():
    with pytest.raises(ValueError, match="'model_fields' conflicts"):
        create_model("Rules", __base__=Settings, model_fields=(int, 1))


def test_board_takes_no_more_names_since_a_key_may_have_any_other():
    assert {name for name in dir(Board) if name[0] != "_"} == {
        *("folder", "without", "off_paths", "check", "drawing", "steps_from", "squares", "read"),
        *("known_boards", "own_keys", "with_changes", "for_kernels", "notices", "identity"),
        *("FORM", "MAX_LINKS"),
    }

"""A game's values in a data file, and an owner's corrections to them."""

import pytest

from fairfang import Bag, Dice, Pile, Record, from_settings, preset
from fairfang.analyses.sensitivity.guesses import to_vary
from fairfang.cli.new import write_starter
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels import InputError
from fairfang_kernels.model.settings import changed_settings, guesses_in
from helpers import near
from script import seeded

JAGD = "jagd-der-vampire"


def corrected(here, text, **keys):
    (here / "box").mkdir(exist_ok=True)
    (here / "box" / "mine.toml").write_text(text, "utf-8")
    return make_plan(load_scenario({"game": JAGD, "data": "box/mine.toml", **keys}))


def test_a_corrected_value_is_played_and_is_no_longer_a_guess(here):
    plan = corrected(here, 'red_die = { value = "d4", source = "rulebook", alternatives = ["d6"] }')
    settings = plan.cells[0].match.settings
    assert list(plan.cells[0].match.rules.red_die.faces) == [1, 2, 3, 4]
    assert "red_die" not in guesses_in(settings) and "black_die" in guesses_in(settings)
    assert "red_die" not in to_vary(plan)[0]
    assert plan.scenario.about()["defaults"]["red_die"] == [1, 2, 2, 3, 3, 4]  # so reports name it


def test_files_are_found_beside_the_data_that_names_them(here):
    write_starter("own", JAGD)
    (here / "box").mkdir()
    for name in "one", "two":
        (here / "box" / f"{name}.toml").write_bytes((here / "own-board.toml").read_bytes())
    text = 'board = { value = "one.toml", source = "stand-in", alternatives = ["two.toml"] }'
    plan = corrected(here, text)
    boards = to_vary(plan)[0]["board"]
    assert [changed_settings(plan.scenario.defaults, {"board": each}).board for each in boards] == [
        plan.scenario.defaults.board
    ] * 2


@pytest.mark.parametrize("game", [JAGD, "nosferatu"])
def test_a_starter_holds_the_games_data_and_plays_the_same(game, here):
    assert "own-data.toml" in [path.name for path in write_starter("own", game)]
    own, usual = (make_plan(load_scenario(each)).cells[0].match for each in ("own.toml", game))
    assert (dict(own.settings), own.strategies) == (dict(usual.settings), usual.strategies)


def test_an_owner_renames_the_colours_and_vouches_for_the_board(here):
    write_starter("own", JAGD)
    for name, edits in {
        "own-board.toml": {"blue =": "lila ="},
        "own-data.toml": {"value.blue": "value.lila", 'source = "stand-in"': 'source = "rulebook"'},
    }.items():
        text = (here / name).read_text("utf-8")
        for old, new in edits.items():
            text = text.replace(old, new)
        (here / name).write_text(text, "utf-8")
    scenario = load_scenario("own.toml")
    assert list(scenario.defaults.board.colours) == ["lila", "green", "yellow"]
    assert "stand-in" not in guesses_in(make_plan(scenario).cells[0].match.settings).values()


def test_a_source_among_the_rules_is_sent_to_the_data_file():
    with pytest.raises(InputError, match="towers: give just its value here"):
        make_plan(load_scenario(JAGD, rules={"towers": {"value": 4, "source": "rulebook"}}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[towers]\nvalue = 4\nbridges = { source = 1 }", "bridges: has fallen under this"),
        ("towers.value = 4\ntowers.value = 5", "is set twice"),
        ("fate_cards.value.grün = []", "put a name with accents in quotes"),
        ("red_die = { value = [1 2] }", "put a comma"),
        ("towers = 4", 'towers: write it as { value = 4, source = "rulebook" }'),
        ("[spell_cards]\nglove = 4", "spell_cards: write it as"),
        ("towers = { value = 4 }", 'towers: needs source = "rulebook"'),
        ('towers = { value = 4, source = "guess" }', "towers: source: should be 'rulebook'"),
        ('towers = { value = 0, source = "ruling" }', "towers: should be greater"),
        ('tower = { value = 4, source = "ruling" }', 'did you mean "towers"'),
        (
            'towers = { value = 4, source = "ruling", alternatives = [99] }',
            "towers.alternatives: towers: should be less",
        ),
    ],
)
def test_a_faulty_entry_is_named_with_its_file(text, cause, here):
    with pytest.raises(InputError, match=f"data: box.mine.toml: .*{cause}"):
        corrected(here, text)


def test_from_settings_needs_a_value_for_every_field():
    class Rules(Record):
        towers: int
        moats: int

    settings = load_scenario(JAGD).defaults
    assert from_settings(Rules, settings, moats=2).towers == 5
    with pytest.raises(TypeError, match="`moats` needs both"):
        from_settings(Rules, settings)


def test_a_preset_changes_only_defaults():
    def hold(rules, state, moves, dice, at=20, *, bold=False):
        return at, bold

    assert preset(hold, "daring", bold=True)(*[None] * 4) == (20, True)
    assert hold(*[None] * 4) == (20, False)
    with pytest.raises(TypeError, match='did you mean "bold"'):
        preset(hold, "daring", bolt=True)


def test_a_strategy_file_may_hold_a_preset(here):
    (here / "bots.py").write_text(
        "from fairfang import preset\n"
        "from fairfang_kernels.games.jagd_der_vampire.strategies import hoarder\n"
        "miser = preset(hoarder, 'miser', bottle_cost=3)\n"
    )
    plan = make_plan(
        load_scenario({"game": JAGD, "strategy_files": "bots.py", "strategies": "miser"})
    )
    values = plan.cells[0].match.strategies[0].values
    assert (values["toll_reserve"], values["bottle_cost"]) == (7, 3)


class Things(Record):
    bag: Bag[3]
    pile: Pile[5]


def test_a_bag_draws_by_its_counts_and_refuses_what_it_lacks():
    bag, dice, drawn = Things().bag, seeded(1), []
    for _ in range(1000):
        bag.clear()
        bag.add(0)
        bag.add(2, 3)
        drawn.append(bag.draw_at_random(dice))
    assert near(drawn.count(0) / 1000, 1 / 4, 3 / 16, 1000) and 1 not in drawn
    assert (bag.size(), bag.count(drawn[-1])) == (3, drawn[-1])
    with pytest.raises(ValueError, match="has 0 of kind 1"):
        bag.remove(1)
    with pytest.raises(IndexError, match="empty"):
        Things().bag.draw_at_random(Dice())


def test_a_pile_takes_cards_under_and_redeals_only_its_top():
    orders = set()
    for seed in range(60):
        pile = Things(pile=[1, 2, 3]).pile
        pile.put_under(9)
        pile.redeal(3, seeded(seed))
        orders.add(tuple(pile))
    assert len(orders) == 6 and {order[0] for order in orders} == {9}

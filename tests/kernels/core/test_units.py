"""A large game is compiled in units. Here Pig is made to count as one."""

import pytest

import fairfang
from fairfang import GameError
from fairfang_kernels.engine import compile_units
from fairfang_kernels.model.catalog import load_game
from fairfang_kernels.native.pipeline.compiler import Build
from helpers import PIG_IN_MOVES, edited, figures

PIG = PIG_IN_MOVES
BOTS = """
from fairfang import copy
from pig import HOLD, ROLL, apply, hold

def borrower(rules, state, moves, dice):
    return hold(rules, state, moves, dice{arguments})

def trier(rules, state, moves, dice):
    trial = {trial}
    apply(rules, trial, HOLD, dice)
    return HOLD if trial.over or state.pot > 20 else ROLL
"""


@pytest.fixture
def compiled(monkeypatch, tmp_path):
    """The names of the units that get compiled."""
    names, compile_unit = [], Build.compile

    def noting(build, outline):
        names.append(outline.unit.function.__name__)
        return compile_unit(build, outline)

    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(compile_units, "LARGE", 0)
    monkeypatch.setattr(Build, "compile", noting)
    return names


def scenario(here, *changes, strategies="hold", arguments="", trial="copy(state)"):
    (here / "bots.py").write_text(BOTS.format(arguments=arguments, trial=trial))
    game = {"game": str(edited(here, PIG, *changes)), "players": 2, "games": 200}
    return game | {"strategies": strategies, "strategy_files": ["bots.py"]}


def test_only_vamp_order_is_large():
    games = "vamp-order", "jagd-der-vampire", "nosferatu", "vampire-game"
    assert [compile_units.is_large(load_game(name)) for name in games] == [
        True,
        False,
        False,
        False,
    ]


def test_a_new_strategy_or_search_compiles_no_rule(here, compiled):
    unlike_others = "dice.roll(6)", "dice.roll(5)"  # or this process may have loaded it
    with_bots = scenario(here, unlike_others, strategies=["borrower", "trier"], arguments=", at=17")
    fairfang.run(with_bots | {"strategy_files": [], "strategies": "hold"})
    compiled.clear()
    ours = fairfang.run(with_bots)
    assert sorted(compiled) == ["borrower", "choose", "trier"]
    assert figures(ours) == figures(fairfang.run(with_bots, interpreted=True))
    compiled.clear()
    searching = with_bots | {
        "strategies": ["search(iterations=9)", "hold(mistakes=0.1)"],
        "games": 2,
    }
    ours = fairfang.run(searching)
    assert set(compiled) == {"choose_or_err", "think"}
    assert figures(ours) == figures(fairfang.run(searching, interpreted=True))


def test_an_edit_to_a_unit_is_seen_by_its_callers_and_the_old_one_still_plays(here, compiled):
    before = fairfang.run(scenario(here, strategies="borrower")).cells
    compiled.clear()
    edit = "state.pot >= at", "state.pot >= at // 4"
    after = fairfang.run(scenario(here, edit, strategies="borrower")).cells
    assert after[0].turns.low > before[0].turns.high and "apply" not in compiled
    assert fairfang.run(scenario(here, strategies="borrower")).cells == before


def test_a_unit_that_is_given_another_kind_of_number_does_as_python_does(here, compiled):
    own = scenario(here, strategies="borrower", arguments=", at=10.5")
    assert figures(fairfang.run(own)) == figures(fairfang.run(own, interpreted=True))


def test_a_strategy_cannot_change_the_state_through_a_unit(here, compiled):
    with pytest.raises(GameError, match="may only be read"):
        fairfang.run(scenario(here, strategies="trier", trial="state"))


def test_a_fault_that_only_machine_code_minds_keeps_its_line_across_units(here, compiled):
    edit = "state.pot >= at", "state.pot * 2**61 >= at"
    with pytest.raises(GameError, match=r"(?s)pig.py, line \d+: this sum does not fit.*2\*\*61"):
        fairfang.run(scenario(here, edit, strategies="borrower"))


def test_units_may_call_each_other(here, compiled):
    own = scenario(here, strategies="one")
    (here / "bots.py").write_text(
        "def one(rules, state, moves, dice, depth=2):\n"
        "    return other(rules, state, moves, dice, depth) if depth else int(state.pot >= 20)\n"
        "def other(rules, state, moves, dice, depth=1):\n"
        "    return one(rules, state, moves, dice, depth - 1)\n"
    )
    assert figures(fairfang.run(own)) == figures(fairfang.run(own, interpreted=True))


def test_one_may_call_itself_and_one_that_only_has_a_fields_name_does_not(here, compiled):
    call = "return HOLD if state.pot >= at else ROLL"
    with pytest.raises(GameError, match=r"(?s)over 500 calls deep.*at \+ 1"):
        fairfang.run(scenario(here, (call, "return hold(rules, state, moves, dice, at + 1)")))
    field = "    busts: PerSeat[int]", "    busts: PerSeat[int]\n    hold: int"
    own = scenario(here, field, ("state.pot >= at", "state.pot >= at + state.hold"))
    assert fairfang.run(own).cells == fairfang.run(scenario(here)).cells


def test_in_a_small_game_the_rules_and_strategies_keep_their_results(here):
    own = scenario(here, strategies="asker") | {"games": 50}
    game = here / "pig.py"
    tried = "\n    return state.pot\n\n\ndef hold("
    game.write_text(game.read_text().replace("\n\n\ndef hold(", tried))
    (here / "bots.py").write_text(
        "from fairfang import copy\nfrom pig import apply\n"
        "def is_rich(rules, state, moves, dice):\n    return state.pot > 15\n"
        "def asker(rules, state, moves, dice):\n"
        "    is_lost = apply(rules, copy(state), 0, dice) == 0\n"
        "    return int(is_lost or is_rich(rules, state, moves, dice) is True)\n"
    )
    assert figures(fairfang.run(own)) == figures(fairfang.run(own, interpreted=True))

"""Each fault that `check` promises to find, planted in a working game."""

import re
import shlex
import traceback
from textwrap import indent

import pytest

import fairfang
from fairfang.planning.scenario import load_scenario
from fairfang_kernels import Dice, native
from fairfang_kernels.model.catalog import bundled_games
from fairfang_kernels.model.settings import settings_marked
from fairfang_kernels.primitives.records import read_only
from helpers import EXAMPLES, PIG_IN_MOVES, ROOT, edited, match

PIG, CLANS = PIG_IN_MOVES, EXAMPLES / "clans.py"
HERE = "  # here"


def planted(folder, code, top=""):
    """Pig, with this at the start of `apply`. The faulty line is marked."""
    lines = "".join(f"    {line}\n" for line in code.split("\n"))
    start, fields = "def apply(rules, state, move, dice):\n", "class State(Table):\n"
    more = '    tiny: Int8\n    hand: Pile[3]\n    mood: Literal["calm", "wild"]\n'
    more += "    hands: PerSeat[Pile[3]]\n"
    imports = "from typing import Literal\nfrom fairfang import *\n"
    return edited(
        folder,
        PIG,
        (start, start + lines),
        (fields, fields + more),
        ("ROLL, HOLD = 0, 1", f"{imports}ROLL, HOLD = 0, 1\n{top}"),
    )


def compile_error_in(game):
    """Why its `apply` does not compile. The rest of a game takes far longer, and adds nothing."""
    own = match({"game": str(game)})
    takes = type(own.rules), own.game.state, int, Dice

    def kernel(rules, state, move, dice):
        apply(read_only(rules), state, move, dice)

    apply = own.game.apply
    with pytest.raises(native.CompileError) as raised:
        native.load(kernel, takes)
    return raised.value


def fault_in(game, **options):
    return fairfang.check(game, **{"games": 200, "players": 2} | options).faults[0]


@pytest.mark.parametrize(
    ("code", "top", "cause"),
    [
        ("points = (p for p in state.points)  # here", "", "make a list"),
        ("print(state.pot)  # here", "", "only with --interpreted"),
        ('name = f"seat {move}"  # here', "", "cannot be turned into text"),
        ("state.pott = 1  # here", "", 'State has no `pott`; did you mean "pot"'),
        ("state.pot = rules.gaol  # here", "", 'Rules has no `gaol`; did you mean "goal"'),
        ("dice.randint(1, 6)  # here", "", "no `randint`; did you mean .roll"),
        ("state.end_turn  # here", "", "`end_turn` does nothing without its"),
        ('dice.roll("2d6")  # here', "", r"`roll\(sides\)` cannot take text"),
        ("h = state.hands\nh[0], h[1] = h[1], h[0]  # here", "", "written over"),
        (
            "first = state.hands[0]\nfor seat in range(1, state.players):\n"
            "    state.hands[seat - 1] = state.hands[seat]\nstate.hands[1] = first  # here",
            "",
            "written over",
        ),
        ("state.pot = bonus  # here", "", "`bonus` is not defined"),
        ("state.pot /= 2  # here", "", "holds whole numbers; use //"),
        ('state.pot = "lots"  # here', "", "holds a whole number, not text"),
        ("state.points[move / 2] = 1  # here", "", "index must be a whole number"),
        ("state.pot = state.points + 1  # here", "", "`\\+` cannot be used on PerSeat"),
        ("for each in state.pot:  # here\n    pass", "", "cannot loop over a whole number"),
        ('if state.mood == "wlid":  # here\n    return', "", 'never "wlid"; did you mean "wild"'),
        ("dice.roll()  # here", "", "does not match.*sides"),
        ("state.hand.add(0.5)  # here", "", "holds whole numbers"),
        ("twice(1, 2)  # here", "def twice(x): return 2 * x", "does not match"),
        (
            "count()",
            "N = 0\ndef count():\n    global N\n    N += 1  # here",
            "outside any function",
        ),
        ("SEEN[move] = 1  # here", "SEEN = [0, 0]", "outside any function"),
        ("SEEN.append(1)  # here", "SEEN = [0]", "outside any function"),
        ("state.pot = BOX.size  # here", "class Box: size = 1\nBOX = Box()", "`BOX` cannot be"),
        ("state.pot = WAYS[1][0]  # here", "WAYS = {1: [2], 2: 3}", "`WAYS`, at 2: it mixes"),
        ("one()  # here", "import numba\none = numba.njit(lambda: 1)", "needs no decorator"),
        ("rules.goal -= 1  # here", "", "may only be read"),
        ("try:  # here\n    dice.roll(6)\nexcept ValueError:\n    pass", "", "`try` cannot"),
        ("state.pot += rnd.randint(1, 6)  # here", "import random as rnd", "draw from `dice`"),
        ("state.pot += choice((1, 2))  # here", "from random import choice", "draw from `dice`"),
        ("state.pot += np.random.randint(6)  # here", "import numpy as np", "draw from `dice`"),
        ("RNG.random()  # here", "import numpy\nRNG = numpy.random.default_rng()", "from `dice`"),
    ],
)
def test_code_that_cannot_compile_is_told_in_one_plain_line(here, code, top, cause):
    error = compile_error_in(planted(here, code, top))
    assert re.search(cause, str(error))
    assert error.line.text().endswith(HERE)
    assert "\n" not in str(error)
    assert not re.search(r"int64|[Nn]umba|nopython|[0-9a-f]{32}|<refused", str(error))


@pytest.mark.parametrize(
    "code", ["print(move)  # here", 'dice.roll("2d6")  # here', "rules.goal = 1  # here"]
)
def test_check_gives_that_error_and_its_line(here, code):
    game = planted(here, code)
    fault, error = fault_in(game), compile_error_in(game)
    assert (fault.cause, fault.line) == (f"does not compile: {error}", error.line)


FAULTS_IN_PLAY = [
    ("state.points[state.seat + 1] += 0  # here", "index 2 is outside 0 to 1"),
    ("state.points[state.seat - 1] += 0  # here", "index -1 .* none may be negative"),
    ("state.pot += BONUS[move - 1]  # here", "an index is negative"),
    ("state.pot += LONG[move - 1]  # here", "an index is negative"),
    ("state.pot += BONUS[move + 1]  # here", "out of range"),
    ("state.pot += PRICES[move]  # here", "KeyError: 1"),
    ("state.lose()\nstate.win(0)  # here", "just ended in another way"),
    ("state.win(1)\nstate.win_highest(state.points)  # here", "in another way"),
    ("move += 0 // state.pot  # here", "division by zero"),
    ("state.tiny += 100  # here", "200 does not fit tiny, which holds -128 to 127"),
    ("huge = (move + 1) * 2**62 * 4  # here", "64 bits"),
    ("state.pot += 1 << 70 * move >> 70  # here", "64 bits"),
    ("state.pot += 10 ** (move * 30) % 1  # here", "64 bits"),
    ("state.hand.add(1)  # here", "this pile is full, with 3 cards"),
    ("state.hand.draw()  # here", "there is no card left"),
    ("move += max(state.hand)  # here", "empty"),
    ("state.win(5)  # here", "seat 5 is not at the table"),
    ('assert state.pot < 15, f"greedy {state.pot}"  # here', "assertion fails: greedy"),
    ("while state.pot > 10:  # here\n    move += 0", "`while` loop never ends"),
    ("if move:\n    extra = 0\nstate.pot += extra  # here", "UnboundLocalError"),
]


@pytest.mark.parametrize(("code", "cause"), FAULTS_IN_PLAY)
def test_a_fault_in_play_is_told_at_its_line_with_a_game_to_replay(here, code, cause):
    """They are all in one game, where the goal picks one, so that it is compiled just once."""
    cases = [each for each, _ in FAULTS_IN_PLAY]
    every = (f"if rules.goal == {100 + n}:\n{indent(c, '    ')}" for n, c in enumerate(cases))
    game = planted(here, "\n".join(every), "BONUS, LONG, PRICES = [0, 0], [0] * 99, {0: 0}")
    fault = fault_in(game, rules={"goal": 100 + cases.index(code)})
    assert re.search(cause, fault.cause)
    assert fault.line.text().endswith(HERE) and fault.line.text() in code
    assert fault.advice[-1].endswith(f"--seed 1 --game {fault.game}")


@pytest.mark.parametrize(
    ("source", "old", "new", "function", "cause"),
    [
        (PIG, "    moves.add(HOLD)\n", "", "legal", r"on turn \d+, seat \d has no legal move"),
        (PIG, "else ROLL", "else 7", "hold", r"chose 7, which is not legal: .* \[0, 1\]"),
        (PIG, "return HOLD if", "HOLD if", "hold", "chose None|returns nothing"),
        (PIG, "state.win(state.seat)", "pass", "apply", "it never ends"),
        (
            PIG,
            "    if move == ROLL:",
            "    return\n    if move == ROLL:",
            "apply",
            "turn 1 never ends",
        ),
        (PIG, "    state.end_turn()\n", "", "apply", "seat 2 never gets a move"),
        (PIG, "state.win(state.seat)", "state.over = True", "apply", "sets state.over itself"),
        (PIG, "HOLD if state.pot >= at else ROLL", '"hold"', "hold", "chose 'hold'"),
        (PIG, "state.pot = 0", "state.pot = 0; state.turns += 1", "apply", "changes state.turns"),
        (PIG, "win(state.seat)", 'win(state.seat, "race")', "apply", 'ends the game as "race"'),
        (CLANS, "    state.deck.discard(move)\n", "", "no_card_is_lost", "broken after `apply`"),
        (
            CLANS,
            "return state.deck.left()",
            "state.deck.left()",
            "no_card_is_lost",
            "True or False",
        ),
        (
            CLANS,
            "    return cheapest(",
            "    care *= 0 in state.hand[state.seat_after(state.seat)]\n    return cheapest(",
            "greedy",
            "peeks at secrets",
        ),
        (
            CLANS,
            "redeal(state.hand, seat,",
            "redeal(state.hand, 1 - seat,",
            "legal",
            "after a redeal",
        ),
    ],
)
def test_a_broken_rule_of_play_names_the_function(here, source, old, new, function, cause):
    fault = fault_in(edited(here, source, (old, new)), games=2000)
    assert re.search(cause, fault.cause)
    assert fault.line.text().startswith(f"def {function}(")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("    return HOLD if", "    state.pot += 1  # here\n    return HOLD if", "only be read"),
        (
            "    moves.add(HOLD)",
            "    state.busts[0] = 0  # here\n    moves.add(HOLD)",
            "only be read",
        ),
        ("moves.add(HOLD)", "moves.add(-HOLD)  # here", "a move is a whole number from 0"),
        ("def legal(rules, state, moves):", "def legal(rules, state, moves)  # here", "not Python"),
        ("    pot: int", "    pot: set[int]", "State.pot: a field holds int.*use a list"),
        ("    pot: int", "    pot: list", "State.pot: write it as in list"),
        ("    pot: int", "    pot: int = 0", "State.pot: a field starts at zero"),
        ("    pot: int", "    pot: int\n    turns: int", "Table has this name already"),
        ("apply(rules, state, move, dice)", "apply(state, move)", r"should take \(rules, state,"),
        ("apply(rules, state,", "apply(state, rules,", r"should take \(rules, state,"),
        ("    pot: int", "    pot = 0", "write `pot: int`"),
        ("goal: int = rule", "goal = rule", "`goal` needs a type"),
        ("moves.add(HOLD)", 'moves.add("hold")  # here', "cannot take text; a move is a whole"),
        ("players=[2, 3, 4]", "players=2", r"players as in \[2, 3, 4\]"),
        ('Metric("busts")', 'Metric("bust")', "a field of the state, not `bust`"),
        ("at=20", "at=(2, 0)", "`at` should be a number"),
        ("GAME =", "PIG =", "defines no game"),
        ("    setup=", "    prepare=lambda settings, players: {},\n    setup=", "return a Record"),
    ],
)
def test_a_game_that_is_put_together_wrongly(here, old, new, cause):
    fault = fault_in(edited(here, PIG, (old, new)))
    assert re.search(cause, fault.cause)
    assert old == "GAME =" or fault.line.file == str(here / "pig.py")
    assert HERE not in new or fault.line.text().endswith(HERE)


def test_a_difference_between_compiled_and_python_names_the_turn_and_the_field(here):
    top = "from fairfang_kernels.primitives.menus import lend  # which only machine code does"
    code = "if state.turns == 3:\n    state.tiny = not lend(Moves(), state.hand, 0)"
    fault = fault_in(planted(here, code, top))
    assert "after turn 3, `tiny` is 0 compiled, and 1 in Python" in fault.cause


def test_rules_that_change_their_class_are_never_played(here):
    top = "class A(Record):\n    goal: int\n    head_start: int\nclass B(A):\n    more: int"
    prepare = "    prepare=lambda s, players: (A if players == 2 else B)(goal=9),\n    setup="
    game = edited(here, planted(here, "pass", top), ("    setup=", prepare))
    assert "of one Record class" in fault_in(game, players=[2, 3]).cause


def test_a_compile_error_in_python_has_no_numba_behind_it(here):
    with pytest.raises(fairfang.GameError) as raised:
        fairfang.run(planted(here, "dice.rol(6)"))
    assert "numba" not in "".join(traceback.format_exception(raised.value, limit=0))


def test_a_card_name_that_is_in_no_list_is_pointed_out(here):
    game = edited(
        here, CLANS, ('if card.kind == "raid":', 'if card.name in ("Ambush", "Nite raid"):')
    )
    deck_size, notice = fairfang.run(game, games=5).notices
    assert re.match(r'clans.py, line \d+ .* name is "Nite raid".* mean "Night raid"', notice)
    assert fairfang.check(game, games=5).notices == [deck_size, notice]


def test_a_rare_fault_is_found_and_its_command_replays_it(cli, here):
    planted(here, "if state.pot > 90:\n    state.hand.draw()")
    edited(here, here / "pig.py", ("at=20", "at=200"))
    done = cli("check", "pig.py")
    assert (done.returncode, done.stdout.count("no card left")) == (1, 1)
    (command,) = re.findall("To watch it: fairfang (.*)", done.stdout)
    told = cli(*shlex.split(command))
    assert told.returncode == 1
    assert "no card left" in told.stderr
    assert re.search(r"pot: \d+ -> 9\d\n", told.stdout)


def test_the_first_run_checks_unasked_and_only_a_pass_is_remembered(here, monkeypatch):
    broken = edited(here, CLANS, ("    state.deck.discard(move)\n", ""))
    for _ in range(2):
        with pytest.raises(fairfang.GameError, match="no_card_is_lost"):
            fairfang.run(broken, games=10)
    sound = edited(here, CLANS, ("    held = ", '    open("asked", "w").close()\n    held = '))
    for is_first in True, False:
        fairfang.run(sound, games=10)
        assert (here / "asked").exists() == is_first
        (here / "asked").unlink(missing_ok=True)


def test_a_strategy_that_stalls_is_a_finding_and_not_a_fault():
    (cell,) = fairfang.run(PIG, players=2, games=20, rules={"strategies": "hold(at=0)"}).cells
    assert cell.unfinished == 20


@pytest.mark.parametrize(
    "game",
    [
        *bundled_games(),
        *sorted(EXAMPLES.glob("*.toml")),
        ROOT / "src/fairfang/cli/templates/game.py",
    ],
)
def test_every_game_that_we_ship_passes(game):
    # Python is too slow to finish a long game in each cell; test_bundled_games.py goes further.
    is_long = "max_rounds" in settings_marked(load_scenario(game).defaults, "limit")
    brief = {"players": 5, "rules": {"max_rounds": 2}} if is_long else {}
    brief = {"players": 2, "rules": {"noons": 1}} if game == "vamp-order" else brief
    found = fairfang.check(game, games=1000, **brief)
    assert [str(fault) for fault in found.faults] == []
    assert found.compiled == 1000 * found.cells
    assert found.interpreted >= found.cells


def test_check_exits_with_0_or_1(fresh_cli, here):
    assert fresh_cli("check", PIG, "--games", 50).returncode == 0
    (here / "empty.py").write_text("import nothing_like_this")
    done = fresh_cli("check", "empty.py")
    assert done.returncode == 1
    assert done.stdout.startswith("empty.py fails")
    assert "empty.py, line 1: ModuleNotFoundError" in done.stdout
    assert fresh_cli("check", edited(here, CLANS, ("clans_cards", "absent"))).returncode == 1

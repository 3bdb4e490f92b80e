"""Whole games in everyday Python, the limits on lists and recursion, and lists of refusals."""

import re
import shutil
import textwrap

import programs
import pytest
from programs import Box, Unit

import fairfang
from fairfang_kernels import native
from fairfang_kernels.engine import compile_units
from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.support.faults import Fault
from helpers import PIG_IN_MOVES, ROOT, TOY_GAMES, edited, figures, match

CARAVAN = {"game": str(TOY_GAMES / "caravan.py"), "players": 2, "games": 40}
HERE = "# here"


@pytest.fixture
def module(tmp_path):
    return lambda *sources: programs.loaded(list(map(textwrap.dedent, sources)), tmp_path, Unit)


def test_a_first_draft_plays_as_it_does_in_python(no_quick_check):
    game = ROOT / "benchmarks" / "deckbuilders" / "deckbuilder_first_draft.py"
    seats = ["big_money(card=Witch)", 'big_money(card="Throne Room", mistakes=0.3)']
    scenario = {"game": str(game), "players": 2, "strategies": seats, "games": 3}
    assert figures(fairfang.run(scenario)) == figures(fairfang.run(scenario, interpreted=True))


def test_check_passes_such_a_game_and_an_agent_plays_it_well():
    assert not fairfang.check(CARAVAN["game"], games=200).faults
    seats = ["search(iterations=100, rollout=keen(on=Camel))", "random"]
    (cell,) = fairfang.run(CARAVAN | {"strategies": seats, "games": 200}).cells
    assert cell.win_rate[0].low > 0.6


def test_a_replay_names_members_and_the_cards_in_a_list(cli):
    told = cli("replay", CARAVAN["game"], "--game", 1, "--set", "strategies=keen(on=Salt, coarse)")
    assert told.returncode and "name each value" in told.stderr
    told = cli(
        "replay", CARAVAN["game"], "--game", 1, "--set", "strategies=keen(on='Salt, coarse')"
    )
    assert "weather: CALM -> STORM" in told.stdout and "Picks: Salt, coarse." in told.stdout
    assert re.search(r"market: \[(Pepper|Silk|Salt|Camel)", told.stdout)
    assert re.search(r"last taken: None -> [A-Z]", told.stdout)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("Silk", "Silk"),
        ("Throne Room", "Throne Room"),
        ("King's Court", "King's Court"),
        ("7", "7"),
        ('"1,000 (gold), a=b"', "1,000 (gold), a=b"),
        (r'"The \"Keep\""', 'The "Keep"'),
    ],
)
def test_a_text_parameter_is_read_with_quotes_or_without_and_so_is_its_label(written, value):
    strategies = match(CARAVAN).game.strategies
    choice = choose_strategy(f"search(rollout=keen(on={written}), iterations=1,000)", strategies)
    assert choice.rollout.values == {"on": value} and choice.values["iterations"] == 1000
    assert choose_strategy(choice.label, strategies) == choice


def test_an_unknown_card_and_a_full_list_are_told_at_their_lines(here, no_quick_check):
    with pytest.raises(fairfang.GameError, match=r'(?s)unknown card "Slik".*"Silk".*find\(on\)'):
        fairfang.run(CARAVAN | {"strategies": "keen(on=Slik)"})
    shutil.copy(TOY_GAMES / "caravan.csv", here)
    small = "PerSeat[Annotated[list[int], 20]]", "PerSeat[Annotated[list[int], 2]]"
    with pytest.raises(fairfang.GameError, match=r"(?s)room for 2 items.*Annotated.*append\(good"):
        fairfang.run(edited(here, TOY_GAMES / "caravan.py", small), games=1, interpreted=True)


def test_each_limit_is_an_error_at_its_line(module):
    causes = {
        f"own = [0] * 10**12  {HERE}": "take over 32 MB",
        f"own = [1]\nfor n in own:\n    own.append(n)  {HERE}": "take over 32 MB",
        f"for _ in range(10**6):\n    box.a = copy(box).a  {HERE}": "take over 32 MB",
        f"def down(n):\n    return n and 1 + down(n - 1)  {HERE}\nbox.a = down(501)": "500 calls",
        f"own = sorted([box.x, math.nan])  {HERE}": "NaN has no place",
    }
    made = module(*causes)
    made.copy = fairfang.copy
    kernel = native.load(made.run, [Box])
    for case, cause in enumerate(causes.values()):
        with pytest.raises(Fault, match=cause) as raised:
            kernel(Box(case=case))
        assert raised.value.line.text().endswith(HERE)


def test_memory_is_freed_as_a_function_returns_unless_an_older_list_needs_it(module):
    made = module("""
        def waste(kept, lap):
            scratch = [lap] * 1000
            if lap % 5000 == 0:
                kept.append(scratch[:3])
            return len(scratch)

        kept = []
        box.a = sum(waste(kept, lap) for lap in range(100_000))
        box.b = folded([n for own in kept for n in own])
    """)
    native.load(made.run, [Box])(box := Box())
    assert (box.a, box.b) == (10**8, made.folded([n for n in range(0, 10**5, 5000) for _ in "abc"]))


def test_recursion_has_the_stack_for_a_large_copy_at_every_depth():
    class Large(fairfang.Record):
        cells: fairfang.Array[int, 10_000]

    def deeper(large, depth):
        trial = fairfang.copy(large)
        trial.cells[depth] = depth
        return deeper(trial, depth - 1) + trial.cells[depth] if depth else sum(trial.cells)

    def kernel(large):
        large.cells[0] = deeper(large, large.cells[0])

    native.load(kernel, [Large])(large := Large(cells=[500]))
    assert large.cells[0] == 2 * sum(range(501))


def test_answers_about_text_stay_right_as_their_table_grows(module):
    made = module("""
        words = [a + b + c for a in 'abcdefghijklmnop' for b in 'abcdefghijkl' for c in 'abcdefgh']
        box.a = folded([len(word.strip('ab')) for word in sorted(words, reverse=True)])
    """)
    native.load(made.run, [Box])(box := Box())
    made.run(plain := Box())
    assert box.a == plain.a


MANY_FAULTS = """
def helper(state):
    print(state.pot)  # print
    try:  # try
        return state.pott  # pott
    finally:
        pass

def doubled(state):
    kept = []
    kept.append(str(state.pot))  # text
    state.pot = len(kept[0])
    return 2 * state.pot

def later(number):
    return number.real  # real

def unreached(number):
    return repr(number)  # number

def redeal(rules, state, seat, dice):
    import os  # import

def bold(rules, state, moves, dice):
    return moves.first()  # first

ROLL, HOLD"""


@pytest.mark.parametrize("is_large", [False, True])
def test_all_that_cannot_compile_is_listed_at_once(here, monkeypatch, is_large):
    monkeypatch.setattr(compile_units, "LARGE", 0 if is_large else compile_units.LARGE)
    line = "        roll = dice.roll(6)\n"
    calls = "unreached(helper(state))", "doubled(state)", "later(1)"
    changes = (
        ("\nROLL, HOLD", MANY_FAULTS),
        (line, line + "".join(f"        {call}\n" for call in calls)),
        ("strategies=[", "redeal=redeal,\n    strategies=[bold, "),
    )
    with pytest.raises(fairfang.GameError) as raised:
        fairfang.run(edited(here, PIG_IN_MOVES, *changes))
    faults = [raised.value, *raised.value.others]
    marks = [fault.line.text().rpartition("# ")[2] for fault in faults]
    assert marks == ["print", "try", "pott", "text", "real", "number", "import", "first"]
    assert all(mark in fault.cause for mark, fault in zip(marks, faults, strict=True))
    assert str(raised.value).count("does not compile") == len(marks)


def test_in_python_only_a_negative_index_that_is_written_out_is_taken():
    box, nobody = Box(row=[1, 2, 3, 4], hand=[5, 6]), -1
    box.row[-2] += box.hand[-1]
    assert box.row == [1, 2, 9, 4]
    for read in lambda: box.row[nobody], lambda: box.row[0 if box.p else -1], lambda: box.hand[-3]:
        with pytest.raises(IndexError):
            read()


def test_in_python_a_branch_inside_the_brackets_differs_from_one_before_them():
    box = Box(row=[1, 2, 3, 4], hand=[5, 6])
    for box.p in False, True:
        assert (lambda: (box.hand if box.p else box.row)[-1])() == (6 if box.p else 4)
        with pytest.raises(IndexError):
            (lambda: box.row[-1 if box.p else -2])()


def test_a_list_field_keeps_no_trace_of_what_it_held(module):
    made = module("box.queue += [7, 8, 9]\nbox.queue.pop(0)\nbox.queue = box.queue[:1]")
    for way in made.run, native.load(made.run, [Box]):
        way(box := Box())
        assert bytes(box) == bytes(Box(queue=[8]))

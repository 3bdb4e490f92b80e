"""Code on which Numba and Python differ: each piece gives Python's value, or is refused."""

import copy
import re
import runpy
import textwrap
from pathlib import Path

import programs
import pytest
from programs import Box, Unit

import fairfang
from fairfang_kernels import native
from fairfang_kernels.support.faults import Fault
from helpers import PIG_IN_MOVES, edited

HERE = "# here"
MORE = """
import sys
import numpy as np
from collections import defaultdict
from enum import IntFlag
from fairfang_kernels import copy
FULL, TABLE, TALLY, BITS = 2**64 - 1, np.array([1, 2]), defaultdict(int), IntFlag("BITS", "A B")

TENTHS, WITH_A_PRINT = [0.1, 1, 0.1], {"a": abs, "b": print}

class Ranked(NamedTuple):
    rank: int

    def __lt__(self, other):
        return self.rank > other.rank

def pairs(box):
    return zip(box.row, box.reals)  # here

def renew_all(box):
    renew(box, 0, Unit())

def life_after(box, unit):
    renew_all(box)
    return unit.life  # here
"""
CLOSURE = """
from fairfang_kernels import Array, Record

class Purse(Record):
    coins: Array[int, 3]
    total: int

    def largest(self):
        return max(coin for coin in self.coins)

def counter(least):
    def count(purse):
        purse.total = purse.largest() + sum(
            2 * coin
            for coin in purse.coins
            if coin > least
        )
    return count
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "PRELUDE", programs.PRELUDE + MORE)
    return lambda *sources: programs.loaded(list(map(textwrap.dedent, sources)), tmp_path, Unit)


@pytest.mark.filterwarnings("ignore:Bitwise inversion")
def test_each_of_these_gives_pythons_value(module):
    values = {
        "round(10 * round(0.15 * box.a, 1))": 1,
        "int(1000 * 0.3 ** (2 + box.a))": 26,
        "~(box.a > 0)": -2,
        "LESS.bit_count()": 2,
        "5 if is_big(box.a) else 6": 6,
        "PRICES.get('gold') == 10": 0,
        "COUNTS['gold'] + COUNTS['ore']": 3,
        "7 if WORD == 'ore' else 8": 7,
        "7 if BLANK or NO_ENTRIES else 8": 8,
        "(box.units[0] is box.units[box.b]) + 2 * (box.units[0] is box.spare)": 1,
        "len(range(UNITS[box.a][0]))": 2,
    }
    run = module(*(f"box.whole = {code}" for code in values)).run
    for way in run, native.load(run, [Box]):
        boxes = [Box(case=case, a=1) for case in range(len(values))]
        assert [way(box) or box.whole for box in boxes] == list(values.values())


def test_a_sum_of_whole_numbers_and_fractions_is_pythons_to_the_last_bit(module):
    """Python 3.12 makes up for what it rounds away, but not at a whole number."""
    sums = "sum(TENTHS)", "sum((0.1, 0.1), box.a)", "sum((box.a, 0.1, 0.1))", "TENTHS[box.a]"
    run = module(*(f"box.real = {code}" for code in sums)).run
    ours, pythons = (
        [way(box := Box(case=case, a=1)) or box.real for case in range(len(sums))]
        for way in (native.load(run, [Box]), run)
    )
    assert ours == pythons


def test_a_sum_that_starts_from_a_flag_or_a_member_is_pythons_to_the_last_bit(module):
    """No Python makes up for its rounding then, or after a member ahead of the first fraction."""
    items = "1e16, box.x, -1e16"
    sums = [
        form.format(start=start, items=items)
        for start in ("Suit.CUPS", "box.p", "box.a", "box.x")
        for form in (
            "sum(({items}), {start})",
            "sum((r for r in ({items})), {start})",
            "sum(({start}, {items}))",
            "sum((0.0, {start}, {items}))",
        )
    ]
    run = module(*(f"box.real = {code}" for code in sums)).run
    ours, pythons = (
        {code: way(box := Box(case=case, a=2, x=0.5)) or box.real for case, code in enumerate(sums)}
        for way in (native.load(run, [Box]), run)
    )
    assert ours == pythons


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("for _ in range(7 * box.a / 2): pass", "`range` takes whole numbers"),
        ("box.hand.add(1, box.x)", "a whole number is needed here"),
        ("box.whole = (~box.a & FULL).bit_count()", "63 bits"),
        ("box.p = (box.a > 1 and box.a) is False", "to compare values, use =="),
        ("box.p = box.s is WORD", "to compare values, use =="),
        ("box.p = (box.a, 2) in GRID", "a tuple is never equal to a list"),
        ("box.p = ODD <= SHORT", "`<=` cannot be used on a set and a list"),
        ("box.whole = ODD[0]", "a set has no places"),
        ("for good in GOODS: box.s = good", "no fixed order"),
        ("box.s, box.t = GOODS", "no fixed order"),
        ("box.whole = TALLY[1]", "changes when it is read"),
        ("box.whole = TABLE[0]", "NumPy's numbers"),
        ("box.real = np.sqrt(box.x)", "use `math`"),
        ("box.real = math.hypot(box.x, 1)", "math.sqrt"),
        ("box.real = math.ldexp(box.x, 1)", "not among the functions"),
        ("box.p = isinstance(box.a, int)", "one kind of value"),
        ("box.whole = ~BITS.A", "is a Flag"),
        ("box.real = box.x.real", "a fraction has no `real`"),
        ("box.real = (1j).imag", "cannot be compiled"),
        ("kept = (n for n in box.row)", "make a list"),
        ("box.whole = sum(n for _, n in enumerate(map(abs, box.row)))", "make a list"),
        ("box.whole = max(1, *box.row)", "pass it whole"),
        ("box.whole = len(PRICES.keys() | COUNTS.keys())", "write set(...)"),
        ("box.whole = Offer().now", "Offer takes a value for each of now, later"),
        ("box.whole = (Ranked(1) < Ranked(2))", "has its own `__lt__`"),
        ("box.whole = WITH_A_PRINT['b'](1)", 'at "b": `print`'),
        ("SHORT.append(1)", "outside any function cannot change"),
        ("ROADS['ore'][0] = 1", "outside any function cannot change"),
        ("ODD.add(1)", "outside any function cannot change"),
        ("(SHORT if box.p else []).sort()", "outside any function cannot change"),
        ("box.whole = len([1, 'ore'])", "cannot take"),
        ("evens(box.row).append('ore')", "cannot take text"),
        ("box.whole = len({[1]})", "cannot be in a set"),
        ("box.s = list({box.s, box.t})[0]", "no fixed order"),
        ("box.s = sorted({box.s, box.t}, key=len)[0]", "no fixed order"),
        ("box.whole = [1].size()", "a list has no `size`"),
        ("box.queue = {1, 2}", "takes a list"),
        ("box.queue.append(0.5)", "holds whole numbers"),
        ("box.whole = None", "add `| None`"),
        ("box.mood = 1", "holds a Mood"),
        ("box.s = f'{box.a}'", "cannot be turned into text"),
        ("box.p = bool(maybe)", "call it with ()"),
        ("box.whole = [lambda: n for n in box.row][0]()", "changes after this function is made"),
        ("box.whole = (lambda n=box.a: n)()", "must be a constant"),
        ("box.row[::2] = [1, 2]", "no step"),
        ("box.whole = sum(u.lfe for u in box.units)", 'did you mean "life"'),
        ("box.whole = sum((k := n) for n in box.row) + k", "write a `for` loop"),
        ("box.whole = len(n for n in box.row)", "make a list"),
        ("box.whole = max(box.row, key=None)", "None cannot be called"),
        ("box.p = box.x", "holds True or False, not a fraction"),
        ("del box", "`del` cannot"),
        ("pairs(box)", "cannot be kept for later"),
        ("life_after(box, box.units[1])", "written over"),
    ],
)
def test_each_of_these_is_refused_at_its_line(module, code, cause):
    with pytest.raises(native.CompileError, match=re.escape(cause)) as raised:
        native.load(module(f"{code}  {HERE}").case_0, [Box])
    assert raised.value.line.text().endswith(HERE)


def test_what_only_python_could_work_out_stops_at_its_line(module):
    causes = {
        "box.p = sum((2**62 * box.a, 2**62 * box.a)) > 0": "64 bits",
        "box.p = -(-sys.maxsize - box.a) > 0": "64 bits",
        "box.whole = sum(2**62 * box.a for n in box.row)": "64 bits",
        "box.real = (-box.a) ** 0.5": "negative base",
        "box.real = sys.maxsize if box.a else 0.5": "past 2**53",
        "box.real = either(box.a, 2**52) * 4 + 1": "past 2**53",
        "box.p = 2**53 + box.a == 2.0**53": "past 2**53",
    }
    kernel = native.load(module(*causes).run, [Box])
    for case, (code, cause) in enumerate(causes.items()):
        with pytest.raises(Fault, match=re.escape(cause)) as raised:
            kernel(Box(case=case, a=1))
        assert raised.value.line.text() == code


def test_a_variable_that_is_unset_and_a_flag_of_two_fail_as_in_python(module):
    errors = {
        "if box.p:\n    best = 1\nbox.whole = best": UnboundLocalError,
        "for unit in box.units:\n    if unit.life:\n        hit = unit\nhit.life -= 1": (
            UnboundLocalError
        ),
        "box.p = box.a + 1": TypeError,
    }
    run = module(*errors).run
    kernel = native.load(run, [Box])
    for case, error in enumerate(errors.values()):
        with pytest.raises(error):
            run(Box(case=case, a=1))
        with pytest.raises(native.KernelFault):
            kernel(Box(case=case, a=1))


OLD_NAMES = [
    f"old = box.units[0]\nrenew_all(box)\nbox.whole = old.life  {HERE}",
    f"marks = box.spare.marks\nbox.spare = box.units[0]\nmarks[0] = 1  {HERE}",
    f"alive = [unit for unit in box.units]\nrenew_all(box)\nalive[0].life = 1  {HERE}",
    f"old = box.queue\nbox.queue = []\nbox.whole = len(old)  {HERE}",
    f"old = box.units[0]\nbox.units.reverse()\nbox.whole = old.life  {HERE}",
    f"u = box.units\nu[0], u[1] = u[1], u[0]  {HERE}",
]


@pytest.mark.parametrize("code", OLD_NAMES)
def test_an_old_name_is_refused_compiled_and_in_python(module, code):
    run = module(code).case_0
    with pytest.raises(ValueError, match="written over"):
        run(Box())
    with pytest.raises(native.CompileError, match="written over") as raised:
        native.load(run, [Box])
    assert raised.value.line.text().endswith(HERE)


def test_an_old_name_is_refused_across_units(module):
    made = module(OLD_NAMES[0], "trial = copy(box)\nrenew_all(trial)\nbox.a = trial.units[0].life")
    recipe = native.CompileOptions(apart={made.renew_all: native.Unit(made.renew_all, [Box])})
    with pytest.raises(native.CompileError, match="written over"):
        native.load(made.case_0, [Box], recipe=recipe)
    box = Box(a=5, units=[Unit(life=3)])
    native.load(made.case_1, [Box], recipe=recipe)(box)
    assert (box.a, box.units[0].life) == (0, 3)


def test_a_name_for_what_is_stored_or_lies_elsewhere_stays_good(module):
    run = module("""
        for unit in box.units:
            box.spare = unit
            unit.life += 1
        unit, trial = box.units[1], copy(box)
        renew_all(trial)
        box.units[0] = unit
        unit.life += trial.units[0].life + 1
    """).run
    for way in run, native.load(run, [Box]):
        way(box := Box())
        assert [unit.life for unit in box.units] == [1, 2, 1]


def test_in_python_rows_compare_as_lists_and_a_deep_copy_is_whole():
    box = Box(hand=[1, 2], units=[Unit(life=4)])
    assert box.hand == [1, 2] and box.hand != box.row and box.units[0] in box.units
    twin = copy.deepcopy(box)
    twin.units[0].life = 9
    assert (fairfang.copy(twin).units[0].life, box.units[0].life) == (9, 4)


@pytest.mark.parametrize(
    ("top", "code", "cause"),
    [
        ("import random as chance", "chance.randint(1, 6)", "draw from `dice`"),
        ("import numpy as np", "np.random.rand()", "draw from `dice`"),
        ("from random import choice", "[choice((1, 2)) for _ in range(2)]", "draw from `dice`"),
        ("", "import secrets", "draw from `dice`"),
        ("SUITS = {'cups', 'coins'}", "for suit in SUITS: pass", "no fixed order"),
    ],
)
def test_interpreted_play_refuses_chance_that_ignores_the_seed(here, top, code, cause):
    line = "        roll = dice.roll(6)\n"
    changes = ("\nROLL, HOLD", f"\n{top}\nROLL, HOLD"), (line, f"{line}        {code}  {HERE}\n")
    with pytest.raises(fairfang.GameError, match=cause) as raised:
        fairfang.run(edited(here, PIG_IN_MOVES, *changes), games=1, interpreted=True)
    assert raised.value.line.text().endswith(HERE)


def test_a_comprehension_compiles_in_a_closure_a_method_and_over_several_lines(module):
    made = module("pass")
    Path(made.__file__).write_text(Path(made.__file__).read_text() + CLOSURE)
    scope = runpy.run_path(made.__file__)
    purse = scope["Purse"](coins=[1, 5, 9])
    native.load(scope["counter"](least=2), [scope["Purse"]])(purse)
    assert purse.total == 2 * (5 + 9) + 9
    with pytest.raises(Fault, match="64 bits") as raised:
        native.load(scope["counter"](least=2), [scope["Purse"]])(scope["Purse"](coins=[2**62] * 3))
    assert raised.value.line.text() == "2 * coin"


def test_an_authors_own_sum_is_not_taken_for_pythons(module):
    made = module("box.whole = sum(n for n in box.row)")
    made.sum = made.maybe
    with pytest.raises(native.CompileError, match="make a list"):
        native.load(made.case_0, [Box])


def test_a_file_that_was_edited_after_loading_is_never_what_gets_compiled(module):
    made = module("box.whole = sum(n + 1 for n in box.row)")
    file = Path(made.__file__)
    file.write_text(file.read_text().replace("n + 1 for", "n + 22 for"))
    with pytest.raises(native.CompileError, match="changed since it was loaded"):
        native.load(made.case_0, [Box])

"""Small programs, made at random from all the Python that compiles, and a way to judge them.

Each runs three ways: on plain lists and objects, which is the truth; on records in Python; and
compiled. For a long search, run this file with a number of rounds and a first seed.
"""

import importlib.util
import itertools
import math
import random
import re
import sys
import tempfile
import textwrap
import warnings
from collections import Counter
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

from fairfang_kernels import Array, Pile, Record, native
from fairfang_kernels.support.faults import Fault

PRELUDE = """
import math
from collections import Counter, namedtuple
from enum import Enum, IntEnum
from fairfang_kernels import out_of_line, seldom

Suit, Mood = IntEnum("Suit", {"NONE": 0, "CUPS": 2}), Enum("Mood", {"CALM": 0, "WILD": 1})
Point = namedtuple("Point", "x y")
WORD, BLANK, ZERO, NOTHING, NO_ENTRIES = "ore", "", 0, None, {}
ONE, TWO, LESS, THIRD, HALVES = 1, 2, -3, 0.3, 2.5  # by name, or Python would work out -0.3 itself
TALL = [[n, -n] for n in range(20)]
SHORT, LONG, RATES, GRID = [3, -1, 4], list(range(-9, 30, 2)), [0.5, 0.1, 0.2], [[1, 2], [3, 4]]
MIXED, UNITS, WORDS = (2, 0.5), [(3, 0.5), (2, 1)], ["ore", "wood"]
ODD, SPOTS, GOODS = {9, 1, 3}, {(0, 1), (2, 2)}, {"ore", "gold"}
PRICES, COUNTS, BY_NUMBER = {"ore": 2, "wood": 5}, Counter(ore=3), {1: 0.5, 2: 0.25}

def maybe(number):
    if number > 0:
        return number

def is_big(number):
    if number > 1:
        return True

def either(flag, one, other=0.5):
    if flag:
        return one
    return other

def or_else(number=None, *, times=2):
    if number is None:
        number = 7
    else:
        number += 1
    return number * times

def alive(box):
    for unit in box.units:
        if unit.life > 0:
            return unit

def bumped(box):
    box.row[0] = box.row[0] % 5 + 1
    return box.row[0] % 3

def renew(box, place, unit):
    box.units[place] = unit
"""
# Expressions by the kind that they give. A capital letter in braces is any expression of that kind,
# and a small one is among that kind's first, which hold no others.
ATOMS = {
    "I": "box.a; box.b; box.c; box.a; box.b; ONE; TWO; LESS",
    "F": "box.x; box.y; box.x; box.y; THIRD; HALVES",
    "B": "box.p; box.q",
    "T": "box.s; box.t; WORD; BLANK; 'wood'",
    "M": "either(box.p, box.a); (box.b if box.q else box.y)",  # an int, or else a float
    "J": "(box.p and box.b); (Suit.CUPS if box.q else Suit.NONE); box.q; box.c",  # like an int
    "O": "maybe(box.a); is_big(box.b); (None if box.p else box.c)",  # perhaps None
    "R": "box.row; box.hand; SHORT; LONG; (box.a, box.b, box.p); range(box.c % 4); ODD",
    "S": "box.reals; RATES; (box.x, box.y, 0.1)",
    "U": "box.units[0]; box.units[box.c % 3]",
    "P": "(box.a, box.b); (box.c, 1); Point(box.b, 2)",
    "E": "Mood.CALM; (Mood.WILD if box.p else Mood.CALM)",
}
FORMS = {
    "I": """{J} + {I}; {I} - {J}; {J} * {J}; {I} // {J}; {J} % {I}; {J} ** {J}; {I} & {J};
        {J} | {I}; {I} ^ {J}; {J} << {J}; {I} >> {J}; ~{J}; -{J}; +{J}; abs({J}); int({J});
        int({F}); int({M}); round({J}); round({F}); round({I}, {J}); round({M});
        math.floor({F}); math.ceil({F}); math.trunc({F}); math.floor({J}); math.ceil({J});
        math.trunc({J}); math.gcd({I}, {J}); divmod({I}, {J})[0]; divmod({J}, {I})[1];
        {I}.bit_count(); {B} + {B}; {B} // {B}; ~{B}; -{B}; min({I}, {J}); max({J}, {I}, {B});
        min({R}); max({R}); max(*{P}); sum({R}); sum({R}, {J}); sum({R}, start={I}); len({R});
        len(PRICES); len(GOODS); len(range({I}, {I}, {I})); len(range({I}, {J}));
        box.row[{J}]; box.hand[{I}]; SHORT[{J}]; LONG[{I}]; SHORT[-1]; LONG[-2];
        GRID[{J}][{J}];
        TALL[{J}][{J}]; sum(TALL[{J}]); {P}[{J}]; ({P} + ({I},))[{I}]; MIXED[0]; UNITS[{J}][0];
        Point({I}, {I}).y; PRICES[{T}]; PRICES.get({T}, {I}); COUNTS[{T}]; WORDS.index({T});
        SHORT.index({I}); {O} + 1; {O} or {I}; {I} and {J}; {I} if {B} else {J}; {E}.value;
        or_else(); or_else({O}); or_else({I}, times={I}); {U}.life; sum(PRICES.values());
        1 if WORD == 'ore' else 2; 1 if BLANK else 2; 1 if NO_ENTRIES else 2; (ZERO + 5 or 1);
        2 if NOTHING is None else NOTHING + 1; 3 if ZERO < 1 else WORD + 1;
        sum(n * {J} for n in {R} if n != {I}); sum([n > {I} for n in {R}], TWO);
        sum((n - m for n in {R} if n for m in range(n % 3) if {B}), start={J});
        sum(max((n * m for m in {R}), default=n) for n in {R}); sum(map(abs, {R}));
        sum(box for box in box.row); sum(filter(lambda n: n > {I}, {R}));
        max(n % 3 for n in {R} if n > {I}); min([n + {J} for n in {R}], default=ONE);
        max({R}, key=lambda n: n % 2); min({R}, key=abs, default={I}); max({R}, default={J});
        min({I}, {I}, key=lambda n: (n % 2, -n)); max(box.units, key=lambda u: u.life).life;
        max((n % 2, -k) for k, n in enumerate({R}))[1]; min(box.row, key=box.hand.count);
        sum(max((n for n in {R}), key=lambda m: m * n) for n in SHORT);
        next(n for n in {R} if n > {I}); next((u.life for u in box.units if {B}), {I});
        len([n for n in {R} if n < {I}]); [n % 3 for n in {R}].index(ONE);
        [w for w in WORDS].index(box.s); [n % 2 for n in {R}].count(ZERO);
        any(bumped(box) for n in {R}) + box.row[0]; any([bumped(box) for n in {R}]) + box.row[0];
        sum((bumped(box) * n for n in {R}), bumped(box))""",
    "F": """{F} + {N}; {N} - {F}; {F} * {N}; {N} / {N}; {I} / {J}; {F} // {N}; {N} % {F};
        {F} ** {J}; {F} ** 2; {N} ** {F}; {F} ** 0.5; -{F}; +{F}; abs({F}); float({N});
        float({B}); round({F}, {J}); round({F}, 1); round({F}, ndigits=-1);
        divmod({F}, {N})[0]; divmod({N}, {F})[1]; min({F}, {F}); max({F}, {F}, {F}); min({S});
        max({S}); sum({S}); sum({S}, {F}); box.reals[{J}]; RATES[{J}]; BY_NUMBER[{N}];
        math.log({N}, {N}); math.pow({N}, {N}); math.atan2({N}, {N}); math.copysign({F}, {N});
        math.copysign(1, -{M}); math.hypot({I}, {J}); math.pi * {N};
        max({S}, key=lambda r: -r); sum((r / 3 for r in {S}), {F}); min(r * {N} for r in {S});
        float('inf') - {F};"""
    + ";".join(
        f"math.{name}({{N}})"
        for name in """sqrt exp expm1 log log2 log10 log1p fabs sin cos tan asin acos atan erf erfc
        sinh cosh tanh asinh acosh atanh exp2 radians degrees""".split()  # noqa: SIM905
    ),
    "M": """{M} + {J}; {M} * {M}; {I} - {M}; {M} // {J}; {M} % {M}; {M} ** {J}; -{M}; abs({M});
        min({I}, {F}); max({M}, {J}); max(({I}, {F})); round({M}, {J}); MIXED[{J}];
        {F} or {I}; UNITS[{J}][1]; PRICES.get({T}, {F}); either({B}, {I}, {F});
        sum(({I}, {F})); sum(r * 0.1 for r in {S} if r > {N}); sum((r / 7 for r in {S}), {J});
        sum((n for n in {R}), {F})""",
    "B": """{N} < {N}; {I} <= {F}; {M} > {I}; {J} >= {J}; {N} == {N}; {I} != {F};
        {I} < {I} <= {N}; {B} & {B}; {B} | {B}; {B} ^ {B}; not {N}; not {T}; not {O}; not {R};
        not PRICES; bool({N}); bool({T}); bool({O}); bool({R}); bool(alive(box)); seldom({J});
        {B} and {B}; {T} == {T}; {T} != {T}; {O} == {J}; {O} != {O}; {O} == None; {T} == None;
        {O} is None; {I} is not None; {B} is True; is_big({I}) is not False; {E} is {E};
        {E} == {E}; {U} is {U}; {U} is not alive(box); box.row is box.row; {P} == {P};
        {P} != ({I},); {P} < {P}; {P} <= ({N},); ({N}, {N}) > {P}; {P} >= {P}; {N} in {R};
        {O} not in {R}; {F} in {S}; {J} in range({I} % 9, {I} % 9, {J}); {T} in WORDS;
        {T} in GOODS; {T} in PRICES; {N} in BY_NUMBER; {P} in SPOTS; {I} in ();
        {E} in (Mood.WILD,); {O} in (None, 1); PRICES.get({T}) == 2; any({R}); all({R});
        any({S}); all(({O}, {T})); min({B}, {B}); math.isnan({N}); math.isinf({N});
        math.isfinite({N}); any(n > {N} for n in {R}); all([n for n in {R} if n < {I}]);
        {J} in (n % 3 for n in {R}); {I} not in [n + 1 for n in {R}]; all(map(is_big, {R}));
        next((n for n in {R} if n > {I}), None) is None; any(w == {T} for w in WORDS)""",
}
# Statements, in which {V} is a variable of whole numbers, {W} one of either kind, and {D} a block
STATEMENTS = [
    "{V} = {I}",
    "{V} += {J}",
    "{V} *= {V} % 7",
    "{V}, {V} = {V}, {V} + 1",
    "{V}, {V} = {P}",
    "{V}, {V}, {V} = box.hand",
    "{W} = {N}",
    "{W} = {W} * {I} + {V}",
    "box.row[{J}] = {V}",
    "box.reals[{V} % 3] = {W}",
    "box.p = {J}",
    "box.s = {T}",
    "{U}.life -= {V}",
    "if {B}:\n{D}",
    "if {V} > 1:\n{D}\nelif {O}:\n{D}\nelse:\n{D}",
    "if ({V} := {I}) > 0:\n{D}",
    "if {B}:\n    rare = {I}\nif {B}:\n    {V} = rare",
    "for {V} in {R}:\n{D}",
    "for {V} in range({I} % 5, {I} % 5, {J}):\n{D}\n    if {B}:\n        break\nelse:\n{D}",
    "for {V}, {V} in enumerate({R}):\n    if {B}:\n        continue\n{D}",
    "for {V}, {W} in enumerate(MIXED, start={I}):\n{D}",
    "for {V}, {W} in zip({R}, {S}):\n{D}",
    "for {V}, {W} in UNITS:\n{D}",
    "for last in box.hand:\n    pass\n{V} = last",
    "for unit in box.units:\n    if unit is not {U}:\n        unit.life += 1",
    "laps = 0\nwhile laps < 3 and {B}:\n    laps += 1\n    {V}, {V} = {V}, {V}",
    "match {I}:\n    case 0 | 1:\n    {d}\n    case _:\n        pass",
    "assert {B} or {B}, f'so {box.a}'",
    "if {B} and {B}:\n    return",
]
# These replace whole records, so a program with them may be refused. What they store is new, since
# a store copies here, and shares in Python.
REPLACING = [
    "old = {U}",
    "old = {U}\nmarks = old.marks",
    "box.units[{I} % 3] = Unit()",
    "box.spare = Unit()",
    "renew(box, {I} % 3, Unit())",
    "box.units[1].marks = Unit().marks",
    "old.life += 1",
    "marks[0] += old.life",
    "{V} = marks[1]",
    "if {B}:\n    old = box.spare",
]
SMALL = [-3, -2, -1, 0, 0, 1, 1, 1, 2, 2, 3, 5]
LARGE = [62, 63, 64, 1250, 2**31, 2**53 - 1, 2**53, 2**53 + 1, 2**62, 2**63 - 1, -(2**63), 3**33]
TAME = [0.0, 0.15, 0.3, 0.5, 1.0, -1.0, 1.5, 2.0, 2.5, -2.5, 2.675, 25.0, -0.7]
WILD = [-0.0, 1e-320, 1e308, 2.0**53, 2.0**63, -(2.0**63), math.inf, -math.inf, math.nan]
OUTPUTS = "whole", "real", "p", "s", "row", "reals", "units", "spare"


class Unit(Record):
    life: int
    marks: Array[int, 2]


class Box(Record):
    case: int
    a: int
    b: int
    c: int
    x: float
    y: float
    p: bool
    q: bool
    s: str
    t: str
    row: Array[int, 4]
    reals: Array[float, 3]
    hand: Pile[4]
    units: Array[Unit, 3]
    spare: Unit
    whole: int
    real: float


def plain_unit(life=0):
    return SimpleNamespace(life=life, marks=[0, 0])


def listed(text):
    return [" ".join(each.split()) for each in text.split(";")]


def filled(text, rng, depth):
    """A template with each of its gaps filled, by expressions that nest so deep."""

    def fill(gap):
        kind = gap[1]
        if kind in "VW":
            return rng.choice("uv" if kind == "V" else "w")
        if kind in "Dd":
            block = textwrap.indent(filled(rng.choice(STATEMENTS[:13]), rng, depth), "    ")
            return block if kind == "D" else block.replace("\n", "\n    ")
        kind = rng.choice("IFMJ") if kind == "N" else kind
        is_leaf = not depth or kind not in FORMS or rng.random() < 0.4
        form = rng.choice(listed(ATOMS[kind] if is_leaf else FORMS[kind]))
        return f"({filled(form, rng, depth - 1)})"

    return re.sub(r"\{([A-Zd])\}", fill, text)


def expression(kind, form, rng, depth):
    return f"box.{'real' if kind in 'FM' else 'whole'} = {filled(form, rng, depth)}"


def program(statements, rng, depth):
    lines = ["u, v, w = box.a, box.b, 1", *(filled(each, rng, depth) for each in statements)]
    return "\n".join([*lines, "box.whole, box.real, box.row[3] = u, w, v"])


def every_form(rng, depth=0):
    """A program for each expression and each statement that is listed here."""
    forms = [(kind, form) for kind, text in FORMS.items() for form in listed(text)]
    return [expression(*each, rng, depth) for each in forms] + [
        program([each], rng, depth) for each in STATEMENTS
    ]


def mixtures(rng, count):
    return [program(rng.choices(STATEMENTS, k=4), rng, 1) for _ in range(count)]


def replacements(rng, count):
    start = "old = box.units[box.c % 3]\nmarks = box.units[0].marks"
    return [program([start, *rng.choices(REPLACING, k=3)], rng, 0) for _ in range(count)]


def inputs(rng):
    """The fields of a box. Half of them have only small numbers."""
    wild = rng.choice([0, 0, 0.2, 0.6])

    def whole():
        return rng.choice(LARGE if rng.random() < wild else SMALL)

    def real():
        if rng.random() < 0.3:
            return round(rng.uniform(-40, 90), rng.randrange(1, 4))
        return rng.choice(WILD if rng.random() < wild else TAME)

    return {
        **{name: whole() for name in "abc"},
        **{name: real() for name in "xy"},
        **{name: rng.random() < 0.5 for name in "pq"},
        **{name: rng.choice(["ore", "wood", "gold", ""]) for name in "st"},
        "row": [whole() for _ in range(4)],
        "reals": [real() for _ in range(3)],
        "hand": rng.choices(SMALL, k=rng.randrange(5)),
        "units": [rng.randrange(-1, 2) for _ in range(3)],
    }


def as_data(value):
    if hasattr(value, "life"):
        return value.life, list(value.marks)
    if isinstance(value, list | Array):
        return list(map(as_data, value))
    return "nan" if value != value else value


def outcome(run, box):
    """What a program leaves in a box, or the error that it meets."""
    try:
        with warnings.catch_warnings(action="ignore"):  # ~True is deprecated
            run(box)
    except Exception as error:
        return error
    return [as_data(getattr(box, name)) for name in OUTPUTS]


serials = itertools.count()


def loaded(sources, folder, unit):
    """A module with these programs, and a `run` that picks one by `box.case`."""
    bodies = (
        f"@out_of_line\ndef case_{n}(box):\n{textwrap.indent(s, '    ')}"
        for n, s in enumerate(sources)
    )
    calls = (f"    if box.case == {n}: return case_{n}(box)" for n in range(len(sources)))
    file = Path(folder, f"programs_{next(serials)}.py")
    file.write_text("\n".join([PRELUDE, *bodies, "def run(box):", *calls, ""]), "utf-8")
    spec = importlib.util.spec_from_file_location(file.stem, file)
    module = importlib.util.module_from_spec(spec)
    module.Unit = unit
    with warnings.catch_warnings(action="ignore"):
        spec.loader.exec_module(module)
    return module


def compare(sources, rng, folder, tries):
    """Run each program on so many inputs. Gives what went wrong, and how the others came out."""
    plain, ours = loaded(sources, folder, plain_unit), loaded(sources, folder, Unit)
    kernel = native.load(ours.run, [Box], recipe=native.CompileOptions(is_large=True))
    wrong, counts = {}, [Counter() for _ in sources]
    for case, source in enumerate(sources):
        for _ in range(tries):
            verdict = judged(plain.run, ours.run, kernel, inputs(rng) | {"case": case})
            if verdict in ("alike", "refused", "raises"):
                counts[case][verdict] += 1
            else:
                wrong.setdefault(source, verdict)
    return [f"{source}\n{what}" for source, what in wrong.items()], counts


def judged(on_lists, on_records, kernel, given):
    """How one program came out on one input; or else an account of what differs.

    Machine code may stop at a line where Python goes on, and records may refuse what lists take.
    But neither may give another result, and Python must explain any failure that has no line.
    """

    def box(kind, unit, **more):
        return kind(**deepcopy(given) | {"units": [unit(life=n) for n in given["units"]]}, **more)

    compiled = outcome(kernel, box(Box, Unit))
    if isinstance(compiled, Fault) and compiled.line:
        return "refused"  # and Python might never finish, on a vast power
    truth = outcome(on_lists, box(SimpleNamespace, plain_unit, spare=plain_unit(), whole=0, real=0))
    in_python = outcome(on_records, box(Box, Unit))
    if isinstance(compiled, native.KernelFault) and isinstance(in_python, Exception):
        return "raises"
    if compiled == truth == in_python:
        return "alike"
    return f"{given}\n{truth=}\n{in_python=}\n{compiled=}"


def compare_singly(sources, rng, folder, tries):
    """The same, for programs that may be refused whole. Also gives how many were."""
    wrong, refused = [], 0
    for source in sources:
        try:
            wrong += compare([source], rng, folder, tries)[0]
        except native.CompileError as error:
            assert error.line and error.line.text() in source, error
            refused += 1
    return wrong, refused


if __name__ == "__main__":
    rounds, first = map(int, sys.argv[1:])
    for seed in range(first, first + rounds):
        rng = random.Random(seed)
        with tempfile.TemporaryDirectory() as folder:
            sources = every_form(rng, seed % 3) + mixtures(rng, 40)
            wrong, counts = compare(sources, rng, folder, 200)
            wrong += compare_singly(replacements(rng, 20), rng, folder, 20)[0]
        print(f"seed {seed}: {dict(sum(counts, Counter()))}", *wrong, sep="\n\n", flush=True)
        if wrong:
            sys.exit(1)

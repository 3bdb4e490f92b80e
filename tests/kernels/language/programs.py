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
from enum import Enum, IntEnum
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

from fairfang_kernels import Array, Pile, Record, native
from fairfang_kernels.primitives.lookup import Lookup
from fairfang_kernels.primitives.records import Row
from fairfang_kernels.support.faults import Fault

sys.modules.setdefault("programs", sys.modules[__name__])  # for when it is run as a script
Suit, Mood = IntEnum("Suit", {"NONE": 0, "CUPS": 2}), Enum("Mood", {"CALM": "ore", "WILD": "hot"})

PRELUDE = """
import math
from collections import Counter, defaultdict, deque, namedtuple
from enum import Enum
from typing import NamedTuple
from itertools import combinations, permutations, product
from fairfang_kernels import out_of_line, seldom
from programs import Mood, Suit

Way, Rank = Enum("Way", {"UP": (0, 1), "LEFT": (-1, 0)}), Enum("Rank", "LOW HIGH")
Point = namedtuple("Point", "x y")
WORD, BLANK, ZERO, NOTHING, NO_ENTRIES = "ore", "", 0, None, {}
ONE, TWO, LESS, THIRD, HALVES = 1, 2, -3, 0.3, 2.5  # by name, or Python would work out -0.3 itself
TALL = [[n, -n] for n in range(20)]
SHORT, LONG, RATES, GRID = [3, -1, 4], list(range(-9, 30, 2)), [0.5, 0.1, 0.2], [[1, 2], [3, 4]]
MIXED, UNITS, WORDS = (2, 0.5), [(3, 0.5), (2, 1)], ["ore", "wood"]
ODD, SPOTS, GOODS = {9, 1, 3}, {(0, 1), (2, 2)}, {"ore", "gold"}
PRICES, COUNTS, BY_NUMBER = {"ore": 2, "wood": 5}, Counter(ore=3), {1: 0.5, 2: 0.25}

class Offer(NamedTuple):
    now: int
    later: float = 0.5
    good: str = "ore"

    def total(self):
        return self.now + self.later

class Side(Enum):
    LEFT, RIGHT = "left", "right"

    @property
    def other(self):
        return Side.LEFT if self is Side.RIGHT else Side.RIGHT

KEEPS, TOTALS = [(), (1,), (1, 2)], [sum, max, len, lambda row: row[0]]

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

def folded(items):
    total = 0
    for item in items:
        total = (31 * total + item % 1009 + 7) % 1000003
    return total

def born(life):
    unit = Unit()
    unit.life = life
    return unit

def evens(items):
    return [n for n in items if n % 2 == 0]

def gather(found, box):
    found.append((box.s, box.x))

def scattered(seed, count):
    return {(seed % 97 + 3) * n * n % 211 - 9 for n in range(count % 30)}

def twice(function, number):
    return function(function(number))

def adder(more):
    return lambda number: number + more

def tree(depth):
    return 1 if depth <= 0 else tree(depth - 1) + 2 * tree(depth - 2)

def halves(number):
    return [0.5] + halves(number // 2) if number > 0 else []

def is_even(number):
    return number == 0 or is_odd(number - 1)

def is_odd(number):
    return number != 0 and is_even(number - 1)

def chained(box, links):
    return CHAIN[links % 3](box, links - 1) if links > 0 else box.c

EFFECTS = {"ore": maybe, "wood": lambda n: sum(k for k in range(n % 5)), "gold": adder(3)}
CHAIN = [chained, lambda box, links: 1 + chained(box, links), lambda box, links: links]
RAGGED, ROADS = [[1], [], [2, 3]], {"ore": [1, 2], "wood": [], "gold": [3]}
BY_SPOT, SEATS, MANY = {(0, 1): "ore", (2, 2): "wood"}, range(1, 7, 2), tuple(range(40))
CROWDED, RECORD = {8, 0, 16, 7, 15}, ["ore", 3]
PAIR = [3, 0.5]
"""
# Expressions by the kind that they give. A capital letter in braces is any expression of that kind,
# and a small one is among that kind's first, which hold no others.
ATOMS = {
    "I": "box.a; box.b; box.c; box.a; box.b; ONE; TWO; LESS",
    "F": "box.x; box.y; box.x; box.y; THIRD; HALVES",
    "B": "box.p; box.q",
    "T": "box.s; box.t; WORD; BLANK; 'wood'",
    "X": "box.s; WORD; 'Action-Attack'; ' 12 o re '; '-7'; 'o'",  # any text at all
    "M": "either(box.p, box.a); (box.b if box.q else box.y)",  # an int, or else a float
    "J": "(box.p and box.b); (Suit.CUPS if box.q else Suit.NONE); box.q; box.c",  # like an int
    "O": "maybe(box.a); is_big(box.b); (None if box.p else box.c)",  # perhaps None
    "R": "box.row; box.hand; SHORT; LONG; (box.a, box.b, box.p); range(box.c % 4); ODD",
    "Q": "box.row; box.hand; box.queue; SHORT; list(box.row); [box.a, 2]",  # like a list
    "L": "list(box.row); [box.a, box.b, 1]; list(box.hand)",  # a new list
    "Z": "scattered(box.a, box.b); scattered(box.c, 7); set(box.row); {1, 2, 3, 8}; set(CROWDED)",
    "K": "{box.a: 1, box.b: 2, 1: box.c}; dict(zip(box.row, LONG))",  # a dict
    "C": "box.hand if box.p else [box.a]; set(box.row) if box.q else range(3) if box.p else (1, 2)",
    "A": "None; box.c; LESS; TWO; maybe(box.a)",  # a slice's bound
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
        SHORT.index({I}); {O} + 1; {O} or {I}; {I} and {J}; {I} if {B} else {J}; Rank({I}).value;
        sum(way.value[0] for way in Way);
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
        sum((bumped(box) * n for n in {R}), bumped(box)); {Q}[{J}]; {Q}[-1]; box.row[-2];
        {Q}.index({I}); {Q}.count({I}); len({Z}); len({K}); len({X}); len({C}); sum({C}); int({X});
        len(Offer({I})); Offer(1)._replace(now={I}).now; int(Offer(good=WORD, now={I}).total());
        len(Side.LEFT.other.value); TOTALS[{J}]({Q}); (min if {B} else max)({I}, {I});
        KEEPS.index(tuple(box.hand)); sum(KEEPS[{J}]); next(iter({R}), {I});
        len(Suit); len(range(PAIR[0]));
        Suit({I}); {K}[{I}]; {K}.get({I}, {J}); {K}.pop({I}, 5); {K}.popitem()[1];
        {Z}.pop(); max({Z}); max({K}, key={K}.get); max([n for n in {R}], key=abs);
        max([(n % 2, -n) for n in {R}])[1]; min({P}, {P})[1]; max({P}, {P}, {P})[0]; SEATS[{J}];
        Counter({R})[{I}]; Counter({R}).total(); MANY[{J}]; RECORD[1]; len(RAGGED[{J}]);
        {X}.count({X}); {X}.find({X}); {X}.index({X}); len({X}.split()); len({X}.split({X}));
        EFFECTS[{T}]({I}) or 0; twice(lambda n: n * box.c, {I}); adder({I})({I}); twice(abs, {I});
        tree({I} % 6); chained(box, {I} % 9); sum(k for n in {R} if (k := n % 3));
        len({tuple(sorted(box.hand)), (1,), tuple(box.row)}); (box.hand if {B} else box.queue)[0];
        (box.hand if {B} else box.queue).count(1); box.spot or {I}; box.suit + 1;
        Unit(life={I}).life; (box.a, box.b)[-1];
        box.units.find({T}); box.costs[{T}]; len(box.costs);
        sum(len(w) * n for w, n in box.costs.items()); max(box.costs.copy().values())""",
    "L": """[]; [{I}, {J}]; [*{R}, {I}, *{Q}]; [n + {I} for n in {R} if n]; list({C}); {Q} + {Q};
        [n * m for n in {R} for m in {P}]; {Q} * ({I} % 3); 2 * {Q}; {Q}.copy(); {Q}[{A}:{A}];
        {Q}[{A}:{A}:{A}]; {Q}[::-1]; sorted({R}); sorted({C}, reverse={B}); evens({R});
        sorted({R}, key=lambda n: n % 3, reverse={B}); sorted(n % 7 for n in LONG + {Q});
        list(reversed({Q})); list(reversed(range({I} % 9, -3, {J}))); list(reversed({K}));
        list(map(max, {R}, {R})); list(filter(None, {R})); list({K}.values()); list({K}.keys());
        [k * v for k, v in {K}.items()]; [n for n, _ in Counter({R}).most_common({A})];
        [PRICES.get(w, 0) for w in sorted(GOODS | {box.s})]; RAGGED[{J}]; ROADS.get({T}, []);
        [int(4 * r) for r in halves({I} % 9)]; {Q} if {B} else []; [len(w) for w in {X}.split('-')];
        [int(s) for s in Suit]; list(tuple({R})[1:] + {P}); list((box.a, 2, 3)[1:]); list(SEATS);
        [u.life for u in sorted(box.units, key=lambda u: -u.life)]; list(deque({R}));
        [n for n in (m + 1 for m in {R} if m) if n != {I}]; [b for a, b in {(1, n) for n in {R}}];
        [folded(own) for own in combinations({Q}, {I} % 4)]; [a - b for a, b in product({Q}, {P})];
        [folded(own) for own in permutations({Q}[:4], {A})]; list(map(sum, product({P}, {P}, {Q})));
        [folded(own) for own in product({Q}, repeat={I} % 3)];
        [int(r) for r in {r % 9 for r in (0.5, box.c % 9 / 4, -2.75, 1e-9)}]""",
    "Z": """{{I}, {I}, {I}}; {n % 13 * 8 for n in {R}}; {Z} | {Z}; {Z} & {Z}; {Z} - {Z}; {Z} ^ {Z};
        {Z}.union({R}); {Z}.intersection({R}); {Z}.difference({R}); {Z}.copy(); set({K}); set();
        CROWDED - {Z}; {Z}.symmetric_difference({Z}); {*{R}, 16}; scattered(box.a, 29) - {Z}""",
    "K": """{n % 5: n for n in {R}}; {**{K}, 2: {I}}; {K} | {K}; {K}.copy(); dict({K});
        Counter({R}); dict.fromkeys({R}, {I}); Counter({K}); {n: k for k, n in enumerate(LONG)}""",
    "X": """{X} + {X}; {X}[{J}]; {X}[{A}:{A}:{A}]; {X}.replace({X}, {X}); {X}.split({X})[-1];
        {X}.join(w for w in WORDS); max({X}, {X}); min(GOODS); BY_SPOT.get({P}, {T});
        sorted(WORDS + [{X}], key=len)[0]; ''.join(sorted({X})); box.word or {X};
        {X}.partition({X})[{J}]; {X}.split(maxsplit=1)[-1]; box.mood.value; {E}.name;
        box.suit.name;"""
    + ";".join(
        f"{{X}}.{call}"
        for call in """lower() upper() title() capitalize() casefold() strip() lstrip() rstrip()
        strip({X}) lstrip({X}) rstrip({X}) removeprefix({X}) removesuffix({X})""".split()  # noqa: SIM905
    ),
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
        next((n for n in {R} if n > {I}), None) is None; any(w == {T} for w in WORDS);
        {Q} == {Q}; {L} != {L}; {L} < {L}; {L} <= {L}; {L} > {L}; {L} >= {L}; tuple({R}) == {P};
        ({I}, {L}) < ({I}, {L}); {Z} == {Z}; {Z} <= {Z}; {Z} < {Z}; {Z} > {Z}; {Z} >= {Z};
        {Z}.issubset({R}); {Z}.issuperset({R}); {Z}.isdisjoint({R}); {K} == {K}; {N} in {Z};
        {I} in {K}; {I} in {K}.values(); {I} in {C}; {I} in MANY; not {C}; not {L}; not {Z};
        {L} in RAGGED; {U} in list(box.units)[1:]; {T} in {box.s, box.t, None}; is_even({I} % 9);
        {X} in {X}; {X} < {X}; {X} <= {X}; {X} > {X}; {X} >= {X}; ({X}, 1) < ({X}, 2);
        {X}.startswith({X}); {X}.endswith({X}); {X}.startswith(('o', 'w'));
        {X}.endswith(('e', 'd')); {Z}.difference({Z}) == {Z}.intersection({Z}); not Counter();
        Counter({R}) == Counter({R}); {T} in box.costs; max(box.costs, key=box.costs.get) == WORD;
        {X}.isdigit(); {X}.isalpha(); {X}.isupper(); {X}.islower(); bool(EFFECTS.get({T}));
        box.spot is None; box.mood is {E}; box.suit == Suit.CUPS; ({L} if {B} else None) == {L}""",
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
    "box.spot, box.suit, box.mood = {O}, {I}, {E}\nbox.word = {T} if {B} else None",
    "first, *rest, last = {Q}\n{V} = folded(rest) + first - last",
    "for {V} in (n + {V} for n in {R} if n != {V}):\n{D}",
    "for {V} in {40, 8, 0}:\n    if {B}:\n        break",
    "for n in {R}:\n    if n > 1:\n        u = ahead\n    ahead = n",
    "{V} = folded({n for n in [{O}, box.spot, 8] if n is not None}) + sum([maybe(1), {O}])",
    "own = []\nfor n in box.hand:\n    own.append(born(n))\n{V} = folded([u.life for u in own])",
    "far = [float('inf')] * 2\nfar[{B}] = {I} % 9\nbox.reals[0] = min(far[0] + 1, far[1] - 2)",
    "first, *rest = whole = {L}\n(u, *_), v = rest, first + len(whole)",
    "own = (n + u for n in {R} if n > v)\nu = {I}\nv = next(own, 0)",
    "path = ()\nfor n in {R}:\n    path += (n,)\n{V} = folded(path)",
    "for {V} in {C}:\n{D}",
    "found = []\ngather(found, box)\nbox.s, {W} = found[0]",
    "rates = [0] * 3\nrates[{I} % 3] += {F}\n{W} = sum(rates)",
    "best = [None] * 2\nbest[{B}] = {P}\nif best[1]:\n    u, v = best[1]",
    "own = [[] for _ in range(3)]\nown[{I} % 3].append({T})\nbox.p = WORD in own[1]",
    "grid = [[0] * 2] * 2\ngrid[0][{B}] = {I}\n{V} = grid[1][1]",
    "by = {}\nfor n in {R}:\n    by.setdefault(n % 2, []).append(WORD)\n{V} = len(by[1])",
    "by = defaultdict(list)\nby[{T}].append({F})\n{W} = sum(by[WORD]) + len(by)",
    "tally = defaultdict(int)\nfor n in {R}:\n    tally[n % 3] += n\n{V} = folded(tally.values())",
    "own = {K}\nfor key in own:\n    own[key + {B}] = 1",
    "def bump(by=2):\n    nonlocal u\n    u += by + v\nbump()\nv = 1\nbump(by={I})",
    "late = lambda: u\nu = {I}\nv = late()",
    "def walk(n):\n    if n not in seen:\n        seen.add(n)\n        walk(n * n % 23)\n"
    "seen = set()\nwalk({I} % 23)\n{V} = folded(seen)",
    "own = deque()\nown.append({I})\nown.appendleft({I})\n{V} = own.popleft() - len(own)",
    "own = {L}\nsame = own if {B} else own[:]\nown *= 2\n{V} = len(same) + (same is own)",
    "box.queue = {L}",
    "own = {L}\nown.sort(key=own.count)\n{V} = folded(own)",
    "box.row = box.row[::-1]",
    "box.hand += {P}",
    "box.row.sort()\nbox.hand.sort(reverse={B})\nbox.queue.sort(key=abs)",
    "box.units.sort(key=lambda unit: unit.life, reverse=True)\nbox.reals.reverse()",
]
# Changes to a container, each with the ways to make one. All go in one program, in any order.
CHANGES = {
    "own = {L}|own = box.queue|own = box.hand": """own.append({I}); own.extend({R}); own += {P};
        own.insert({I}, {I}); u = own.pop(); u = own.pop({I} % 3 - 1); own.remove({I}); own.clear();
        own.reverse(); own.sort(key=SHORT.count); del own[{I} % 2]; del own[{A}:{A}]; own[-1] += 1;
        own[{A}:{A}] = {P}; own.extend(n for n in {P} if n not in own); own.extend(own)""",
    "own = {Z}": """own.add({I}); own.discard({I}); own.remove(min(own)); u = own.pop(); own |= {Z};
        own &= {Z}; own -= {Z}; own ^= {Z}; own.update({R}); own.difference_update({R});
        own.clear(); own.intersection_update(LONG); own.update(8 * n for n in range(4))""",
    "own = {K}|own = Counter({R})": """own[{I}] = {I}; own[1] += 1; del own[{I}]; u = own.pop(1);
        u = own.setdefault({I}, 4); own.update({K}); own.clear(); u = sum(own.values())""",
    "own = {K}": "own |= {K}; own.update(zip({R}, LONG))",
}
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
OUTPUTS += "hand", "queue", "spot", "word", "suit", "mood"


class Unit(Record):
    life: int
    name: str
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
    picks: Array[int, 4]
    reals: Array[float, 3]
    hand: Pile[12]
    units: Array[Unit, 3]
    spare: Unit
    queue: Annotated[list[int], 12]
    spot: int | None
    costs: Lookup[str, int]
    word: str | None
    suit: Suit
    mood: Mood
    whole: int
    real: float


class PlainUnit:
    def __init__(self, life=0, name=""):
        self.life, self.name, self.marks = life, name, [0, 0]


class PlainUnits(list):
    def find(self, name):
        return [unit.name for unit in self].index(name)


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
    outputs = {
        **dict.fromkeys("FM", "box.real = {}"),
        **dict.fromkeys("LZ", "box.whole = folded({})"),
        "K": "box.whole = folded([key + 3 * own for key, own in ({}).items()])",
        "X": "box.s = {}",
    }
    return outputs.get(kind, "box.whole = {}").format(filled(form, rng, depth))


def program(statements, rng, depth):
    lines = ["u, v, w = box.a, box.b, 1", *(filled(each, rng, depth) for each in statements)]
    return "\n".join([*lines, "box.whole, box.real, box.row[3] = u, w, v"])


def every_form(rng, depth=0):
    """A program for each expression and each statement that is listed here."""
    forms = [(kind, form) for kind, text in FORMS.items() for form in listed(text)]
    return (
        [expression(*each, rng, depth) for each in forms]
        + [program([each], rng, depth) for each in STATEMENTS]
        + changes(rng, depth)
    )


def changes(rng, depth):
    """For each container, a program that makes four of its changes, as `box.picks` says."""
    programs = []
    for starts, text in CHANGES.items():
        for start in starts.split("|"):
            steps = listed(text)
            cases = (f"    if pick % {len(steps)} == {n}: {each}" for n, each in enumerate(steps))
            loop = "\n".join(["for pick in box.picks:", *cases])
            programs.append(program([start, loop, "v = folded(own)"], rng, depth))
    return programs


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
        "queue": [whole() for _ in range(rng.randrange(5))],
        "costs": {"wood": whole(), "ore": 2},
        "picks": [rng.randrange(1000) for _ in range(4)],
        "spot": rng.choice([None, whole() // 2]),
        "word": rng.choice([None, "", "ore"]),
        "suit": rng.choice(list(Suit)),
        "mood": rng.choice(list(Mood)),
        "units": [rng.randrange(-1, 2) for _ in range(3)],
    }


def as_data(value):
    if hasattr(value, "life"):
        return value.life, list(value.marks)
    if isinstance(value, list | Row):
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
    plain, ours = loaded(sources, folder, PlainUnit), loaded(sources, folder, Unit)
    kernel = native.load(ours.run, [Box], recipe=native.CompileOptions(is_large=True))
    wrong, counts = {}, [Counter() for _ in sources]
    trials = [inputs(rng) | {"case": case} for case in range(len(sources)) for _ in range(tries)]
    for is_best, own in (False, trials[::4]), (True, trials):
        if is_best:
            kernel.entry.order_the_best()
            kernel.entry.take_delivery(waits=True)
        for given in own:
            verdict = judged(plain.run, ours.run, kernel, given)
            if verdict in ("alike", "refused", "raises"):
                counts[given["case"]][verdict] += is_best
            else:
                wrong.setdefault(sources[given["case"]], verdict)
    return [f"{source}\n{what}" for source, what in wrong.items()], counts


def judged(on_lists, on_records, kernel, given):
    """How one program came out on one input; or else an account of what differs.

    Machine code may stop at a line where Python goes on, and records may refuse what lists take.
    But neither may give another result, and Python must explain any failure that has no line.
    """

    def box(kind, unit, **more):
        units = PlainUnits(unit(life=n, name=["ore", "wood", ""][n]) for n in given["units"])
        return kind(**deepcopy(given) | {"units": units}, **more)

    compiled = outcome(kernel, box(Box, Unit))
    if isinstance(compiled, Fault) and compiled.line:
        return "refused"  # and Python might never finish, on a vast power
    truth = outcome(on_lists, box(SimpleNamespace, PlainUnit, spare=PlainUnit(), whole=0, real=0))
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

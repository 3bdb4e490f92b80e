"""Functions that are compiled and cached apart from their callers, and called by symbol."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import CodeType
from typing import Any

from .digest import reach

PLUG = "0" * 32  # as a key


@dataclass(frozen=True)
class Unit:
    function: Any
    takes: Sequence[type]  # records, or int, float and bool
    read_only: int = 0  # so many of the first of those
    gives_int: bool = False
    is_plug: bool = False  # its caller, which may have one such, is compiled once for any of them


@dataclass(frozen=True)
class Recipe:
    # The only texts that a field of such a kind may be compared with
    spellings: Mapping[type, tuple[str, ...]] = field(default_factory=dict)
    is_large: bool = False  # so only its short functions are sure to be inlined
    apart: dict[Any, Unit] = field(default_factory=dict)  # by the function that callers name


@dataclass
class Outline:
    """A unit, with all that its machine code depends on."""

    unit: Unit
    key: str = ""  # of its machine code
    linked: str = ""  # the same, once it is joined to its callees
    codes: list[CodeType] = field(default_factory=list)  # a status names one by its place
    callees: dict[Any, "Outline"] = field(default_factory=dict)
    starts: dict[str, int] = field(default_factory=dict)  # of each callee's codes

    @property
    def called(self) -> str:
        """In its callers' machine code."""
        return PLUG if self.unit.is_plug else self.key

    def all_callees(self) -> dict[Any, "Outline"]:
        inner = (callee.all_callees() for callee in self.callees.values())
        return {function: own for each in (self.callees, *inner) for function, own in each.items()}


def symbol(key: str) -> str:
    return f"fairfang_{key}"


def outline(unit: Unit, recipe: Recipe, *conditions: object) -> Outline:
    known, circling = dict[Any, Outline](), set[Any]()

    def draw(unit: Unit) -> Outline:
        made = known[unit.function] = Outline(unit)

        met: list[Any] = []

        def key_of(function: Any) -> object:
            met.append(function)
            if len(met) == 1 or not (other := recipe.apart.get(function)):  # the first is its own
                return None
            callee = known.get(other.function) or draw(other)
            if not callee.key:
                circling.add(other.function)
                return None
            made.callees[function] = callee
            return callee.called, len(callee.codes) * (not other.is_plug)

        given = *vars(unit).values(), dict(recipe.spellings), recipe.is_large, *conditions
        made.key, made.codes = reach(*given, key_of=key_of)
        # A callee that is compiled again, inside this unit, brings its own calls along.
        for callee in [each for each in made.callees.values() if not each.unit.is_plug]:
            made.callees |= {f: own for f, own in callee.callees.items() if not own.unit.is_plug}
        # A plug comes last, so that no other's place depends on it.
        for callee in sorted(made.callees.values(), key=lambda each: each.unit.is_plug):
            if callee.called not in made.starts:
                made.starts[callee.called] = len(made.codes)
                made.codes += callee.codes
        keys = [made.key, *(callee.linked for callee in made.callees.values())]
        made.linked = hashlib.sha256("".join(keys).encode()).hexdigest()[: len(PLUG)]
        return made

    whole = draw(unit)
    if not circling:
        return whole
    # One that seems to call itself is left in its callers, where the compiler can tell if it does.
    apart = {name: own for name, own in recipe.apart.items() if own.function not in circling}
    return outline(unit, replace(recipe, apart=apart), *conditions)

"""Units: functions that are compiled and cached apart from their callers, and called by symbol."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import CodeType
from typing import Any

from .digest import digest_of

ANY_KEY = "0" * 32  # holds a swappable unit's place in its callers' portable code
OFFER_RELAY, ASK_RELAY = "relay.offer", "relay.ask"  # see language/callbacks.py


@dataclass(frozen=True)
class Unit:
    """A function to compile by itself, with its signature.

    If it `is_swappable`, its caller is compiled once, whichever such unit it calls, and
    the two are joined afterwards. A caller may have only one swappable callee.
    If it `is_heavy`, it is a piece of its own, which kernels share.
    If it also `needs_the_best` code, it is never run as quick code.
    """

    function: Any
    takes: Sequence[type]  # its arguments' types: records, or int, float and bool
    read_only: int = 0  # how many of its first arguments it may not change
    returns_int: bool = False  # or else it returns None
    is_swappable: bool = False
    is_heavy: bool = False
    needs_the_best: bool = False


@dataclass(frozen=True)
class CompileOptions:
    """How to compile one game's kernels."""

    # For a type of text field, the only texts that it may be compared with
    spellings: Mapping[type, tuple[str, ...]] = field(default_factory=dict)
    is_large: bool = False  # if so, its units are optimised apart, and less is inlined
    # The units, each under the function that its callers name
    apart: dict[Any, Unit] = field(default_factory=dict)


@dataclass
class UnitPlan:
    """A unit, with its digests and the plans of the units that it calls."""

    unit: Unit
    key: str = ""  # a digest of all that its portable code depends on
    linked_key: str = ""  # the same, with the callees that it is joined to
    # The code of each function that it reaches. A fault's status names one by its index here.
    codes: list[CodeType] = field(default_factory=list)
    callees: dict[Any, "UnitPlan"] = field(default_factory=dict)  # as in `CompileOptions.apart`
    # Where each callee's functions begin in `codes`, by its call key
    first_codes: dict[str, int] = field(default_factory=dict)

    @property
    def call_key(self) -> str:
        """The key by which its callers' portable code calls it."""
        return ANY_KEY if self.unit.is_swappable else self.key

    def all_callees(self) -> dict[Any, "UnitPlan"]:
        """The units that it calls, directly or through others."""
        inner = (callee.all_callees() for callee in self.callees.values())
        return {name: plan for each in (self.callees, *inner) for name, plan in each.items()}


def symbol(key: str) -> str:
    """The name, in LLVM's code, of the unit with this key."""
    return f"fairfang_{key}"


def plan_unit(unit: Unit, recipe: CompileOptions, *conditions: object) -> UnitPlan:
    """Find the units that this one calls, and work out their keys, which cover `conditions` too."""
    plans, recursive = dict[Any, UnitPlan](), set[Any]()

    def plan_of(unit: Unit) -> UnitPlan:
        plan = plans[unit.function] = UnitPlan(unit)

        met: list[Any] = []

        def key_of(function: Any) -> object:
            met.append(function)
            if len(met) == 1 or not (other := recipe.apart.get(function)):  # the first is its own
                return None
            callee = plans.get(other.function) or plan_of(other)
            if not callee.key:  # it is still being planned
                recursive.add(other.function)
                return None
            plan.callees[function] = callee
            return callee.call_key, 0 if other.is_swappable else len(callee.codes)

        given = *vars(unit).values(), dict(recipe.spellings), recipe.is_large, *conditions
        plan.key, plan.codes = digest_of(*given, key_of=key_of)
        # A callee that is compiled again, inside this unit, brings its own calls along.
        for callee in [each for each in plan.callees.values() if not each.unit.is_swappable]:
            plan.callees |= {
                f: own for f, own in callee.callees.items() if not own.unit.is_swappable
            }
        # A swappable unit comes last, so that no other's index depends on it.
        for callee in sorted(plan.callees.values(), key=lambda each: each.unit.is_swappable):
            if callee.call_key not in plan.first_codes:
                plan.first_codes[callee.call_key] = len(plan.codes)
                plan.codes += callee.codes
        keys = [plan.key, *(callee.linked_key for callee in plan.callees.values())]
        plan.linked_key = hashlib.sha256("".join(keys).encode()).hexdigest()[: len(ANY_KEY)]
        return plan

    whole = plan_of(unit)
    if not recursive:
        return whole
    # One that seems to call itself is left in its callers, where the compiler can tell if it does.
    apart = {name: own for name, own in recipe.apart.items() if own.function not in recursive}
    return plan_unit(unit, replace(recipe, apart=apart), *conditions)

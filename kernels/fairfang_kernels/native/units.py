"""Functions that are compiled and cached apart from their callers, and called by symbol."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from .errors import RECURSION, CompileError
from .reach import reach


@dataclass(frozen=True)
class Unit:
    function: Any
    takes: Sequence[type]  # records, or int, float and bool
    read_only: int = 0  # so many of the first of those
    gives_int: bool = False


Apart = Mapping[Any, Unit]  # by the function that callers name


@dataclass
class Outline:
    """A unit, with all that its machine code depends on."""

    unit: Unit
    key: str = ""
    codes: list[CodeType] = field(default_factory=list)  # a status names one by its place
    callees: dict[Any, "Outline"] = field(default_factory=dict)
    starts: dict[str, int] = field(default_factory=dict)  # of each callee's codes, by its key

    @property
    def symbol(self) -> str:
        return f"fairfang_{self.key}"


def outline(unit: Unit, apart: Apart, *conditions: object) -> Outline:
    known: dict[Any, Outline] = {}

    def draw(unit: Unit) -> Outline:
        made = known[unit.function] = Outline(unit)

        def key_of(function: Any) -> str | None:
            if function is unit.function or not (other := apart.get(function)):
                return None
            callee = made.callees[function] = known.get(other.function) or draw(other)
            if not callee.key:
                raise CompileError(RECURSION)
            return callee.key

        made.key, made.codes = reach(*vars(unit).values(), *conditions, key_of=key_of)
        for callee in made.callees.values():
            if callee.key not in made.starts:
                made.starts[callee.key] = len(made.codes)
                made.codes += callee.codes
        return made

    return draw(unit)

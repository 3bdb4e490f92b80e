"""Pieces: units that are optimised as one, into one object file."""

import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .units import UnitPlan, symbol

BYTES_A_SECOND = {True: 450_000, False: 130_000}  # of bitcode, by whether the code is quick


class Source(NamedTuple):
    """One unit's portable code, with the symbol that each unit in it has in its piece."""

    bitcode: bytes
    symbols: dict[str, str]


class Order(NamedTuple):
    """All that it takes to make a piece's object code, in this process or another."""

    key: str
    sources: list[Source]  # its entry's comes first
    is_quick: bool
    is_large: bool

    @property
    def seconds(self) -> float:
        """Roughly how long it takes to make."""
        return sum(len(each.bitcode) for each in self.sources) / BYTES_A_SECOND[self.is_quick]


class Piece(NamedTuple):
    """A unit with the callees that are merged into it, as quick code or as the best."""

    entry: UnitPlan
    is_quick: bool
    is_large: bool

    @property
    def key(self) -> str:
        """What its object code is cached under, and its symbol is named for."""
        text = f"{self.entry.linked_key} {self.is_quick}"
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def merges(self, callee: UnitPlan) -> bool:
        """Whether a callee becomes part of it. A small game is fastest as one piece."""
        return not callee.unit.is_heavy and not self.is_large

    def units(self) -> list[UnitPlan]:
        """Its entry, and then each unit that is merged into it."""
        found = {self.entry.linked_key: self.entry}
        for plan in (waiting := [self.entry]):
            for callee in filter(self.merges, plan.callees.values()):
                if callee.linked_key not in found:
                    found[callee.linked_key] = callee
                    waiting.append(callee)
        return list(found.values())

    def callees(self) -> Iterator["Piece"]:
        """The pieces that it calls."""
        called = (callee for plan in self.units() for callee in plan.callees.values())
        return (self._piece_for(callee) for callee in called if not self.merges(callee))

    def with_callees(self) -> dict[str, "Piece"]:
        """Every piece that it needs, by key: each after its callees, and itself last."""
        needed = {key: own for each in self.callees() for key, own in each.with_callees().items()}
        return needed | {self.key: self}

    def order(self, bitcode_of: Callable[[UnitPlan], bytes]) -> Order:
        """Its `Order`, given a way to get each unit's portable code."""

        def name_of(plan: UnitPlan) -> str:
            if plan is self.entry:
                return symbol(self.key)
            return symbol(plan.linked_key if self.merges(plan) else self._piece_for(plan).key)

        def source(plan: UnitPlan) -> Source:
            symbols = {symbol(each.call_key): name_of(each) for each in plan.callees.values()}
            return Source(bitcode_of(plan), symbols | {symbol(plan.key): name_of(plan)})

        return Order(self.key, list(map(source, self.units())), self.is_quick, self.is_large)

    def _piece_for(self, plan: UnitPlan) -> "Piece":
        return Piece(plan, self.is_quick and not plan.unit.needs_the_best, self.is_large)

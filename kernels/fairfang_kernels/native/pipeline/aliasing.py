"""Finding the use of an old name for a record, after another record was put in its place.

In Python such a name keeps the old record. Here it points at the place, and would see the new one.
Indexes are not followed, so any two items of one field may be the same.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from numba import types
from numba.core import ir

from ...primitives.dice import Dice
from ...primitives.moves import MoveSet
from ...primitives.records import fields, holds
from ..extension.compounds import Either
from ..extension.containers import Container
from ..extension.records import Reference
from ..extension.rows import RowIterator
from ..extension.unifying import has_container, types_in
from ..language.kinds import present
from ..language.operations import IN_PLACE, Operation
from .diagnostics import constant_value, definition
from .unset import reads_of

STORES = ir.SetAttr, ir.SetItem
ANYWHERE = ""  # in place of a field's name, for a record that came from another function


class Place(NamedTuple):
    """A place for a whole record or row of this ctype: a field of this name, or its items."""

    ctype: Any
    field: str


def _overlap(place: Place, replaced: Place) -> bool:
    if place.field == ANYWHERE:
        return holds(replaced.ctype, place.ctype)
    return place.ctype is replaced.ctype and replaced.field in (place.field, ANYWHERE)


def _is_cores(kind: Any) -> bool:
    return issubclass(getattr(kind, "ctype", object), Dice | MoveSet)


class Aliases:
    """Where the variables of one typed function point, and what it replaces."""

    def __init__(self, state: Any, sites: dict[Any, Any]) -> None:
        self.func_ir, self.typemap, self.function = state.func_ir, state.typemap, state.func_id.func
        self.calltypes, self.sites = state.calltypes, sites
        steps = (step for block in self.func_ir.blocks.values() for step in block.body)
        self.stores = [(step, own) for step in steps if (own := self._replacer(step))]

    def replaced_outside(self) -> set[Place]:
        """What the function may replace in the records of its caller."""
        outside = (own for step, own in self.stores if ANYWHERE in self._roots(self._written(step)))
        return set().union(*(replaced() for replaced in outside))

    def stale_uses(self) -> Iterator[tuple[Any, Any]]:
        """Each use of a name for what may have been replaced, with the step that replaces it."""
        for step, replaced in self.stores:
            roots = self._roots(self._written(step))
            for name in filter(self._points, self.func_ir._definitions):
                if roots & self._roots([name]) and (places := self._places(name, step)):
                    use = step if self._is_lent(name, step) else self._next_use(step, name)
                    if use and any(_overlap(*pair) for pair in product(places, replaced())):
                        yield use, step

    def _replacer(self, step: Any) -> Callable[[], set[Place]] | None:
        """What tells the replacements of a step, if it may have any."""
        if step in self.calltypes and isinstance(own := self.calltypes[step].args[-1], Reference):
            made = definition(self.func_ir, step.value)
            if (
                getattr(made, "op", "") == "binop"
                and getattr(made.fn, "function", None) in IN_PLACE
            ):  # so it stays itself
                return None
            places = {step.attr} if isinstance(step, ir.SetAttr) else self._fields(step.target.name)
            return {Place(own.ctype, field) for field in places or {ANYWHERE}}.copy
        callees = self.sites[step].callees if step in self.sites else ()
        finders = [each.unit_replaces for each in callees if each.unit and self.function.is_checked]
        finders += [each.replaces.copy for each in callees if each.replaces]
        return (lambda: set().union(*(find() for find in finders))) if finders else None

    def _written(self, step: Any) -> list[str]:
        """The variables through which a store or a call could write."""
        given = [step.target.name] if isinstance(step, STORES) else reads_of(step)
        return [name for name in given if self._points(name) and not self._is_frozen(name)]

    def _points(self, name: str) -> bool:
        """Whether a variable leads to records that an author could replace."""
        inside = types_in(self.typemap.get(name, types.none))
        return any(isinstance(t, Reference | RowIterator) and not _is_cores(t) for t in inside)

    def _is_frozen(self, name: str) -> bool:
        return getattr(present(self.typemap[name]), "frozen", False)

    def _is_lent(self, name: str, step: Any) -> bool:
        """Whether it is handed on as read-only, so that the callee takes it to be out of reach."""
        return isinstance(step, ir.Assign) and name in reads_of(step) and self._is_frozen(name)

    def _is_new(self, value: Any) -> bool:
        is_call = getattr(value, "op", "") == "call"
        return is_call and hasattr(constant_value(self.func_ir, value.func), "makes_a_record")

    def _sources(self, value: Any) -> list[str]:
        """The variables that the right side of an assignment takes its records from."""
        if self._is_new(value) or not isinstance(value, ir.Var | ir.Expr):
            return []
        names = [value.name] if isinstance(value, ir.Var) else [v.name for v in value.list_vars()]
        return [name for name in names if self._points(name)]

    def _lineage(self, names: list[str], follows: Callable[[Any], bool] = bool) -> list[str]:
        """These variables, and all that they were looked up in."""
        found = list(names)
        for name in found:
            for value in filter(follows, self.func_ir._definitions[name]):
                found += [each for each in self._sources(value) if each not in found]
        return found

    def _roots(self, names: list[str]) -> set[str]:
        """The new records that these lie in, by name; and ANYWHERE for those of the caller."""
        lineage = self._lineage(names)
        if any(has_container(self.typemap[each]) for each in lineage):  # which may hold any of them
            lineage = list(self.func_ir._definitions)
        return {
            name if self._is_new(value) else ANYWHERE
            for name in lineage
            for value in self.func_ir._definitions[name]
            if self._is_new(value) or isinstance(value, ir.Arg)
        }

    def _field_of(self, value: Any) -> str | None:
        """The field that an expression looks up; None if it only passes on what it is given."""
        op = getattr(value, "op", "")
        if op == "getattr" and isinstance(
            owner := present(self.typemap[value.value.name]), Reference
        ):
            return str(value.attr) if value.attr in fields(owner.ctype) else ANYWHERE
        is_call = op == "call" and not isinstance(self.typemap[value.func.name], Operation)
        return (
            ANYWHERE if isinstance(value, ir.Arg) or (is_call and not self._is_new(value)) else None
        )

    def _fields(self, name: str) -> set[str]:
        """The fields that a variable may be, or be an item of."""
        passed_on = self._lineage([name], lambda value: self._field_of(value) is None)
        found = (self._field_of(v) for each in passed_on for v in self.func_ir._definitions[each])
        return {field for field in found if field is not None}

    def _places(self, name: str, step: Any) -> set[Place]:
        """The places whose replacement by this step would leave a variable out of date."""
        is_store = isinstance(step, STORES)
        if is_store and self._origins(step.value.name)[0] in self._origins(name, and_owners=True):
            return set()  # a record that is stored either stays where it is, or is copied
        kinds = {each: present(self.typemap[each]) for each in self._lineage([name])}
        return {
            Place(own.ctype, field)
            for each, whole in kinds.items()
            for own in (types_in(whole) if isinstance(whole, Container | Either) else [whole])
            if isinstance(own, Reference) and not own.frozen
            for field in (self._fields(each) if own is whole else ()) or {ANYWHERE}
            if own is not whole or self._fields(each)
        }

    def _origins(self, name: str, and_owners: bool = False) -> list[str]:
        """The variables that this one is surely a copy of, or lies in; the furthest first."""
        (value, *others), found = self.func_ir._definitions[name], [name]
        sources = self._sources(value) if and_owners or isinstance(value, ir.Var) else []
        return (
            self._origins(sources[0], and_owners) + found
            if not others and len(sources) == 1
            else found
        )

    def _next_use(self, start: Any, name: str) -> Any:
        """A step that may read the variable after `start`, before it is set again; or None."""
        if isinstance(start, ir.Assign) and start.target.name == name:
            return None
        blocks = self.func_ir.blocks
        (own,) = (b.body for b in blocks.values() if any(step is start for step in b.body))
        waiting, seen = [own[[id(step) for step in own].index(id(start)) + 1 :]], set[int]()
        while waiting:
            for step in waiting.pop(0):
                if name in reads_of(step):
                    return step
                if id(step) in seen or (isinstance(step, ir.Assign) and step.target.name == name):
                    break
                seen.add(id(step))
                if step.is_terminator:
                    waiting += [blocks[label].body for label in step.get_targets()]
        return None

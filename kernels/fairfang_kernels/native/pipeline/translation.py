"""What compiled code sees in place of a constant, such as text, a list or an enum."""

from collections import Counter
from collections.abc import Callable
from enum import Enum, EnumType
from types import FunctionType
from typing import Any

from numba.extending import is_jitted

from ...primitives.coded import can_be_numbered, numbered
from ...primitives.records import Column, Record, holds
from ...support.inputs import as_written
from ..digest import is_ours_to_compile, own_methods
from ..extension.records import (
    ConstantRecord,
)
from ..extension.text import ConstantText
from ..language.constant_containers import constant_container, first_odd_one
from ..language.constants import RefusedValue, is_allowed_function, refusal_of_constant
from ..language.emitter import EXACT
from ..language.kinds import mixed_list
from ..language.operations import Operation

LONGEST_TUPLE = 16  # items; a longer constant compiles faster if it is held as a list is
MOST_ITEMS = 1000  # in a constant of mixed items, which is all that Numba takes


class ConstantTranslator:
    """The part of a `Build` that translates constants, which may hold functions and records."""

    translate: Callable[..., Any]
    type_of: Callable[..., Any]

    def constant(self, value: Any) -> Any:
        """What compiled code sees in place of a value, such as text, a list or a record."""
        if type(value) in (int, float, bool):
            return value
        kind = value if isinstance(value, type) else type(value)
        if issubclass(kind, Enum | tuple) and (special := _special_methods(kind)):
            return RefusedValue(
                f"{kind.__name__} has its own `{special[0]}`; make that a plain method"
            )
        if isinstance(value, Enum | EnumType):
            enum: Any = value if isinstance(value, EnumType) else type(value)
            if not can_be_numbered(enum):
                return RefusedValue("`{name}` is a Flag, or has no members; use the bits of an int")
            return numbered(enum)[value.name] if isinstance(value, Enum) else numbered(enum)
        if isinstance(value, str):
            return ConstantText(value)
        if isinstance(value, FunctionType) and is_ours_to_compile(value):
            return self.translate(value, ())
        if is_jitted(value):  # an edit to it would go unseen
            return RefusedValue("`{name}` needs no decorator to be compiled; remove it")
        if isinstance(value, Record):
            if holds(type(value), Column):
                return RefusedValue("`{name}` holds a Column, so it must be part of the rules")
            return ConstantRecord(self.type_of(type(value), True), bytes(value))  # type: ignore[call-overload]
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return type(value)(*map(self.constant, value))
        if isinstance(value, tuple) and len(value) <= LONGEST_TUPLE:
            return tuple(map(self.constant, value))
        return (
            self._container(value)
            if isinstance(value, tuple | list | set | frozenset | dict)
            else value
        )

    def _container(self, items: Any) -> Any:
        values = list(items.values() if isinstance(items, dict) else items)
        is_mixed = {int, float} <= set(map(type, values))
        if is_mixed and any(type(n) is int and abs(n) >= EXACT for n in values):
            return RefusedValue("`{name}` mixes fractions with a whole number past 2**53")
        if hasattr(items, "__missing__") and type(items) is not Counter:
            return RefusedValue(
                "`{name}` changes when it is read; make it a dict, and use .get(key, default)"
            )
        # Each of a few numbers keeps its own type, as in `count, share = [3, 0.5]`.
        keeps_types = is_mixed and isinstance(items, list) and len(items) <= LONGEST_TUPLE
        if not keeps_types and (made := constant_container(items, self._item)):
            return made
        if not isinstance(items, list | tuple) or len(items) > MOST_ITEMS:
            return self._odd_one_in(items)
        return (tuple if isinstance(items, tuple) else mixed_list)(map(self.constant, items))

    def _item(self, value: Any) -> Any:
        return Operation(value) if is_allowed_function(value) else self.constant(value)

    def _odd_one_in(self, items: Any) -> RefusedValue:
        """The refusal of a constant, which names the first entry that is unlike the others."""
        keys = list(items)
        for column in keys, *([items.values()] if isinstance(items, dict) else []):
            own = list(map(self._item, column))
            if (place := first_odd_one(own)) is not None:
                remedy = "give all its keys one kind and all its values one, such as a named tuple"
                cause = (
                    refusal_of_constant(getattr(own[place], "__name__", "this"), own[place])
                    or f"it mixes kinds of value; {remedy}"
                )
                return RefusedValue(f"`{{name}}`, at {as_written(keys[place])}: {cause}")
        return RefusedValue("`{name}` needs keys that are numbers, text or tuples")


def _special_methods(kind: type) -> list[str]:
    """Those by which an author's enum or named tuple would change what an operator does."""
    return [
        name
        for name in own_methods(kind)
        if name.startswith("__") and name not in ("__repr__", "__str__")
    ]

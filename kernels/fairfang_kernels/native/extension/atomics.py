"""Atomic updates to rows of 64-bit numbers: the compiled forms of those in `intrinsics.py`."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from .heap import WORD
from .rows import item_pointer

ORDER = "monotonic"  # nothing else is read until every lane is done


def _cell(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pointer = item_pointer(context, builder, signature.args[0], *args[:2])
    return builder.bitcast(pointer, WORD.as_pointer())


def _update(operation: str) -> Any:
    def update(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.atomic_rmw(operation, _cell(context, builder, signature, args), args[2], ORDER)
        return context.get_dummy_value()

    return intrinsic(lambda typing, row, place, n: (types.none(row, *[types.int64] * 2), update))


add_to, raise_to = _update("add"), _update("max")


@intrinsic
def claim(typing_context: Any, row: Any, place: Any, value: Any) -> Any:
    """Put `value` at `row[place]` if that holds 0, and tell whether it then holds `value`."""

    def swap(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        found = builder.cmpxchg(_cell(context, builder, signature, args), WORD(0), args[2], ORDER)
        was_there = builder.icmp_signed("==", builder.extract_value(found, 0), args[2])
        return builder.or_(builder.extract_value(found, 1), was_there)

    return types.boolean(row, types.int64, types.int64), swap

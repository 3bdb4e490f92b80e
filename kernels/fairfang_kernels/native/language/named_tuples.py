"""Making a named tuple, and its `_replace`. Numba's own way would drop the fields' defaults."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numba import types
from numba.core.registry import cpu_target

from .calls import Site
from .emitter import Emitter, Value
from .kinds import Kind
from .operations import RefusedCode, allow


def _in_order(
    made: Any, given: Sequence[Any], keywords: Mapping[str, Any], default: Callable[[Any], Any]
) -> list[Any]:
    """A value for each field. `default` makes one from a constant."""
    named = dict(zip(made._fields, given, strict=False))
    lacking = set(made._fields) - named.keys() - keywords.keys() - made._field_defaults.keys()
    if lacking or len(given) > len(named) or keywords.keys() - (set(made._fields) - named.keys()):
        raise RefusedCode(f"{made.__name__} takes a value for each of {', '.join(made._fields)}")
    named |= keywords
    translate = Site.present.build.constant
    return [
        named[f] if f in named else default(translate(made._field_defaults[f]))
        for f in made._fields
    ]


def _new_type(kind: Any, /, *given: Any, **keywords: Any) -> Any:
    typeof = cpu_target.typing_context.resolve_value_type
    return types.BaseTuple.from_types(
        _in_order(kind.instance_class, given, keywords, typeof), kind.instance_class
    )


@allow(operator.call, takes=(Kind.NAMED_TUPLE_CLASS,), gives=_new_type, is_python=True)
def _new(out: Emitter, _: Any, kind: Value, /, *values: Value, **keywords: Value) -> Any:
    made = kind.type.instance_class
    items = _in_order(made, values, keywords, out.constant)
    own = types.BaseTuple.from_types([each.type for each in items], made)
    return out.context.make_tuple(out.builder, own, list(map(out.cast, items, own)))


def _replaced_type(old: Any, /, **changes: Any) -> Any:
    return _new_type(old, **dict(zip(old.fields, old, strict=True)) | changes)


@allow(
    "_replace",
    takes=(Kind.TUPLE,),
    gives=_replaced_type,
    is_python=True,
    when=lambda *given: len(given) == 1 and hasattr(given[0], "fields"),
)
def _replaced(out: Emitter, function: Any, old: Value, /, **changes: Value) -> Any:
    return _new(
        out, function, old, **dict(zip(old.type.fields, out.parts(old), strict=True)) | changes
    )

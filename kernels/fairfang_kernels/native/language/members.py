"""Methods and properties: those of an author's class, or else allowed operations."""

import operator
from typing import Any

from ..digest import own_methods
from ..extension.compounds import Closure
from .calls import Site
from .emitter import Emitter, Value
from .kinds import Kind, kind_of, present
from .operations import ALLOWED, Operation, emit_for_each_option, one_type

WITH_METHODS = Kind.TUPLE | Kind.MEMBER | Kind.WHOLE  # a named tuple, or an enum's member
PROPERTIES = "name", "value"  # the allowed operations that need no brackets


def _member(owner: Any, name: str) -> tuple[Any, bool]:
    """The function for a method or a property, if there is one; and whether it is a property."""
    if name in getattr(owner, "fields", ()):  # of a named tuple
        return None, False
    if function := getattr(owner, "functions", {}).get(name):
        return Closure(function), isinstance(getattr(owner.ctype, name), property)
    made = getattr(owner, "instance_class", None) if kind_of(owner) in WITH_METHODS else None
    if method := own_methods(getattr(made, "written_as", made)).get(name):
        function = Site.present.build.translate(getattr(method, "fget", method), ())
        return Closure(function), isinstance(method, property)
    is_listed = any(
        form.takes and kind_of(owner) in form.takes[0] for form in ALLOWED.get(name, ())
    )
    return Closure(Operation(name)) if is_listed else None, is_listed and name in PROPERTIES


def member_type(owner: Any, name: str) -> Any:
    """The type of a method of a value, or of a property's result; None if it has no such member."""
    owner = present(owner)
    if kind_of(owner) is Kind.EITHER:
        found = [member_type(each, name) for each in owner.inner]
        return None if None in found else one_type(found)
    function, is_property = _member(owner, name)
    if is_property:
        return Operation(operator.call).result_type([function, owner])
    return function and function.rebuilt([owner])


def emit_member(out: Emitter, owner: Value, name: str) -> Value:
    """Emit a method of a value, or a property's result."""
    own, gives = present(owner.type), member_type(owner.type, name)
    if kind_of(own) is Kind.EITHER:
        return emit_for_each_option(out, owner, gives, lambda each: emit_member(out, each, name))
    function, is_property = _member(own, name)
    value = Value(own, out.cast(owner, own))
    return (
        Operation(operator.call).emit(out, [Value(function, out.tuple_of([]).code), value])
        if is_property
        else Value(gives, out.tuple_of([value]).code)
    )


def method_type(owner: Any, name: str, *given: Any) -> Any:
    """The type of a method's result."""
    return Operation(operator.call).result_type([member_type(owner, name), *given])


def emit_method(out: Emitter, owner: Value, name: str, *values: Value) -> Value:
    """Emit a call of a method."""
    return Operation(operator.call).emit(out, [emit_member(out, owner, name), *values])

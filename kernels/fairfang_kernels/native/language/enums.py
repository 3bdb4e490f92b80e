"""Enums. Compiled code holds a member as a number: see `numbered`."""

import operator
from typing import Any

from numba import types
from numba.core.registry import cpu_target

from ..extension.heap import WORD
from .calls import Site
from .emitter import Emitter, Value
from .kinds import INTEGER, Kind
from .operations import allow, one_type

MEMBER = Kind.MEMBER | Kind.WHOLE  # the second is an IntEnum's kind


@allow(len, takes=(Kind.ENUM,), gives=types.int64)
def _count_members(out: Emitter, function: Any, enum: Value) -> Any:
    return WORD(len(enum.type.instance_class))


@allow(
    operator.call,
    takes=(Kind.ENUM, INTEGER),
    gives=lambda enum, number: enum.member_type,
    when=lambda enum, _: not hasattr(enum.instance_class, "written_as"),
)
def _member_for(out: Emitter, function: Any, enum: Value, number: Value) -> Any:
    whole = out.whole(number)
    members = enum.type.instance_class
    out.fail_if(out.all_of([out.builder.icmp_signed("!=", whole, WORD(m.value)) for m in members]))
    return whole


def _attributes(member: Any, name: str) -> dict[int, Any]:
    """Each member's name or value as a constant, by its number."""
    enum = member.instance_class
    original = getattr(enum, "written_as", enum)
    return {
        each.value: Site.present.build.constant(getattr(original[each.name], name)) for each in enum
    }


def _allow_attribute(name: str) -> None:
    def gives(member: Any) -> Any:
        typeof = cpu_target.typing_context.resolve_value_type
        return one_type(list(map(typeof, _attributes(member, name).values())))

    @allow(name, takes=(MEMBER,), gives=gives, when=lambda own: isinstance(own, types.EnumMember))
    def emit(out: Emitter, function: Any, member: Value) -> Any:
        if name == "value" and not hasattr(member.type.instance_class, "written_as"):
            return member.code
        found = out.context.get_constant_null(own := gives(member.type))
        for number, constant in _attributes(member.type, name).items():
            is_it = out.builder.icmp_signed("==", member.code, WORD(number))
            found = out.builder.select(is_it, out.cast(out.constant(constant), own), found)
        return found


_allow_attribute("name")
_allow_attribute("value")

"""Text in compiled code: a number that stands for it, which can only be stored and compared."""

import operator
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model, typeof_impl

from ...primitives.text import code


class Text(types.Type):
    """`choices` are all that it could be, where that is known."""

    def __init__(self, choices: tuple[str, ...] = ()) -> None:
        super().__init__(f"text{list(map(code, choices)) or ''}")
        self.choices = choices

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, Text) else None

    def unify(self, context: Any, other: Any) -> Any:
        return Text() if isinstance(other, Text) else None


@dataclass(frozen=True)
class Spelt:
    """What the compiler sees in place of a `str`."""

    text: str


@register_model(Text)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Text) -> None:
        super().__init__(manager, kind, ir.IntType(64))


@typeof_impl.register(Spelt)
def _type_of(value: Spelt, context: Any) -> Text:
    return Text()


@lower_constant(Text)
def _constant(context: Any, builder: Any, kind: Text, value: Spelt) -> Any:
    return ir.IntType(64)(code(value.text))


@lower_cast(Text, Text)
def _cast(context: Any, builder: Any, source: Text, target: Text, value: Any) -> Any:
    return value


@infer_global(operator.eq)
@infer_global(operator.ne)
@infer_global(bool)
class _Comparisons(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return types.boolean(*args) if all(isinstance(each, Text) for each in args) else None


@lower_builtin(operator.eq, Text, Text)
def _equal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("==", *args)


@lower_builtin(operator.ne, Text, Text)
def _unequal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", *args)


@lower_builtin(bool, Text)
def _is_not_empty(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", args[0], args[0].type(0))

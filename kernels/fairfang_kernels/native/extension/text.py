"""Text in compiled code: a number that stands for it. `language/texts.py` can look inside."""

import operator
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    register_model,
    typeof_impl,
)

from ...primitives.text import code


class TextType(types.Type):
    """Numba's type for text. `choices` are all that it could be, where that is known."""

    def __init__(self, choices: tuple[str, ...] = ()) -> None:
        super().__init__(f"text{list(map(code, choices)) or ''}")
        self.choices = choices

    def can_convert_to(self, context: Any, other: Any) -> Any:
        """Let any text pass for any other. A field checks its choices as it is written."""
        return Conversion.safe if isinstance(other, TextType) else None

    def unify(self, context: Any, other: Any) -> Any:
        """The type of a variable that holds either text: one with no known choices."""
        return TextType() if isinstance(other, TextType) else None


@dataclass(frozen=True)
class ConstantText:
    """What the compiler sees in place of a `str`."""

    text: str


@register_model(TextType)
class _TextModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: TextType) -> None:
        super().__init__(manager, kind, ir.IntType(64))


@typeof_impl.register(ConstantText)
def _type_of(value: ConstantText, context: Any) -> TextType:
    return TextType()


@lower_constant(TextType)
def _constant(context: Any, builder: Any, kind: TextType, value: ConstantText) -> Any:
    return ir.IntType(64)(code(value.text))


@lower_cast(TextType, TextType)
def _cast(context: Any, builder: Any, source: TextType, target: TextType, value: Any) -> Any:
    return value


@infer_global(operator.eq)
@infer_global(operator.ne)
@infer_global(bool)
class _TextComparisons(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        """The signature of `==`, `!=` or `bool` on text."""
        return types.boolean(*args) if all(isinstance(each, TextType) for each in args) else None


@lower_builtin(operator.eq, TextType, TextType)
def _equal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("==", *args)


@lower_builtin(operator.ne, TextType, TextType)
def _unequal(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", *args)


@lower_builtin(bool, TextType)
def _is_not_empty(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", args[0], args[0].type(0))


@intrinsic
def text_of(typing_context: Any, number: Any) -> Any:
    """The compiled `text_of`: the same bits, as text."""
    return TextType()(types.int64), lambda context, builder, signature, args: args[0]

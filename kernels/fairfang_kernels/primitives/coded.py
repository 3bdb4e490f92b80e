"""Fields that hold a number which stands for something else, such as an enum's member or None."""

import ctypes
import operator
from enum import Enum, Flag
from functools import cache
from typing import Any, ClassVar, Self


class CodedField(ctypes.c_int64):
    """The base of such a field's ctype. All zero, it holds the value that a field starts with."""

    @classmethod
    def of(cls, value: Any) -> Self:
        """A value as this field stores it."""
        raise NotImplementedError

    def decoded(self) -> Any:
        """The value that it holds."""
        raise NotImplementedError


class EnumField(CodedField):
    """The ctype of a field that holds a member of one enum, and starts at the first."""

    enum: ClassVar[type[Enum]]

    @classmethod
    def zero(cls) -> int:
        """The first member's number. Each member's is stored XOR-ed with this."""
        return int(next(iter(numbered(cls.enum))).value)

    @classmethod
    def of(cls, value: Any) -> Self:
        """A member as this field stores it. An `IntEnum`'s number will do as well."""
        takes_numbers = issubclass(cls.enum, int) and isinstance(value, int)
        if not isinstance(value, cls.enum) and not takes_numbers:
            raise TypeError(f"a {cls.enum.__name__} is needed here, not {value!r}")
        try:
            return cls(numbered(cls.enum)[cls.enum(value).name].value ^ cls.zero())
        except ValueError as error:
            raise ValueError(str(error)) from None  # so that the author's line is blamed

    def decoded(self) -> Any:
        """The member that it holds."""
        return self.enum[numbered(self.enum)(self.value ^ self.zero()).name]


class OptionalField(CodedField):
    """The ctype of a field that may hold None, and starts so.

    None is stored as 0. To make room, each other value that is not negative is stored one higher.
    """

    inner: ClassVar[Any]  # the ctype that holds its other values: c_int64, or a CodedField

    @classmethod
    def of(cls, value: Any) -> Self:
        """A value, or None, as this field stores it."""
        if value is None:
            return cls(0)
        is_coded = issubclass(cls.inner, CodedField)
        word = cls.inner.of(value).value if is_coded else operator.index(value)
        if not -(2**63) <= word < 2**63 - 1:
            raise OverflowError(f"{value} does not fit a field that may be None")
        return cls(word + (word >= 0))

    def decoded(self) -> Any:
        """The value that it holds, or None."""
        if not self.value:
            return None
        word = self.value - (self.value > 0)
        return self.inner(word).decoded() if issubclass(self.inner, CodedField) else word


@cache
def member_of(enum: type[Enum]) -> type[EnumField]:
    """The ctype of a field that holds a member of this enum."""
    if not can_be_numbered(enum):
        raise TypeError(f"{enum.__name__} is a Flag, or has no members; use an int")
    return type("EnumField", (EnumField,), {"enum": enum})


def can_be_numbered(enum: type[Enum]) -> bool:
    """Whether compiled code can hold an enum's members. It must have some, and none may combine."""
    return not issubclass(enum, Flag) and bool(list(enum)) and (issubclass(enum, int) or all(enum))


@cache
def numbered(enum: type[Enum]) -> Any:
    """An enum itself if its values are ints, or else a twin that has it as `written_as`."""
    if all(type(each.value) is int for each in enum):
        return enum
    places = {name: list(enum).index(member) for name, member in enum.__members__.items()}
    twin: Any = Enum(enum.__name__, places)  # type: ignore[misc]
    setattr(twin, "written_as", enum)  # noqa: B010 (mypy takes it for a member)
    return twin


@cache
def or_none(inner: Any) -> type[OptionalField]:
    """The ctype of a field that holds what `inner` does, or None."""
    if inner is not ctypes.c_int64 and not issubclass(inner, CodedField):
        raise TypeError("only an int, text or an enum may be None")
    return type("OptionalField", (OptionalField,), {"inner": inner})

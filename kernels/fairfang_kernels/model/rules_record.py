"""A game's settings as its kernels read them: a record with a field for each."""

import inspect
from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from ..parts.board import Board, Squares
from ..parts.die import Die, SymbolFaces
from ..primitives.lookup import Lookup
from ..primitives.records import PLAIN, Column, R, Record, ctype_of, fields, record_class
from ..support.faults import Fault
from ..support.inputs import InputError, entries, errors_in


def rules_of(settings: BaseModel, players: int = 0) -> Record:
    """The default `prepare`: a record with a field for each setting."""
    made: Record = _value(settings, _record_class(type(settings)))
    return made


def from_settings(kind: type[R], settings: BaseModel | dict[str, Any], **own: Any) -> R:
    """For a `prepare`: a record of the class `kind`, filled from the settings.

    Each field takes the setting of its name, unless it is given here, as in `from_settings(Tables,
    settings, goal=40)`. Settings with no field are left out. A list fills a Column, and a Die fills
    DieFaces.
    """
    values, made = entries(settings) | own, kind()
    for name in fields(kind).keys() - values.keys() | own.keys() - fields(kind).keys():
        raise TypeError(f"`{name}` needs both a field in {kind.__name__} and a value")
    for name, held in fields(kind).items():
        try:
            with errors_in(name):
                setattr(made, name, _value(values[name], held))
        except OverflowError:
            raise InputError(f"{name}: is too large for a whole number of 64 bits") from None
    return made


@cache
def _record_class(form: type[BaseModel]) -> Any:
    hints = {
        key: _field_hint(form, key, f.annotation, f.default) for key, f in form.model_fields.items()
    }
    own = {name: each for name, each in vars(form).items() if _is_a_method(name, each)}
    return record_class(form.__name__, hints, **own)


@cache
def _board_class(kind: Any) -> Any:
    hints = {key: _field_hint(kind, key, each) for key, each in kind.own_keys().items()}
    return record_class(kind.__name__, hints, Squares) if hints else Squares


def _field_hint(owner: type, name: str, annotation: Any, default: Any = None) -> Any:
    try:
        return _hint(annotation, default)
    except TypeError:
        raise Fault(
            f"{owner.__name__}.{name}: compiled rules cannot read this kind of value. Use int, "
            "float, bool, str, a Literal, an enum, list[...], dict[..., ...], Die, Cards[...] or "
            "Board"
        ) from None


def _is_a_method(name: str, member: object) -> bool:
    is_code = inspect.isfunction(member) or isinstance(member, property)
    return is_code and not name.startswith(("_", "model_"))


def _hint(annotation: Any, default: Any = None) -> Any:
    """The field's type for a setting. It ignores the value, so that no new one needs compiling.

    Only a die's `default` counts: if that has symbols, so must every value.
    """
    inside = list(default.values()) if isinstance(default, Mapping) else default
    first = inside[0] if isinstance(inside, list | tuple) and inside else None
    kind, brackets = get_origin(annotation) or annotation, get_args(annotation)
    if kind is Annotated:
        return _hint(brackets[0], default)
    if kind is Literal and len(kinds := set(map(type, brackets))) == 1:
        return annotation if kinds == {str} else _hint(*kinds)
    if kind in PLAIN or (isinstance(kind, type) and issubclass(kind, Enum)):
        return kind
    if kind in (Union, UnionType) and len(brackets) == 2 and NoneType in brackets:
        ctype_of(hint := _hint(brackets[brackets[0] is NoneType]) | None)  # which may refuse it
        return hint
    if (kind is list and brackets) or (kind is tuple and len(set(brackets) - {...}) == 1):
        return GenericAlias(Column, _hint(brackets[0], first))
    if kind is dict and brackets:
        return GenericAlias(Lookup, (_hint(brackets[0]), _hint(brackets[1], first)))
    if Board in getattr(kind, "__mro__", ()):
        return _board_class(kind)
    if kind is Die and isinstance(first, str):
        return SymbolFaces
    if hasattr(kind, "in_kernels"):  # a Die, say
        return _hint(kind.in_kernels(*brackets))
    if isinstance(kind, type) and issubclass(kind, Record):
        return kind
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return _record_class(kind)
    raise TypeError(annotation)


def _value(value: Any, kind: Any) -> Any:
    if isinstance(value, Board) and kind is not Squares:
        usual = {name: getattr(value.for_kernels(), name) for name in fields(Squares)}
        return from_settings(kind, {key: getattr(value, key) for key in value.own_keys()}, **usual)
    if isinstance(value, Die) and value.has_symbols != (kind is SymbolFaces):
        wanted = (
            "numbers, unless the game declares it as Die[str]" if value.has_symbols else "symbols"
        )
        raise InputError(f"the rules cannot roll {value}: this die's faces are {wanted}")
    if hasattr(type(value), "for_kernels"):
        return _value(value.for_kernels(), kind)
    if isinstance(value, BaseModel):
        return from_settings(kind, value)
    if isinstance(value, Mapping):
        item = fields(kind)["_values"]._type_
        return kind.of({key: _value(each, item) for key, each in value.items()})
    if isinstance(value, list | tuple):
        return kind.of([_value(each, kind._type_) for each in value])
    if type(value) is int and not -(2**63) <= value < 2**63:
        raise OverflowError
    return value

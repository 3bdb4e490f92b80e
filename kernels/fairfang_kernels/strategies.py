"""Strategies by name, as in "hold(at=20)".

A strategy is a kernel `(rules, state, moves, dice) -> move`. Any further arguments are its
parameters: numbers with defaults, bounded by `Annotated[float, Field(ge=0)]` if need be.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from pydantic import create_model

from .inputs import Form, InputError, fill, shown, typed_value, unknown, within

MAX_PARAMETERS = 8

Strategy = Callable[..., int]


@dataclass(frozen=True)
class Choice:
    """One of a game's strategies, with a value for each of its parameters."""

    index: int
    values: tuple[float, ...]
    label: str


@cache
def parameters(strategy: Strategy) -> type[Form]:
    hints: dict[str, Any] = {}
    for each in list(inspect.signature(strategy, eval_str=True).parameters.values())[4:]:
        hint = type(each.default) if each.annotation is each.empty else each.annotation
        if (get_args(hint)[0] if get_origin(hint) is Annotated else hint) not in (int, float, bool):
            raise TypeError(
                f"{strategy.__name__}: `{each.name}` should be a number, or True or False"
            )
        hints[each.name] = hint, each.default
    if len(hints) > MAX_PARAMETERS:
        raise TypeError(
            f"{strategy.__name__} has more parameters than the limit of {MAX_PARAMETERS}"
        )
    return create_model(strategy.__name__, __base__=Form, **hints)


def choose_strategy(text: str, strategies: Sequence[Strategy]) -> Choice:
    match = re.fullmatch(r"(\w+)\s*(?:\((.*)\))?", text.strip())
    if not match:
        forms = '"name", "name(setting=1)" or, by seat, ["name", "other"]'
        raise InputError(f"{shown(text)} is not a strategy; write {forms}")
    names = [strategy.__name__ for strategy in strategies]
    if match[1] not in names:
        raise unknown("strategy", match[1], names)
    index = names.index(match[1])
    form = parameters(strategies[index])
    with within(match[1]):
        values = dict(fill(form, _arguments(match[2] or "", form), what="parameter"))
    label = ", ".join(f"{name}={value:.15g}" for name, value in values.items())
    return Choice(index, tuple(values.values()), f"{match[1]}({label})" if label else match[1])


def _arguments(text: str, form: type[Form]) -> dict[str, Any]:
    given = {}
    for part in filter(str.strip, text.split(",")):
        if not form.model_fields:
            raise InputError("takes no parameters")
        name, equals, value = part.partition("=")
        if not equals:
            raise InputError(f"name each value, as in {next(iter(form.model_fields))}=2")
        if name.strip() in given:
            raise InputError(f"{name.strip()} is given twice")
        given[name.strip()] = typed_value(value)
    return given

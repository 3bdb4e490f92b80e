"""Strategies by name, as in "hold(at=20)" or "search(iterations=200, rollout=hold)".

A strategy is a kernel `(rules, state, moves, dice) -> move`. Any further arguments are its
parameters: numbers with defaults, bounded by `Annotated[float, Field(ge=0)]` if need be.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import Annotated, Any, get_args, get_origin

from pydantic import Field, create_model

from ..support.inputs import Form, InputError, fill, shown, toml, typed_value, unknown, within

MAX_PARAMETERS = 12
MAX_TEXT = 1000  # characters
LONG_NAMES = 25  # characters, in all of a strategy's parameters
MAX_ITERATIONS = 1_000_000
RANDOM, MISTAKES, ROLLOUT = "random", "mistakes", "rollout"
AGENT = -1  # as a strategy's index

Strategy = Callable[..., int]


class Flat(Form):
    """Tries each move in games that it imagines to their end, and picks the one that wins most."""

    iterations: int = Field(default=1000, ge=1, le=MAX_ITERATIONS)
    rollout: str = RANDOM


class Search(Flat):
    """The same, with a tree in which every seat learns its later moves too."""

    exploration: float = Field(default=0.5, ge=0, le=100)


AGENTS = {"flat": Flat, "search": Search}


@dataclass(frozen=True)
class StrategyChoice:
    """A strategy or an agent, with a value for each of its parameters."""

    name: str
    index: int  # among the game's strategies, or AGENT
    values: Mapping[str, float]
    mistakes: float
    rollout: "StrategyChoice | None"  # an agent's
    label: str


def strategy_name(label: str) -> str:
    """A strategy's name without its parameters: "hold" for "hold(at=20)"."""
    return label.partition("(")[0].strip()


def is_agent(label: str) -> bool:
    """Whether a strategy's name or label is that of `search` or `flat`."""
    return strategy_name(label) in AGENTS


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
    if MISTAKES in hints:
        raise TypeError(f"{strategy.__name__}: every strategy has `{MISTAKES}`; take another name")
    if len(hints) > MAX_PARAMETERS:
        raise TypeError(
            f"{strategy.__name__} has more parameters than the limit of {MAX_PARAMETERS}"
        )
    return create_model(strategy.__name__, __base__=Form, **hints)


def preset(strategy: Strategy, name: str, about: str = "", **values: float) -> Strategy:
    """The same strategy under another name, with other defaults."""
    given: Any = strategy
    usual = {key: field.default for key, field in parameters(strategy).model_fields.items()}
    for key in values.keys() - usual.keys():
        raise TypeError(f"{name}: {unknown('parameter', key, usual)}")
    code, defaults = given.__code__, usual | values
    in_order = tuple(defaults.values())[: code.co_argcount - 4]
    made = FunctionType(code, given.__globals__, name, in_order, given.__closure__)
    made.__kwdefaults__ = {key: defaults[key] for key in given.__kwdefaults__ or ()} or None
    made.__qualname__, made.__doc__, made.__annotations__ = name, about, given.__annotations__
    vars(made).update(vars(given), preset_of=getattr(given, "preset_of", given))
    return made


@cache
def _fallible(form: type[Form]) -> type[Form]:
    rate = Field(0.0, ge=0, le=1)
    return create_model(form.__name__, __base__=form, mistakes=(float, rate))


def choose_strategy(
    text: str, strategies: Sequence[Strategy], changes: Mapping[str, Any] | None = None
) -> StrategyChoice:
    """`changes` go over the values in the text."""
    match = re.fullmatch(r"(\w+)\s*(?:\((.*)\))?", text.strip())
    if not match or len(text) > MAX_TEXT:
        forms = '"name", "name(setting=1)" or, by seat, ["name", "other"]'
        raise InputError(f"{shown(text)} is not a strategy; write {forms}")
    name, names = match[1], [strategy.__name__ for strategy in strategies]
    if name not in (*names, *AGENTS):
        raise unknown("strategy", name, [*names, *AGENTS])
    index = names.index(name) if name in names else AGENT
    form = _fallible(AGENTS.get(name) or parameters(strategies[index]))
    with within(name):
        given = {**_arguments(match[2] or "", form), **(changes or {})}
        values = dict(fill(form, given, what="parameter"))
        mistakes = values.pop(MISTAKES)
        rollout = _rollout(values.pop(ROLLOUT), strategies) if index == AGENT else None
    # Of parameters that are not the game's own, or take much room, it gives only those changed.
    said = {key: toml(v) if isinstance(v, bool) else f"{v:.15g}" for key, v in values.items()}
    is_long = not rollout and sum(map(len, values)) > LONG_NAMES
    for key in [key for key in values if is_long or (rollout and key == "exploration")]:
        if values[key] == form.model_fields[key].default:
            del said[key]
    said |= {ROLLOUT: rollout.label} if rollout and rollout.label != RANDOM else {}
    said |= {MISTAKES: f"{mistakes:.15g}"} if mistakes else {}
    listed = ", ".join(f"{key}={value}" for key, value in said.items())
    return StrategyChoice(
        name, index, values, mistakes, rollout, f"{name}({listed})" if said else name
    )


def _rollout(text: str, strategies: Sequence[Strategy]) -> StrategyChoice:
    with within(ROLLOUT):
        if is_agent(text):
            raise InputError("should be one of the game's own strategies, or random")
        return choose_strategy(text, strategies)


def _arguments(text: str, form: type[Form]) -> dict[str, Any]:
    given, text = {}, re.sub(r"(?<=\d),(?=\d{3}\b)", "_", text)  # as in 1,000
    for part in filter(str.strip, re.split(r",(?![^()]*\))", text)):  # not within a rollout's
        name, equals, value = map(str.strip, part.partition("="))
        if not equals:
            raise InputError(f"name each value, as in {next(iter(form.model_fields))}={name[:40]}")
        if name in given:
            raise InputError(f"{name} is given twice")
        given[name] = typed_value(value)
    return given

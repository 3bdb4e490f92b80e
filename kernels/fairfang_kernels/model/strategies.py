"""Strategies by name, as in "hold(at=20)" or "search(iterations=200, rollout=hold)".

A strategy is a kernel `(rules, state, moves, dice) -> move`. Any further arguments are its
parameters: numbers or text with defaults, bounded by `Annotated[float, Field(ge=0)]` if need be.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import Field, create_model

from ..support.inputs import (
    Form,
    InputError,
    as_written,
    entries,
    errors_in,
    fill,
    toml,
    typed_value,
    unknown_name,
)

MAX_PARAMETERS = 12
MAX_TEXT = 1000  # characters, in a strategy as it is written
LONG_NAMES = 25  # characters in all its parameters' names, past which a label omits defaults
MAX_ITERATIONS = 1_000_000
RANDOM, MISTAKES, ROLLOUT = "random", "mistakes", "rollout"
MAX_EFFORT = 1000
LEARNED = "learned"
NOTHING = "-"  # for `without`, so that it practises just as much and gives nothing up
AGENT, LEARNER = -1, -2  # the `index` of a StrategyChoice that is an agent, or is `learned`
STRATEGY_ARGUMENTS = "rules, state, moves, dice"
# Text in quotes, as a parameter's whole value. It may hold commas and brackets.
QUOTED = r"""(?:(?<==)|^)\s*(?:"(?:[^"\\]|\\.)*"|'[^']*')"""

Strategy = Callable[..., int]


class Flat(Form):
    """Tries each move in games that it imagines to their end, and picks the one that wins most."""

    iterations: int = Field(default=1000, ge=1, le=MAX_ITERATIONS)
    rollout: str = RANDOM


class Search(Flat):
    """The same, with a tree in which every seat learns its later moves too."""

    exploration: float = Field(default=0.5, ge=0, le=100)


class Learned(Form):
    """Teaches itself the game by playing it, and then plays thousands of games a second."""

    effort: float = Field(default=1, gt=0, le=MAX_EFFORT)
    without: str = ""  # a named card or action that it never chooses; or several, joined by "+"
    adapts: bool = True  # whether it then practises without those, against `learned`
    but_once: bool = False  # whether it takes one at its first chance in a game, to show the cost


AGENTS = {"flat": Flat, "search": Search}


@dataclass(frozen=True)
class StrategyChoice:
    """A strategy or an agent, with a value for each of its parameters."""

    name: str
    index: int  # among the game's strategies; or AGENT or LEARNER
    values: Mapping[str, Any]
    mistakes: float  # the share of its choices that it makes at random
    rollout: "StrategyChoice | None"  # what an agent plays in the games that it imagines
    label: str  # as reports write it, such as "hold(at=20)"


def strategy_name(label: str) -> str:
    """A strategy's name without its parameters: "hold" for "hold(at=20)"."""
    return label.partition("(")[0].strip()


def is_agent(label: str) -> bool:
    """Whether a strategy's name or label is that of `search` or `flat`."""
    return strategy_name(label) in AGENTS


@cache
def parameters(strategy: Strategy) -> type[Form]:
    """The form that checks a strategy's parameters: its arguments after the usual four."""
    hints: dict[str, Any] = {}
    for extra in list(inspect.signature(strategy, eval_str=True).parameters.values())[4:]:
        hint = type(extra.default) if extra.annotation is extra.empty else extra.annotation
        if plain_type(hint) not in (int, float, bool, str):
            raise TypeError(
                f"{strategy.__name__}: `{extra.name}` should be a number, text, or True or False"
            )
        hints[extra.name] = hint, extra.default
    if MISTAKES in hints:
        raise TypeError(f"{strategy.__name__}: every strategy has `{MISTAKES}`; take another name")
    if len(hints) > MAX_PARAMETERS:
        raise TypeError(
            f"{strategy.__name__} has more parameters than the limit of {MAX_PARAMETERS}"
        )
    return create_model(strategy.__name__, __base__=Form, **hints)


def plain_type(hint: Any) -> Any:
    """The type of a parameter with this annotation, without any bounds or choices."""
    if get_origin(hint) is Literal:
        return type(get_args(hint)[0])
    return plain_type(get_args(hint)[0]) if get_origin(hint) is Annotated else hint


def parameter_types(strategy: Strategy) -> dict[str, type]:
    """The plain type of each of a strategy's parameters."""
    return {
        name: plain_type(own.annotation) for name, own in parameters(strategy).model_fields.items()
    }


def preset(strategy: Strategy, name: str, about: str = "", **values: float | str) -> Strategy:
    """Make a strategy that differs from another only in its name and its defaults.

        bold = preset(hold, "bold", "Holds late.", at=30)

    `name` is what scenarios and reports call it, and `about` describes it in `fairfang games`.
    `values` are new defaults for any of the strategy's parameters. List the result under a Game's
    `strategies`; in a strategy file, assign it to a variable of the same name.
    """
    original: Any = strategy
    usual = {key: field.default for key, field in parameters(strategy).model_fields.items()}
    for key in values.keys() - usual.keys():
        raise TypeError(f"{name}: {unknown_name('parameter', key, usual)}")
    code = original.__code__
    defaults = usual | values
    positional = tuple(defaults.values())[: code.co_argcount - 4]
    twin = FunctionType(code, original.__globals__, name, positional, original.__closure__)
    twin.__kwdefaults__ = {key: defaults[key] for key in original.__kwdefaults__ or ()} or None
    twin.__qualname__ = name
    twin.__doc__ = about
    twin.__annotations__ = original.__annotations__
    vars(twin).update(vars(original), preset_of=getattr(original, "preset_of", original))
    return twin


@cache
def _with_mistakes(form: type[Form]) -> type[Form]:
    """A strategy's form with one more parameter, `mistakes`, which every strategy takes."""
    rate = Field(0.0, ge=0, le=1)
    return create_model(form.__name__, __base__=form, mistakes=(float, rate))


def choose_strategy(
    text: str, strategies: Sequence[Strategy], changes: Mapping[str, Any] | None = None
) -> StrategyChoice:
    """Read text such as "hold(at=20)" as one of these strategies, or as an agent.

    `changes` override the values in the text. Anything wrong raises an InputError.
    """
    match = re.fullmatch(r"(\w+)\s*(?:\((.*)\))?", text.strip())
    if not match or len(text) > MAX_TEXT:
        ways = '"name", "name(setting=1)" or, by seat, ["name", "other"]'
        raise InputError(f"{as_written(text)} is not a strategy; write {ways}")
    name = match[1]
    names = [strategy.__name__ for strategy in strategies]
    forms: dict[str, type[Form]] = {**AGENTS, LEARNED: Learned}
    if name in names:  # so a game may have a `learned` of its own
        index = names.index(name)
        form = _with_mistakes(parameters(strategies[index]))
    elif name in forms:
        index, form = AGENT if name in AGENTS else LEARNER, _with_mistakes(forms[name])
    else:
        raise unknown_name("strategy", name, [*dict.fromkeys([*names, *forms])])
    with errors_in(name):
        given = {**_arguments(match[2] or "", form), **(changes or {})}
        values = entries(fill(form, given, what="parameter"))
        mistakes = values.pop(MISTAKES)
        rollout = _rollout(values.pop(ROLLOUT), strategies) if index == AGENT else None
    label = _label(name, form, values, mistakes, rollout)
    return StrategyChoice(name, index, values, mistakes, rollout, label)


def _label(
    name: str,
    form: type[Form],
    values: Mapping[str, Any],
    mistakes: float,
    rollout: StrategyChoice | None,
) -> str:
    """A strategy as reports write it, such as "hold(at=20)".

    Parameters that are not the game's own, or that take much room, appear only if changed.
    """
    is_long = not rollout and sum(map(len, values)) > LONG_NAMES
    written = {}
    for key, value in values.items():
        only_if_changed = is_long or issubclass(form, Learned) or (rollout and key == "exploration")
        if not only_if_changed or value != form.model_fields[key].default:
            written[key] = toml(value) if isinstance(value, bool | str) else f"{value:.15g}"
    if rollout and rollout.label != RANDOM:
        written[ROLLOUT] = rollout.label
    if mistakes:
        written[MISTAKES] = f"{mistakes:.15g}"
    listed = ", ".join(f"{key}={text}" for key, text in written.items())
    return f"{name}({listed})" if written else name


def _rollout(text: str, strategies: Sequence[Strategy]) -> StrategyChoice:
    with errors_in(ROLLOUT):
        if is_agent(text):
            raise InputError("should be one of the game's own strategies, random or learned")
        return choose_strategy(text, strategies)


def _arguments(text: str, form: type[Form]) -> dict[str, Any]:
    """The values between a strategy's brackets, by name: {"at": 20} for "at=20"."""
    given = {}
    text = re.sub(
        rf"({QUOTED})|(?<=\d),(?=\d{{3}}\b)", lambda found: found[1] or "_", text
    )  # as in 1,000
    for part in filter(str.strip, re.findall(rf"(?:{QUOTED}|\((?:{QUOTED}|[^()])*\)|[^,])+", text)):
        name, equals, value = map(str.strip, part.partition("="))
        if not equals:
            raise InputError(f"name each value, as in {next(iter(form.model_fields))}={name[:40]}")
        if name in given:
            raise InputError(f"{name} is given twice")
        own = form.model_fields.get(name)
        is_bare_text = own and plain_type(own.annotation) is str and not re.fullmatch(QUOTED, value)
        given[name] = value if is_bare_text else typed_value(value)
    return given

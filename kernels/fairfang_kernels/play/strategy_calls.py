"""Calling a game's own strategies by number, for a seat or as advice to a learner."""

import struct
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Annotated, Any

from ..model.game import Game
from ..model.strategies import MAX_PARAMETERS, Strategy, parameter_types
from ..primitives.records import Array, Record
from ..primitives.text import code, text_of
from ..primitives.words import word_at
from .codegen import switch


class StrategyCall(Record):
    """A strategy with the values of its parameters, as kernels read it."""

    strategy: int  # its index among the game's; or AGENT or LEARNER
    values: Annotated[Array[float], MAX_PARAMETERS]  # in order; a text is the bits of its code


def as_values(values: Sequence[float | str]) -> list[float]:
    """A strategy's parameters as a `StrategyCall` holds them."""
    return [
        struct.unpack("d", struct.pack("q", code(v)))[0] if isinstance(v, str) else v
        for v in values
    ]


def strategy_switch(
    game: Game,
    header: str,
    call: str,
    dice: str,
    indices: Collection[int] = (),
    others: Mapping[int, str] = {},
    **names: Any,
) -> Any:
    """A function with this header, which gives the move of the strategy that a record names.

    `call` and `dice` are its expressions for that `StrategyCall` and for the dice. Any `indices`
    leave the other strategies out. `others` are further cases, whose globals are the `names`.
    """
    kept = {n: own for n, own in enumerate(game.strategies) if n in indices or not indices}
    cases = {
        n: f"strategy_{n}(rules, state, moves, {dice}, {_values(kept[n], call)})" for n in kept
    }
    names |= {f"strategy_{n}": own for n, own in kept.items()} | {
        "text_of": text_of,
        "word_at": word_at,
    }
    return switch(header, {**cases, **others}, on=f"{call}.strategy", **names)


def _values(strategy: Strategy, call: str) -> str:
    """The arguments that give a strategy its parameters, each as its own type."""
    return ", ".join(
        f"{name}=text_of(word_at({call}.values, {place}))"
        if kind is str
        else f"{name}={kind.__name__}({call}.values[{place}])"
        for place, (name, kind) in enumerate(parameter_types(strategy).items())
    )


def role_finder(roles: Sequence[str]) -> Callable[[Any, int], int]:
    """A function `(state, seat)` that gives the index of a seat's role; 0 if there are none."""
    names, has_roles = (*roles, ""), bool(roles)

    def role_of(state: Any, seat: int) -> int:
        if not has_roles:
            return 0
        for place, name in enumerate(names):
            if name != "" and state.role[seat] == name:
                return place
        raise ValueError(
            f'state.role[{seat}] is "{state.role[seat]}"; give each seat one of the game\'s roles'
        )

    return role_of

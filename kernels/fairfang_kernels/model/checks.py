"""For a game that checks its own settings, so that its errors read like all the others."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from pydantic import PlainValidator

from ..support import inputs
from ..support.inputs import InputError
from .settings import Settings


def number_or(word: str, least: int, most: int) -> Any:
    """Let a setting be a whole number from `least` to `most`, or else one word.

        cards: Annotated[int | str, number_or("all", 1, 9)] = rule("all", "Cards dealt.")

    The rules cannot read a value of two types, so the game's `prepare` must make it a number.
    """

    def read(value: Any) -> Any:
        if value != word and not (type(value) is int and least <= value <= most):
            raise InputError(
                f'should be "{word}", or from {least} to {most}, not {as_written(value)}'
            )
        return value

    return PlainValidator(read)


def values_by_seat(settings: Settings, name: str, players: int) -> list[Any]:
    """The first `players` items of the setting called `name`, which lists one for each seat.

    It is for `prepare`, and raises InputError if the list is too short.
    """
    values: list[Any] = getattr(settings, name)
    if len(values) < players:
        raise InputError(
            f"{name}: lists {len(values)} seats, too few for {players} players; list one for each"
        )
    return values[:players]


def errors_in(place: object) -> AbstractContextManager[None]:
    """Put a key's or a file's name ahead of any InputError that arises in a `with` block.

    Under `with errors_in("red_die"):`, the message "has no faces" becomes "red_die: has no faces".
    """
    return inputs.within(place)


def as_written(value: object) -> str:
    """A value as a scenario would spell it, cut to 72 characters, to quote in a message.

    Text gets its quotes, and True becomes true.
    """
    return inputs.shown(value)


def did_you_mean(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about a wrong name: the closest of the `known`, or else a list of them.

    It gives 'did you mean "glove"?', or 'choose from glove, speed'.
    """
    return inputs.suggestion(wrong, known)


def unknown_name(what: str, wrong: str, known: Iterable[str]) -> InputError:
    """The InputError to raise for a name that is not among the `known`. `what` is their noun.

    `raise unknown_name("spell", "glov", SPELLS)` says 'unknown spell "glov"; did you mean "glove"?'
    """
    return inputs.unknown(what, wrong, known)

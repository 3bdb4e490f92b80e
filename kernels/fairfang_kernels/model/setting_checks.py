"""For a game that checks its own settings, so that its errors read like all the others."""

from typing import Any

from pydantic import PlainValidator

from ..support.inputs import InputError, as_written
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

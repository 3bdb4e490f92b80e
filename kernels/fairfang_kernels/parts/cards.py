"""A card list from a CSV file, as a setting."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from pydantic import Field

from ..support.inputs import (
    Form,
    InputError,
    as_written,
    entries,
    errors_in,
    fill,
    locate,
    toml,
    unknown_name,
    written_as,
)
from .spreadsheet import read_sheet

MAX_CARDS = 10_000  # kinds; a Pile holds each one's number in 16 bits


class Card(Form):
    """One row of a card list. Build a class on it, with a field for each further column.

        class Action(Card):
            kind: Literal["strike", "heal"]
            power: int = 1

    It brings `name` and `copies`. A column with a default may be blank or missing.
    """

    name: str = Field(min_length=1)
    copies: int = Field(1, ge=0, le=10_000)


C = TypeVar("C", bound=Card)


class Cards(Generic[C]):
    """A setting that is read from a CSV file, with a row for each kind of card.

        cards: Cards[Action] = rule("cards.csv", "The deck.")

    `Action` is a class built on Card. Cards are numbered by row from 0, so the rules read
    `rules.cards[card].power`, and `deck.fill(rules.cards)` adds every copy to a Deck. A scenario
    may change one value, as in `cards.Jab.power = 3`.
    """

    def __init__(self, source: str, cards: Iterable[C], notices: Iterable[str] = ()) -> None:
        self.source = source  # as the scenario names it, with any changes
        self.cards, self.notices = tuple(cards), tuple(notices)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cards) and self.cards == other.cards

    def __repr__(self) -> str:
        return repr(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, card: int) -> C:
        return self.cards[card]

    def __iter__(self) -> Iterator[C]:
        return iter(self.cards)

    @classmethod
    def read(cls, kind: Any, value: Any, folder: Path = Path()) -> "Cards[C]":
        """The list in the file that a setting names, found from `folder`. Each row is a `kind`."""
        if isinstance(value, Cards):
            return value
        if not isinstance(value, str | Path):
            raise InputError(f"should be a CSV file's name, not {as_written(value)}")
        path, lines = locate(str(value), folder), dict[str, int]()
        with errors_in(path):
            rows, unread = read_sheet(path, kind, MAX_CARDS)
            for line, card in rows.items():
                if (first := lines.setdefault(card.name.casefold(), line)) != line:
                    raise InputError(
                        f"row {line}: {as_written(card.name)} is on row {first} too; give it one "
                        "row, with a number under copies"
                    )
        notice = f"These columns of {value} are not read: {', '.join(unread)}."
        return cls(str(value), rows.values(), [notice] if unread else [])

    def with_changes(self, changes: Mapping[str, Any]) -> "Cards[C]":
        """A list with some values changed, by card and column, as in {"Fireball.cost": 3}."""
        cards, told = {card.name: card for card in self.cards}, []
        for dotted, value in changes.items():
            for key, own in value.items() if isinstance(value, Mapping) else [("", value)]:
                path = f"{dotted}.{key}".rstrip(".")
                name, _, column = path.rpartition(".")
                if path in cards or not name:
                    raise InputError(f"{path}: name a card and a column, as in {self._example()}")
                if name not in cards:
                    raise unknown_name("card", name, cards)
                with errors_in(name):
                    values = entries(cards[name]) | {column: own}
                    cards[name] = fill(type(cards[name]), values, what="column")
                told.append(f"{path} = {toml(own)}")
        source = f"{self.source} ({', '.join(told)})"
        return Cards(source, cards.values(), self.notices)

    def _example(self) -> str:
        return f"{toml(self.cards[0].name)}.copies = 2"

    @classmethod
    def __get_pydantic_core_schema__(cls, annotation: Any, *details: Any) -> Any:
        (kind,) = get_args(annotation) or [Card]
        if not isinstance(kind, type) or not issubclass(kind, Card):
            raise TypeError("Cards[...] takes a class that is built on Card")
        return written_as(lambda value, folder: cls.read(kind, value, folder), lambda c: c.source)

    @classmethod
    def in_kernels(cls, kind: Any = Card) -> Any:
        """The type that the rules read it as."""
        return list[kind]

    def for_kernels(self) -> tuple[C, ...]:
        """The cards, to be turned into what the rules read."""
        return self.cards

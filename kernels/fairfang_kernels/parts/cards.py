"""A card list from a CSV file, as a setting."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from pydantic import Field

from ..support.inputs import (
    Form,
    InputError,
    fill,
    locate,
    shown,
    toml,
    unknown,
    within,
    written_as,
)
from .spreadsheet import read_sheet

MAX_CARDS = 10_000  # kinds; a Pile holds each one's number in 16 bits


class Card(Form):
    """One row of a card list. Subclass it, with a field for each further column."""

    name: str = Field(min_length=1)
    copies: int = Field(1, ge=0, le=10_000)


C = TypeVar("C", bound=Card)


class Cards(Generic[C]):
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
        if isinstance(value, Cards):
            return value
        if not isinstance(value, str | Path):
            raise InputError(f"should be a CSV file's name, not {shown(value)}")
        path, lines = locate(str(value), folder), dict[str, int]()
        with within(path):
            rows, unread = read_sheet(path, kind, MAX_CARDS)
            for line, card in rows.items():
                if (first := lines.setdefault(card.name.casefold(), line)) != line:
                    raise InputError(
                        f"row {line}: {shown(card.name)} is on row {first} too; give it one row, "
                        "with a number under copies"
                    )
        notices = [f"These columns of {value} are not read: {', '.join(unread)}."] * bool(unread)
        return cls(str(value), rows.values(), notices)

    def with_changes(self, changes: Mapping[str, Any]) -> "Cards[C]":
        """By a card's name and a column, as in {"Fireball.cost": 3}."""
        cards, told = {card.name: card for card in self.cards}, []
        for dotted, value in changes.items():
            for key, own in value.items() if isinstance(value, Mapping) else [("", value)]:
                path = f"{dotted}.{key}".rstrip(".")
                name, _, column = path.rpartition(".")
                if path in cards or not name:
                    raise InputError(f"{path}: name a card and a column, as in {self._example()}")
                if name not in cards:
                    raise unknown("card", name, cards)
                with within(name):
                    values = dict(cards[name]) | {column: own}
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
        return list[kind]

    def for_kernels(self) -> tuple[C, ...]:
        return self.cards

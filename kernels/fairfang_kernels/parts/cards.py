"""A card list from a spreadsheet, as a setting."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_args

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
from .die import Die
from .sheets.cells import ColumnReader
from .sheets.files import WORKBOOKS
from .sheets.forms import Sheet, read_sheet

MAX_CARDS = 10_000  # kinds; a Pile holds each one's number in 16 bits


class Card(Form):
    """One row of a card list. Build a class on it, with a field for each further column.

        class Action(Card):
            kind: Literal["strike", "heal"]
            power: int = 1

    It brings `name` and `copies`. A column with a default may be blank or missing, and a card with
    no name is called after its row. Where a heading is not the field's name, say which it is, or
    with None that there is none:

        class Action(Card, headings={"power": "Dmg", "copies": None}):
    """

    name: str = Field(min_length=1)
    copies: int = Field(1, ge=0, le=10_000)

    __headings__: ClassVar[Mapping[str, str | None]] = {}

    def __init_subclass__(cls, headings: Mapping[str, str | None] = {}, **more: Any) -> None:
        super().__init_subclass__(**more)
        cls.__headings__ = {**cls.__headings__, **headings}

    @classmethod
    def __pydantic_init_subclass__(cls, **more: Any) -> None:
        for name in cls.__headings__.keys() - cls.model_fields.keys():
            raise TypeError(
                f"{cls.__name__}: headings: {unknown_name('field', name, cls.model_fields)}"
            )


C = TypeVar("C", bound=Card)


class CardFile(NamedTuple):
    """The file that a list was read from, before any changes."""

    name: str
    size: int
    layout: Sheet[Any]  # without its cards

    def size_notice(self, played: Collection[int]) -> str:
        """A sentence on the sizes of deck that are played, so that no wrong deck goes unseen."""
        least, most, heading = min(played), max(played), self.layout.headings.get("copies")
        size = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        unchanged = (
            "" if least == most == self.size else f" as played, and {self.size:,} in the file"
        )
        how = f"by its column {as_written(heading)}" if heading else "one for each row"
        titles = ", ".join(map(str, self.layout.titles))
        skipped = f" These rows are taken for titles: {titles}." if titles else ""
        return (
            f"{self.name} has {size} card{'' if size == '1' else 's'}{unchanged}, {how}.{skipped}"
        )


class Cards(Generic[C]):
    """A setting that is read from a CSV file or a workbook, with a row for each kind of card.

        cards: Cards[Action] = rule("cards.csv", "The deck.")

    For one sheet of a workbook, write "cards.xlsx#Spells".
    `Action` is a class built on Card. Cards are numbered by row from 0, so the rules read
    `rules.cards[card].power`, and `deck.fill(rules.cards)` adds every copy to a Deck. A scenario
    may change one value, as in `cards.Jab.power = 3`.
    """

    def __init__(self, source: str, cards: Iterable[C], file: CardFile | None = None) -> None:
        self.source = source  # as the scenario names it, with any changes
        self.cards, self._file = tuple(cards), file

    @property
    def notices(self) -> tuple[str, ...]:
        """Sentences for reports, on the deck's size and any columns that are not read."""
        if not self._file:
            return ()
        size, unread = self._file.size_notice([_size_of(self)]), ", ".join(self._file.layout.unread)
        return (
            (size, f"These columns of {self._file.name} are not read: {unread}.")
            if unread
            else (size,)
        )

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
            raise InputError(f"should be a spreadsheet's file name, not {as_written(value)}")
        file, _, sheet_name = str(value).rpartition("#")
        file, sheet_name = (
            (file, sheet_name) if file.lower().endswith(WORKBOOKS) else (str(value), "")
        )
        path = locate(file, folder)
        with errors_in(f"{path}#{sheet_name}" if sheet_name else path):
            sheet = read_sheet(path, sheet_name, kind, kind.__headings__, MAX_CARDS)
            cards = _without_repeats(sheet)
        return cls(
            str(value), cards, CardFile(str(value), _size_of(cards), replace(sheet, forms={}))
        )

    def with_changes(self, changes: Mapping[str, Any]) -> "Cards[C]":
        """A list with some values changed, by card and column, as in {"Fireball.cost": 3}."""
        cards, names, told = list(self.cards), [card.name for card in self.cards], []
        for dotted, value in changes.items():
            for key, own in value.items() if isinstance(value, Mapping) else [("", value)]:
                path = f"{dotted}.{key}".rstrip(".")
                name, _, column = path.rpartition(".")
                if path in names or not name:
                    raise InputError(f"{path}: name a card and a column, as in {self._example()}")
                if name not in names:
                    raise unknown_name("card", name, names)
                for place in (n for n, each in enumerate(names) if each == name):
                    with errors_in(name):
                        cards[place] = self._changed(cards[place], column, own)
                told.append(f"{path} = {toml(own)}")
        source = f"{self.source} ({', '.join(told)})"
        return Cards(source, cards, self._file)

    def _changed(self, card: C, column: str, value: Any) -> C:
        """A card with one new value: as a setting would take it, or else as its cell would."""
        kind, values = type(card), entries(card)
        is_fixed_roll = type(value) is int and isinstance(values.get(column), Die)
        if column not in values or not (isinstance(value, str) or is_fixed_roll):
            return fill(kind, values | {column: value}, what="column")
        with suppress(InputError):
            if not getattr(values[column], "has_symbols", False):
                return fill(kind, values | {column: value}, what="column")
        layout = self._file.layout if self._file else Sheet[C]()
        reader = ColumnReader(kind, column, layout.headings.get(column, ""))
        reader.first_with = dict(layout.units.get(column, {}))
        del values[column]
        with errors_in(column):
            values |= reader.entry(str(value))
        return fill(kind, values, what="column")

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


def _without_repeats(sheet: Sheet[C]) -> list[C]:
    """The cards, where rows that are just alike, one for each printed card, count as its copies."""
    first_rows, cards = dict[str, int](), dict[int, C]()
    for row, card in sheet.forms.items():
        first = first_rows.setdefault(repr(entries(card) | {"copies": 0}), row)
        copies = card.copies + (cards[first].copies if first != row else 0)
        cards[first] = card.model_copy(update={"copies": copies})
    return list(cards.values())


def _size_of(cards: Iterable[Card]) -> int:
    return sum(card.copies for card in cards)


def joint_size_notices(lists: Iterable[Cards[Any]]) -> dict[str, str]:
    """For each list's notice of its size, one that covers every size that its file is played at."""
    files = [(cards._file, _size_of(cards)) for cards in lists if cards._file]
    sizes: dict[str, set[int]] = {}
    for file, size in files:
        sizes.setdefault(file.size_notice([file.size]), set()).add(size)
    return {
        file.size_notice([size]): file.size_notice(sizes[file.size_notice([file.size])])
        for file, size in files
    }

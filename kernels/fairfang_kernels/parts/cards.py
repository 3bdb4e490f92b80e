"""A card list from a spreadsheet, as a setting."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, get_args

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


class Cards(Generic[C]):
    """A setting that is read from a CSV file or a workbook, with a row for each kind of card.

        cards: Cards[Action] = rule("cards.csv", "The deck.")

    For one sheet of a workbook, write "cards.xlsx#Spells".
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
            raise InputError(f"should be a spreadsheet's file name, not {as_written(value)}")
        file, _, sheet_name = str(value).rpartition("#")
        file, sheet_name = (
            (file, sheet_name) if file.lower().endswith(WORKBOOKS) else (str(value), "")
        )
        path = locate(file, folder)
        with errors_in(f"{path}#{sheet_name}" if sheet_name else path):
            sheet = read_sheet(path, sheet_name, kind, kind.__headings__, MAX_CARDS)
            cards = _without_repeats(sheet)
        unread = f"These columns of {value} are not read: {', '.join(sheet.unread)}."
        return cls(
            str(value),
            cards,
            [_size_of(str(value), cards, sheet), *([unread] if sheet.unread else [])],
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
                        values = entries(cards[place]) | {column: own}
                        cards[place] = fill(type(cards[place]), values, what="column")
                told.append(f"{path} = {toml(own)}")
        source = f"{self.source} ({', '.join(told)})"
        return Cards(source, cards, self.notices)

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


def _size_of(source: str, cards: Sequence[Card], sheet: Sheet[Any]) -> str:
    """A sentence on how many cards a file was read as, so that no wrong deck goes unseen."""
    heading, total = sheet.headings.get("copies"), sum(card.copies for card in cards)
    how = f"by its column {as_written(heading)}" if heading else "one for each row"
    titles = ", ".join(map(str, sheet.titles))
    skipped = f" These rows are taken for titles: {titles}." if titles else ""
    return f"{source} has {total:,} card{'' if total == 1 else 's'}, {how}.{skipped}"

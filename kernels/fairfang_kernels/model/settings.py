"""A game's settings, each marked with where its default comes from."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import Field, PrivateAttr

from ..parts.board import Board
from ..parts.cards import Cards
from ..parts.drawing import Drawing, boards_in
from ..support.inputs import Form, InputError, entries, errors_in, fill, merged
from .provenance import GUESSES, Provenance, Source, read_data

MAX_TURNS = 1_000_000


def rule(default: Any, description: str = "", **bounds: Any) -> Any:
    """Declare a setting whose value the rulebook states: `lives: int = rule(3, "Lives.", ge=1)`.

    `fairfang games` prints the `description`. `bounds` are pydantic's, such as `ge` and `le`.
    """
    return _setting("rulebook", default, description, bounds)


def house_rule(default: Any, description: str, **bounds: Any) -> Any:
    """Declare a setting for a change to try, which the rulebook does not have.

    Its `default` should change nothing. The arguments are those of `rule`.
    """
    return _setting("house rule", default, description, bounds)


def ruling(default: Any, description: str, alternatives: Iterable[Any] = (), **bounds: Any) -> Any:
    """Declare a setting for your reading of a rule, where the rulebook is silent or unclear.

    Reports name it as a guess, and `sensitivity` tries its `alternatives`: other values that could
    be right. The other arguments are those of `rule`.
    """
    return _setting("ruling", default, description, bounds, alternatives)


def stand_in(
    default: Any, description: str, alternatives: Iterable[Any] = (), **bounds: Any
) -> Any:
    """Declare a setting for an invented component, in place of one that you have not seen.

    Reports name it as a guess, and `sensitivity` tries its `alternatives`: other values that could
    be right. The other arguments are those of `rule`.
    """
    return _setting("stand-in", default, description, bounds, alternatives)


def limit(default: int, description: str, **bounds: Any) -> Any:
    """Declare a cap on a game's length: `max_rounds: int = limit(60, "The most rounds.")`.

    It stops nothing by itself: the rules call `state.call_off()` when it is reached.
    """
    return _setting("limit", default, description, bounds)


def from_data(description: str, **bounds: Any) -> Any:
    """Declare a setting whose value, source and any alternatives are in the game's `data_file`.

    lives: int = from_data("Lives at the start.", ge=1)
    """
    return Field(description=description, **bounds)


def _setting(
    source: Source, default: Any, about: str, bounds: dict[str, Any], others: Iterable[Any] = ()
) -> Any:
    extra: dict[str, Any] = {"source": source, "alternatives": list(others)}
    return Field(default, description=about, json_schema_extra=extra, **bounds)


class SettingGroup(Form):
    """Several values that make one setting, and that a scenario writes as a table.

        class Shop(SettingGroup):
            price: int = 3
            stock: int = 10

        class Rules(Settings):
            shop: Shop = rule({"price": 4}, "The village shop.")

    The rules read `rules.shop.price`, and a scenario may change `shop.price` alone. A key that the
    class lacks is refused. Fields take the same types as settings do.
    """


class Settings(Form):
    """The values of a game that a scenario may change. Build a class on it, with a field for each.

        class Rules(Settings):
            lives: int = rule(3, "Lives at the start.", ge=1, le=9)

    The game's functions read them as `rules.lives`. Declare each with `rule`, `house_rule`,
    `ruling`, `stand_in` or `limit`; or set `data_file = "data.toml"`, and use `from_data`. Check
    each value alone here; a game's `prepare` checks them against each other.

    A setting may have any name but `players`, `roles`, `strategies` and `for_players`.
    """

    max_turns: int = limit(
        10_000, "A game that reaches this many turns is reported as unfinished.", ge=1, le=MAX_TURNS
    )

    data_file: ClassVar[str | Path | None]
    _data_path: ClassVar[Path | None] = None
    _folder: ClassVar[Path] = Path()
    _marks: dict[str, Provenance] = PrivateAttr(default_factory=dict)  # those from data files

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        cls._folder = Path(getattr(sys.modules.get(cls.__module__), "__file__", ".")).parent
        if own := vars(cls).get("data_file"):
            cls._data_path = cls._folder / own
        for name in cls.model_fields.keys() & {"strategies", "roles", "for_players", "players"}:
            raise TypeError(f"{cls.__name__}.{name}: scenarios use this name; take another")
        for name, field in cls.model_fields.items():
            if field.is_required() and not cls._data_path:
                raise TypeError(
                    f'{cls.__name__}.{name}: give it a default, as in rule(3, "Lives.")'
                )

    def __guesses__(self) -> dict[str, Source]:
        """The hook behind `guesses_in`, for a game in which one value makes another no guess."""
        return {name: mark_of(self, name).source for name in settings_marked(self, *GUESSES)}

    def __notices__(self) -> list[str]:
        """The hook behind `notices_on`. By default, it gives those of boards and card lists."""
        parts = (value for _, value in self if isinstance(value, Board | Cards))
        return [notice for part in parts for notice in part.notices]

    def __drawing__(self) -> Drawing | None:
        """The hook behind `drawing_of`, for a game in which a setting moves a mark on the board."""
        return next((board.drawing() for board in boards_in(self).values()), None)


# These are not methods, since every plain name in a class built on Settings is its author's.

S = TypeVar("S", bound=Settings)


def default_settings(kind: type[S]) -> S:
    """A game's settings as it ships them. A path is relative to the file that gives it."""
    if kind._data_path:
        return _from_file(kind, kind._data_path, None)
    return fill(kind, {}, kind._folder, "setting")


def data_file_of(kind: type[Settings]) -> Path | None:
    """Where the `data_file` of a game's settings lies, if they have one."""
    return kind._data_path


def corrected_settings(settings: S, data_file: Path) -> S:
    """The settings, with the values and sources of an owner's data file on top."""
    return _from_file(type(settings), data_file, settings)


def _from_file(kind: type[S], path: Path, under: S | None) -> S:
    with errors_in(path):
        marks = read_data(path, kind.model_fields)
        values = entries(under or {}) | {name: mark.value for name, mark in marks.items()}
        made = fill(kind, values, path.parent, "setting")
        made._marks = (under._marks if under else {}) | marks
        for name, mark in marks.items():
            with errors_in(f"{name}.alternatives"):
                for value in mark.alternatives:
                    changed_settings(made, {name: value}, path.parent)
    return made


def changed_settings(settings: S, changes: Mapping[str, Any], folder: Path = Path()) -> S:
    """The settings with `changes` on top. Keys may be dotted; tables merge key by key."""
    for name in type(settings).model_fields:
        if f"{name}.value" in changes and f"{name}.source" in changes:
            raise InputError(f"{name}: give just its value here; a source goes in a data file")
    for key in (each for each in changes if each.count(".") > 1):
        if (outer := key.rpartition(".")[0]) in changes:
            raise InputError(f"{outer}: is given both whole and in part; remove one")
    wholes = {k: v for k, v in changes.items() if "." not in k and not isinstance(v, Mapping)}
    parts, made = {k: v for k, v in changes.items() if k not in wholes}, settings
    if not any(key.partition(".")[0] in wholes for key in parts):
        wholes, parts = dict(changes), {}
    for step in filter(None, (wholes, parts)):  # a file is read before its entries change
        made = fill(type(settings), merged(made, step), folder, "setting")
    made._marks = settings._marks
    return made


def mark_of(settings: Settings, name: str) -> Provenance:
    """Where the setting of this name comes from, with its value there and its alternatives."""
    if name in settings._marks:
        return settings._marks[name]
    field = type(settings).model_fields[name]
    extra: Any = field.json_schema_extra or {"source": "rulebook", "alternatives": []}
    return Provenance(field.default, extra["source"], extra["alternatives"], settings._folder)


def settings_marked(settings: Settings, *sources: Source) -> list[str]:
    """The names of the settings that come from any of these sources."""
    names = type(settings).model_fields
    return [name for name in names if mark_of(settings, name).source in sources]


def guesses_in(settings: Settings) -> dict[str, Source]:
    """The source of each setting whose value is not known to be the real game's."""
    return settings.__guesses__()


def drawing_of(settings: Settings) -> Drawing | None:
    """The board as these settings have it drawn: the first among them, or None if there is none."""
    return settings.__drawing__()


def notices_on(settings: Settings) -> list[str]:
    """Sentences on values that are allowed but may be slips, for reports to point out."""
    return settings.__notices__()

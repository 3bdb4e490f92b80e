"""A game's settings, each marked with where its default comes from."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field, PrivateAttr

from ..support.inputs import Form, InputError, errors_in, fill, merged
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
    """

    max_turns: int = limit(
        10_000, "A game that reaches this many turns is reported as unfinished.", ge=1, le=MAX_TURNS
    )

    data_file: ClassVar[str | Path | None] = None
    _folder: ClassVar[Path] = Path()
    _marks: dict[str, Provenance] = PrivateAttr(default_factory=dict)  # those from data files

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        cls._folder = Path(getattr(sys.modules.get(cls.__module__), "__file__", ".")).parent
        if own := vars(cls).get("data_file"):
            cls.data_file = cls._folder / own
        for name in cls.model_fields.keys() & {"strategies", "roles", "for_players", "players"}:
            raise TypeError(f"{cls.__name__}.{name}: scenarios use this name; take another")
        for name, field in cls.model_fields.items():
            if field.is_required() and not cls.data_file:
                raise TypeError(
                    f'{cls.__name__}.{name}: give it a default, as in rule(3, "Lives.")'
                )

    @classmethod
    def defaults(cls) -> Self:
        """The settings as the game ships them. A path is relative to the file that gives it."""
        if cls.data_file:
            return cls._from_file(Path(cls.data_file), None)
        return fill(cls, {}, cls._folder, "setting")

    def corrected(self, data_file: Path) -> Self:
        """These settings, with the values and sources of an owner's data file on top."""
        return self._from_file(data_file, self)

    @classmethod
    def _from_file(cls, path: Path, under: Self | None) -> Self:
        with errors_in(path):
            marks = read_data(path, cls.model_fields)
            values = dict(under or {}) | {name: mark.value for name, mark in marks.items()}
            made = fill(cls, values, path.parent, "setting")
            made._marks = (under._marks if under else {}) | marks
            for name, mark in marks.items():
                with errors_in(f"{name}.alternatives"):
                    for value in mark.alternatives:
                        made.changed({name: value}, path.parent)
        return made

    def mark(self, name: str) -> Provenance:
        """Where the setting of this name comes from, with its value there and its alternatives."""
        if name in self._marks:
            return self._marks[name]
        field = type(self).model_fields[name]
        extra: Any = field.json_schema_extra or {"source": "rulebook", "alternatives": []}
        return Provenance(field.default, extra["source"], extra["alternatives"], self._folder)

    def marked(self, *sources: Source) -> list[str]:
        """The names of the settings that come from any of these sources."""
        return [name for name in type(self).model_fields if self.mark(name).source in sources]

    def guesses(self) -> dict[str, Source]:
        """The source of each setting whose value is not known to be the real game's."""
        return {name: self.mark(name).source for name in self.marked(*GUESSES)}

    def notices(self) -> list[str]:
        """Sentences on values that are allowed but may be slips, for reports to point out."""
        return [notice for _, value in self for notice in getattr(value, "notices", ())]

    def changed(self, changes: Mapping[str, Any], folder: Path = Path()) -> Self:
        """These settings with `changes` on top. Keys may be dotted; tables merge key by key."""
        for name in type(self).model_fields:
            if f"{name}.value" in changes and f"{name}.source" in changes:
                raise InputError(f"{name}: give just its value here; a source goes in a data file")
        for key in (each for each in changes if each.count(".") > 1):
            if (outer := key.rpartition(".")[0]) in changes:
                raise InputError(f"{outer}: is given both whole and in part; remove one")
        wholes = {k: v for k, v in changes.items() if "." not in k and not isinstance(v, Mapping)}
        parts, settings = {k: v for k, v in changes.items() if k not in wholes}, self
        if not any(key.partition(".")[0] in wholes for key in parts):
            wholes, parts = dict(changes), {}
        for step in filter(None, (wholes, parts)):  # a file is read before its entries change
            settings = fill(type(self), merged(settings, step), folder, "setting")
        settings._marks = self._marks
        return settings

"""A game's settings, each marked with where its default comes from."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from .inputs import MAX_DEPTH, Form, InputError, fill, shown, unknown, within

MAX_TURNS = 1_000_000

Source = Literal["rulebook", "house rule", "ruling", "stand-in", "limit"]
GUESSES = "ruling", "stand-in"


def rule(default: Any, description: str = "", **bounds: Any) -> Any:
    """A value that the rulebook states. `bounds` are pydantic's, such as `ge=1`."""
    return _setting("rulebook", default, description, bounds)


def house_rule(default: Any, description: str, **bounds: Any) -> Any:
    """A change to try, which the rulebook does not have. Its default changes nothing."""
    return _setting("house rule", default, description, bounds)


def ruling(default: Any, description: str, alternatives: Iterable[Any] = (), **bounds: Any) -> Any:
    """Our reading, where the rulebook is silent or unclear. `alternatives` could be right too."""
    return _setting("ruling", default, description, bounds, alternatives)


def stand_in(
    default: Any, description: str, alternatives: Iterable[Any] = (), **bounds: Any
) -> Any:
    """Our invention, for a component that we have not seen. `alternatives` could be right too."""
    return _setting("stand-in", default, description, bounds, alternatives)


def _setting(
    source: Source, default: Any, about: str, bounds: dict[str, Any], others: Iterable[Any] = ()
) -> Any:
    plausible = [default, *(value for value in others if value != default)]
    extra: dict[str, Any] = {"source": source, "plausible": plausible}
    return Field(default, description=about, json_schema_extra=extra, **bounds)


class Settings(Form):
    """Check each value alone here; a game's `prepare` checks them against each other."""

    max_turns: int = _setting(
        "limit",
        10_000,
        "A game that reaches this many turns is reported as unfinished.",
        {"ge": 1, "le": MAX_TURNS},
    )

    _folder: ClassVar[Path] = Path()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        cls._folder = Path(getattr(sys.modules.get(cls.__module__), "__file__", ".")).parent
        for name in cls.model_fields.keys() & {"strategies", "roles", "for_players", "players"}:
            raise TypeError(f"{cls.__name__}.{name}: scenarios use this name; take another")
        for name, field in cls.model_fields.items():
            if field.is_required():
                raise TypeError(
                    f'{cls.__name__}.{name}: give it a default, as in rule(3, "Lives.")'
                )

    @classmethod
    def defaults(cls) -> Self:
        """A path among them is relative to the file that declares the settings."""
        return fill(cls, {}, cls._folder, "setting")

    @classmethod
    def source(cls, name: str) -> Source:
        extra: Any = cls.model_fields[name].json_schema_extra or {}
        source: Source = extra.get("source", "rulebook")
        return source

    @classmethod
    def plausible(cls, name: str) -> list[Any]:
        """The default and its declared alternatives, as a scenario would write them."""
        extra: Any = cls.model_fields[name].json_schema_extra or {}
        return list(extra.get("plausible", ()))

    def guesses(self) -> dict[str, Source]:
        """The settings whose present value is not known to be the real game's."""
        sources = {name: self.source(name) for name in type(self).model_fields}
        return {name: kind for name, kind in sources.items() if kind in GUESSES}

    def notices(self) -> list[str]:
        """Things that are allowed but may be slips, for the report to point out."""
        return [notice for _, value in self for notice in getattr(value, "notices", ())]

    def changed(self, changes: Mapping[str, Any], folder: Path = Path()) -> Self:
        """These settings with `changes` on top. Keys may be dotted; tables merge key by key."""
        wholes = {k: v for k, v in changes.items() if "." not in k and not isinstance(v, Mapping)}
        parts, settings = {k: v for k, v in changes.items() if k not in wholes}, self
        if not any(key.partition(".")[0] in wholes for key in parts):
            wholes, parts = dict(changes), {}
        for step in filter(None, (wholes, parts)):  # a file is read before its entries change
            settings = fill(type(self), merged(settings, step), folder, "setting")
        return settings


def merged(base: Any, changes: Mapping[str, Any], closed: bool = True) -> dict[str, Any]:
    """In a `closed` table, a name that is not there yet is taken for a slip."""
    values = {str(k): v for k, v in dict(base).items()} if isinstance(base, Mapping | Form) else {}
    for dotted, value in changes.items():
        key, _, inner = str(dotted).partition(".")
        if inner.count(".") > MAX_DEPTH:
            raise InputError(f"{key}: has more dots than the limit of {MAX_DEPTH}")
        is_new = isinstance(base, Mapping) and base and key not in values
        if closed and is_new and not key.lstrip("-").isdigit():
            raise unknown("entry", key, values)
        change = {inner: value} if inner else value
        with within(key):
            is_whole = not isinstance(change, Mapping)
            values[key] = change if is_whole else _changed(values.get(key), change, closed)
    return values


def _changed(value: Any, changes: Mapping[str, Any], closed: bool) -> Any:
    if hasattr(value, "with_changes"):  # a card list, say
        return value.with_changes(changes)
    if not isinstance(value, list | tuple):
        return merged(value, changes, closed)
    # Entries count from 1, as seats do.
    entries = merged({str(place): item for place, item in enumerate(value, 1)}, changes, False)
    if len(entries) > len(value):
        raise InputError(f"has entries 1 to {len(value)}, not {shown(list(entries)[len(value)])}")
    return list(entries.values())

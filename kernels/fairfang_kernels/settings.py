"""A game's settings, each marked with where its default comes from."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from .inputs import MAX_DEPTH, Form, InputError, fill, shown, within

MAX_TURNS = 1_000_000

Source = Literal["rulebook", "house rule", "ruling", "stand-in", "limit"]
GUESSES = "ruling", "stand-in"


def rule(default: Any, description: str, **bounds: Any) -> Any:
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
        return []

    def changed(self, changes: Mapping[str, Any], folder: Path = Path()) -> Self:
        """These settings with `changes` on top. Keys may be dotted; tables merge key by key."""
        return fill(type(self), _merged(self, changes), folder, "setting") if changes else self


def _merged(base: Any, changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base) if isinstance(base, Mapping | Form) else {}
    for dotted, value in changes.items():
        key, _, inner = str(dotted).partition(".")
        if inner.count(".") > MAX_DEPTH:
            raise InputError(f"{key}: has more dots than the limit of {MAX_DEPTH}")
        change = {inner: value} if inner else value
        if not isinstance(change, Mapping):
            merged[key] = change
        elif isinstance(merged.get(key), list | tuple):
            with within(key):
                merged[key] = _merged_list(merged[key], change)
        else:
            merged[key] = _merged(merged.get(key), change)
    return merged


def _merged_list(base: Sequence[Any], changes: Mapping[str, Any]) -> list[Any]:
    """Entries count from 1, as seats do."""
    merged = _merged({str(place): item for place, item in enumerate(base, 1)}, changes)
    if len(merged) > len(base):
        raise InputError(f"has entries 1 to {len(base)}, not {shown(list(merged)[len(base)])}")
    return list(merged.values())

"""The cards, or other counted things, that a variant changes and that nobody then takes."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from ..results.run import Use
from ..utils import grouped


def changed_but_untaken(
    usage: Mapping[str, Mapping[str, Use]], settings: BaseModel, baseline: BaseModel
) -> list[str]:
    """The names that no table of `usage` counts even once, and that differ from the baseline's.

    A thing is changed if a setting has an entry of its name that the baseline's lacks, or has with
    other values: a card in a list, or a key of a table.
    """
    uses = grouped((pair for table in usage.values() for pair in table.items()), lambda p: p[0])
    untaken = [name for name, pairs in uses.items() if not any(use.win_rate for _, use in pairs)]
    changed = set[str]()
    for key, value in settings if untaken else ():
        if value != (before := getattr(baseline, key)):
            changed |= _changed_names(value, before)
    return [name for name in untaken if name in changed]


def _changed_names(value: Any, before: Any) -> set[str]:
    """The name of each entry in which a setting differs, at any depth."""
    entries, old_entries, names = _by_name(value), _by_name(before), set[str]()
    for name, entry in entries.items():
        if entry != old_entries.get(name):
            names |= {name, *_changed_names(entry, old_entries.get(name))}
    return names


def _by_name(value: Any) -> dict[str, Any]:
    """The entries of a table, or the items of a list that have names; empty for a plain value."""
    if isinstance(value, Mapping | BaseModel):
        return {str(key): entry for key, entry in dict(value).items()}
    items = value if isinstance(value, Iterable) else ()
    return {item.name: item for item in items if hasattr(item, "name")}

"""Putting the names that a scenario gives for a reader in place of its own."""

from typing import Any, TypeVar

from pydantic import BaseModel

from ...results.base import Names
from ...results.tune import Finalist
from ...text import bare

T = TypeVar("T")

# The fields of results under which a variant or a point of the sweep is named
HOLDERS = {"result", "cells", "ranking", "goals", "trends", "worst", "worst_gap", "finalists"}
HOLDERS |= {"ranges", "contests", "climbs", "cases"}


class PlainName(str):
    """A name that is meant for a reader, so a sentence needs no key or quotes to set it off."""


def renamed(part: T, names: Names) -> T:
    """A result, or a part of one, with a reader's names for its variants and swept values."""
    if isinstance(part, list):
        return [renamed(each, names) for each in part]  # type: ignore[return-value]
    if not isinstance(part, BaseModel):
        return part
    fields = dict(part)
    changes = {key: renamed(fields[key], names) for key in HOLDERS & fields.keys()}
    if "variant" in fields:
        name = names.variants.get(fields["variant"])
        changes["variant"] = PlainName(name) if name else fields["variant"]
    if "sweep" in fields:
        changes["sweep"] = {key: _value(key, own, names) for key, own in fields["sweep"].items()}
    if isinstance(part, Finalist):
        changes["name"] = names.variants.get(part.name, part.name)
    return part.model_copy(update=changes)


def _value(key: str, value: Any, names: Names) -> Any:
    for_strategy = key.partition(".")[0] == "strategies" and names.strategies.get(bare(value))
    name = names.sweep.get(f"{key}.{bare(value)}", for_strategy)
    return PlainName(name) if name else value

"""The values to try for a key, written as a list or as a range."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from pydantic import Field

from fairfang_kernels.support.inputs import (
    Form,
    InputError,
    as_written,
    entries,
    errors_in,
    fill,
    toml,
)

from ..utils import flatten
from .dotted_keys import without_count
from .rule_changes import check_key, overlap
from .scenario import Scenario

MAX_VALUES = 10_000  # for one key
STEPS = 100  # in a range of fractions that gives no step


class Range(Form, title="range"):
    """Values to try from `min` to `max`, which is included if a step lands on it."""

    min: float
    max: float
    step: float | None = Field(None, gt=0)


def read_choices(
    table: Mapping[str, Any], scenario: Scenario, by_count: bool = False
) -> dict[str, list[Any]]:
    """Read a table such as [sweep], and give the values to try for each dotted key.

    With `by_count`, keys may stand under `for_players`.
    """
    written = flatten_keeping_ranges(table)
    defaults = entries(scenario.defaults)
    choices = {}
    for key, values in written.items():
        setting = without_count(key) if by_count else key
        if setting == key:
            check_key(key, scenario.game)
        with errors_in(key):
            choices[key] = values_in(values)
            if overlap(key, written.keys() - {key}):
                raise InputError("is given both whole and in part; remove one")
            if isinstance(defaults.get(setting), list) and isinstance(choices[key][0], int | float):
                raise InputError(
                    f"each value to try is itself a list, as in [{toml(defaults[setting])}, ...]; "
                    f"or try values for one entry, as {key}.2"
                )
    return choices


def flatten_keeping_ranges(table: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten a table to dotted keys, but keep each range's min, max and step together."""
    written: dict[str, Any] = {}
    for dotted, value in flatten(table).items():
        key, _, end = dotted.rpartition(".")
        if key and end in Range.model_fields and not isinstance(value, list | tuple | range):
            if not isinstance(written.setdefault(key, {}), dict):
                raise InputError(f"{key}: is set twice; remove one")
            written[key][end] = value
        elif written.setdefault(dotted, value) is not value:
            raise InputError(f"{dotted}: is set twice; remove one")
    return written


def values_in(written: Any) -> list[Any]:
    """The values to try, from a list or a range as the user wrote it."""
    return _stepped(written) if isinstance(written, dict) else _listed(written)


def unpinned(choices: dict[str, list[Any]], pinned: Iterable[str]) -> dict[str, list[Any]]:
    """The choices, less those whose keys are fixed at one value, as by `--set`."""
    fixed = tuple(f"{key}." for key in pinned)
    return {key: values for key, values in choices.items() if not f"{key}.".startswith(fixed)}


def _listed(values: Any) -> list[Any]:
    if not isinstance(values, list | tuple | range) or not values:
        raise InputError(
            f"should be a list of values to try, or a range such as {{min = 1, max = 5}}, "
            f"not {as_written(values)}"
        )
    _check_count(len(values))
    if len(set(map(toml, values))) < len(values):
        raise InputError("lists a value twice; to try one list, write [[...]]")
    return list(values)


def _stepped(written: dict[str, Any]) -> list[Any]:
    span = fill(Range, written)
    if span.min > span.max:
        raise InputError("min is over max, so there is no value to try")
    whole = not any(isinstance(number, float) for number in written.values())
    least, most = Decimal(str(span.min)), Decimal(str(span.max))  # so that 0.1 * 3 is 0.3
    usual = 1 if whole or least == most else (most - least) / STEPS
    step = Decimal(str(span.step or usual))
    count = int((most - least) / step) + 1
    _check_count(count)
    return [(int if whole else float)(least + place * step) for place in range(count)]


def _check_count(count: int) -> None:
    if count > MAX_VALUES:
        raise InputError(f"has more values than the limit of {MAX_VALUES:,}; take a larger step")

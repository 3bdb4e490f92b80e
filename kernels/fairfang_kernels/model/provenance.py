"""Where each setting's value comes from, and the data files that say so."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ..support.inputs import Form, InputError, as_written, errors_in, fill, read_toml, unknown_name

Source = Literal["rulebook", "house rule", "ruling", "stand-in", "limit"]
GUESSES: tuple[Source, ...] = "ruling", "stand-in"
MAX_ALTERNATIVES = 100


@dataclass(frozen=True)
class Provenance:
    """Where one setting's value comes from, and what else it might have been."""

    value: Any  # as written
    source: Source
    alternatives: list[Any]
    folder: Path  # where files among them lie

    def plausible(self, seen_from: Path) -> list[Any]:
        """The value and its alternatives, as a scenario in the folder `seen_from` would write them.

        Where those change only part of a table, the value is one that changes none of it.
        """
        others = [each for each in self.alternatives if each != self.value]
        listed: list[Any] = [
            {} if any(_is_part(each, self.value) for each in others) else self.value,
            *others,
        ]
        return [self._rerouted(each, seen_from) for each in listed]

    def _rerouted(self, value: Any, seen_from: Path) -> Any:
        is_file = isinstance(value, str) and os.path.isfile(self.folder / value)  # noqa: PTH113
        if not is_file or self.folder.resolve() == seen_from.resolve():
            return value
        return (self.folder / value).resolve().as_posix()


def _is_part(table: Any, whole: Any) -> bool:
    if not isinstance(table, Mapping) or not isinstance(whole, Mapping):
        return False
    return any(key not in table or _is_part(table[key], whole[key]) for key in whole)


class DataEntry(Form):
    """One setting, as a data file gives it."""

    value: Any
    source: Literal["rulebook", "ruling", "stand-in"]
    alternatives: list[Any] = Field(default_factory=list, max_length=MAX_ALTERNATIVES)


def read_data(path: Path, settings: Collection[str]) -> dict[str, Provenance]:
    """The entries of a data file, by setting. It may name only these `settings`."""
    marks = {}
    for name, written in read_toml(path).items():
        if name not in settings:
            raise unknown_name("setting", name, settings)
        with errors_in(name):
            entry = _entry(written, settings)
        others = entry.alternatives if entry.source in GUESSES else []
        marks[name] = Provenance(entry.value, entry.source, others, path.parent)
    return marks


def _entry(written: Any, settings: Collection[str]) -> DataEntry:
    if not isinstance(written, Mapping) or not written.keys() & DataEntry.model_fields:
        raise InputError(f'write it as {{ value = {as_written(written)}, source = "rulebook" }}')
    others = written.get("alternatives")
    for table in written, *(others if isinstance(others, list) else ()):
        for key, own in table.items() if isinstance(table, Mapping) else ():
            if key in settings and isinstance(own, Mapping) and "source" in own:
                raise InputError(f"{key}: has fallen under this [table]; move it above the first")
    if "value" not in written and (
        strays := [k for k in written if isinstance(written[k], Mapping)]
    ):
        raise InputError(f"{strays[0]}: goes under `value`, as in value.{strays[0]} = ...")
    if "value" in written and written.keys() <= {"value", "alternatives"}:
        raise InputError('needs source = "rulebook", "ruling" or "stand-in" beside its value')
    return fill(DataEntry, written)

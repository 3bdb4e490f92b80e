"""Reading [names]: what a scenario calls its baseline, variants, goals and more, for a reader."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import Field

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.support.inputs import Form, InputError, as_written, errors_in, unknown_name

from ..results.base import BASELINE, Names
from ..text import bare
from ..utils import flatten
from .dotted_keys import without_count
from .game_figures import find_figure

LONGEST = 200  # characters in a name


class NamesTable(Form, title="[names] table"):
    """The keys of [names]. Each table gives a reader's name for one of the scenario's own."""

    baseline: str = BASELINE
    variants: dict[str, Any] = Field(default_factory=dict)
    goals: dict[str, Any] = Field(default_factory=dict)
    strategies: dict[str, Any] = Field(default_factory=dict)
    sweep: dict[str, Any] = Field(default_factory=dict)

    def read(
        self,
        game: Game,
        variants: Collection[str],
        goals: Mapping[str, Any],
        sweep: Mapping[str, Any],
    ) -> Names:
        """Check these names against the scenario's variants, goals and sweep, as it has them."""
        with errors_in("variants"):
            for_variants = _texts(self.variants, "variant", variants)
        if self.baseline != BASELINE:
            for_variants |= _texts({BASELINE: self.baseline}, "variant", [BASELINE])
        _check_distinct([BASELINE, *variants], for_variants)
        with errors_in("goals"):
            bounded = dict.fromkeys(key.rpartition(".")[0] for key in flatten(goals))
            for_goals = {
                key.removesuffix(figure := without_count(key)) + find_figure(figure, game)[0]: name
                for key, name in _texts(self.goals, "goal", bounded).items()
            }
        with errors_in("strategies"):
            written = _texts(self.strategies, "strategy")
            labels = {
                choose_strategy(text, game.strategies).label: name for text, name in written.items()
            }
            unnamed = [own.__name__ for own in game.strategies if own.__name__ not in written]
            _check_distinct([*labels, *unnamed], labels)
        with errors_in("sweep"):
            for_values = _swept_values(_texts(self.sweep, "value"), flatten(sweep))
        return Names(
            variants=for_variants, goals=for_goals, strategies=written | labels, sweep=for_values
        )


def _texts(
    table: Mapping[str, Any], what: str, known: Collection[str] | None = None
) -> dict[str, str]:
    """The names in a table, by dotted key. Each key must be among any that are `known`."""
    names = flatten(table)
    for key, name in names.items():
        if known is not None and key not in known:
            raise unknown_name(what, key, known)
        if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST:
            raise InputError(
                f"{key}: should be a name in quotes, of 1 to {LONGEST} characters, not "
                f"{as_written(name)}"
            )
    return {key: name.strip() for key, name in names.items()}


def _swept_values(names: dict[str, str], sweep: Mapping[str, Any]) -> dict[str, str]:
    """Check that each name is for a value of a swept key, as in "board.lanes"."""
    listed = {
        key: [f"{key}.{bare(value)}" for value in values]
        for key, values in sweep.items()
        if isinstance(values, list | tuple | range)
    }
    # A range is written as its ends, such as "wind.min", so any value of it may be named.
    ranges = tuple(f"{key.rpartition('.')[0]}." for key in sweep.keys() - listed.keys())
    known = [dotted for own in listed.values() for dotted in own]
    for dotted in names:
        if dotted not in known and not dotted.startswith(ranges):
            raise unknown_name("swept value", dotted, known)
    for own in [*listed.values(), *([key for key in names if key.startswith(r)] for r in ranges)]:
        _check_distinct(own, names)
    return names


def _check_distinct(keys: list[str], names: Mapping[str, str]) -> None:
    """Refuse names that would make two things of one kind look alike in a report."""
    owners: dict[str, str] = {}
    for key in keys:
        name = names.get(key, key)
        if (other := owners.setdefault(name, key)) != key:
            raise InputError(
                f"{other} and {key} would both be called {as_written(name)}; change one"
            )

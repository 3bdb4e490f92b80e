"""The space that `tune` searches: every combination of the values under [tune]."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from fairfang_kernels.support.inputs import InputError, errors_in

from ...planning.dotted_keys import without_count
from ...planning.plan import Plan, check_unswept
from ...planning.rule_changes import Layer, parsed, read_layers, stack
from ...planning.seating import is_seating
from ...planning.value_ranges import read_choices, unpinned
from ...results.base import BASELINE
from ...utils import added_up, flatten

MAX_KEYS = 50
SHORT_AXIS = 12  # of a key with more values than this, only some are tried as a single change

Candidate = tuple[int, ...]  # a set of rules, as a place on each axis


@dataclass(frozen=True)
class RuleAxis:
    """One key of [tune], and the values that it may take."""

    key: str
    values: list[Any]
    layers: list[list[Layer]]  # the rule changes that set each value
    unchanged: int  # the place of the value that changes nothing


class RuleSpace:
    """All the candidates that a scenario's [tune] allows, with an axis for each of its keys."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.refusals: dict[Candidate, str] = {}  # why the game cannot play each, as they turn up
        self.is_playable = cache(self._is_playable)
        with errors_in("tune"):
            choices = read_choices(plan.scenario.file.tune, plan.scenario, by_count=True)
            if len(choices) > MAX_KEYS:
                raise InputError(f"opens more settings than the limit of {MAX_KEYS}")
        free = unpinned(choices, flatten(plan.scenario.overrides.rules))
        if choices and not free:
            raise InputError("tune: --set fixes every key that it opens; leave one free")
        axes = [self._axis(key, values) for key, values in free.items()]
        self.axes = [axis for axis in axes if len(axis.values) > 1]
        if not self.axes:
            raise InputError(
                "tune: opens no change to the baseline; list values to try under [tune], as in "
                "a_setting = [1, 2, 3] or a_setting = {min = 1, max = 9}"
            )
        self.baseline = tuple(axis.unchanged for axis in self.axes)
        self.size = math.prod(len(axis.values) for axis in self.axes)

    def changes(self, candidate: Candidate) -> dict[str, Any]:
        """The values in which a candidate differs from the baseline, by key."""
        places = zip(self.axes, candidate, strict=True)
        return {axis.key: axis.values[place] for axis, place in places if place != axis.unchanged}

    def layers(self, candidate: Candidate) -> list[Layer]:
        """A candidate's rule changes, as a variant's. Those for one player count go on top."""
        places = zip(self.axes, candidate, strict=True)
        layers = [layer for axis, place in places for layer in axis.layers[place]]
        return sorted(layers, key=lambda layer: layer.only_for is not None)

    def adds_to(self, candidate: Candidate, other: Candidate) -> bool:
        """Whether a candidate makes all of the other's changes, and more."""
        places = zip(candidate, other, self.baseline, strict=True)
        return candidate != other and all(theirs in (ours, base) for ours, theirs, base in places)

    def size_of_change(self, candidate: Candidate) -> float:
        """How far a candidate is from the baseline: the share of each axis moved, added up."""
        places = zip(self.axes, candidate, strict=True)
        return added_up(abs(place - axis.unchanged) / len(axis.values) for axis, place in places)

    def everything(self) -> Iterator[Candidate]:
        """Every candidate, the baseline included."""
        return product(*(range(len(axis.values)) for axis in self.axes))

    def single_changes(self) -> Iterator[Candidate]:
        """The candidates that change at most one key.

        A long axis gives only some: near the baseline, and at ever longer strides to each end.
        """
        for index, axis in enumerate(self.axes):
            count = len(axis.values)
            strides = [way * 2**power for power in range(count.bit_length()) for way in (1, -1)]
            some = {0, count - 1, *(axis.unchanged + stride for stride in strides)}
            for place in range(count):
                if count <= SHORT_AXIS or place in some:
                    yield (*self.baseline[:index], place, *self.baseline[index + 1 :])

    def simpler(self, candidate: Candidate) -> Iterator[Candidate]:
        """The candidates that undo one of this one's changes."""
        for index, unchanged in enumerate(self.baseline):
            if candidate[index] != unchanged:
                yield (*candidate[:index], unchanged, *candidate[index + 1 :])

    def _is_playable(self, candidate: Candidate) -> bool:
        try:
            self.plan.with_variants({"x": self.layers(candidate)})
        except InputError as error:
            self.refusals[candidate] = str(error).removeprefix("variants.x: ")
        return candidate not in self.refusals

    def _axis(self, key: str, listed: list[Any]) -> RuleAxis:
        """The axis for one key of [tune].

        Leaving the key alone is always an option. It replaces any listed value that does so.
        """
        plan, game = self.plan, self.plan.game
        values: list[Any] = []
        layers: list[list[Layer]] = []
        unchanged = 0
        for value in listed:
            written = read_layers("tune", {key: value}, plan.scenario.folder, game)
            change = parsed(written, plan.scenario)
            check_unswept(change, plan.cases[0].sweep)
            if is_seating(without_count(key)):
                raise InputError(f"tune: {key}: is not a rule; list them under [sweep]")
            if all(stack(c.baseline, change, c.players, game) == c.baseline for c in plan.cases):
                unchanged = len(values)
            else:
                values.append(value)
                layers.append([layer for layer in change if layer.written])
        values.insert(unchanged, BASELINE)
        layers.insert(unchanged, [])
        return RuleAxis(key, values, layers, unchanged)

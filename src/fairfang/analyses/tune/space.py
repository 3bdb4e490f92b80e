"""The rule changes that [tune] opens up."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from fairfang_kernels.support.inputs import InputError, within

from ...planning.plan import Plan, check_unswept
from ...planning.rule_changes import Layer, parsed, read_layers, stack, without_count
from ...planning.seating import is_seating
from ...planning.value_ranges import read_choices, unpinned
from ...results.base import BASELINE
from ...utils import flatten

MAX_KEYS = 50
EVERY_VALUE = 12  # of a key with more than this, only some are tried alone

Candidate = tuple[int, ...]  # a place on each axis


@dataclass(frozen=True)
class Axis:
    key: str
    values: list[Any]
    layers: list[list[Layer]]  # for each value
    home: int  # the place that changes nothing


class Space:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.refusals = plan, dict[Candidate, str]()
        self.is_playable = cache(self._is_playable)
        with within("tune"):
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
        self.baseline = tuple(axis.home for axis in self.axes)
        self.size = math.prod(len(axis.values) for axis in self.axes)

    def changes(self, candidate: Candidate) -> dict[str, Any]:
        places = zip(self.axes, candidate, strict=True)
        return {axis.key: axis.values[place] for axis, place in places if place != axis.home}

    def layers(self, candidate: Candidate) -> list[Layer]:
        places = zip(self.axes, candidate, strict=True)
        layers = [layer for axis, place in places for layer in axis.layers[place]]
        return sorted(layers, key=lambda layer: layer.only_for is not None)

    def adds_to(self, candidate: Candidate, other: Candidate) -> bool:
        """Whether it makes all of the other's changes, and more."""
        places = zip(candidate, other, self.baseline, strict=True)
        return candidate != other and all(theirs in (ours, home) for ours, theirs, home in places)

    def size_of_change(self, candidate: Candidate) -> float:
        places = zip(self.axes, candidate, strict=True)
        return sum(abs(place - axis.home) / len(axis.values) for axis, place in places)

    def everything(self) -> Iterator[Candidate]:
        return product(*(range(len(axis.values)) for axis in self.axes))

    def single_changes(self) -> Iterator[Candidate]:
        """On a long axis: near the baseline, and at ever longer strides from it to each end."""
        for index, axis in enumerate(self.axes):
            count = len(axis.values)
            strides = [way * 2**power for power in range(count.bit_length()) for way in (1, -1)]
            some = {0, count - 1, *(axis.home + stride for stride in strides)}
            for place in range(count):
                if count <= EVERY_VALUE or place in some:
                    yield (*self.baseline[:index], place, *self.baseline[index + 1 :])

    def simpler(self, candidate: Candidate) -> Iterator[Candidate]:
        """With one change undone."""
        for index, home in enumerate(self.baseline):
            if candidate[index] != home:
                yield (*candidate[:index], home, *candidate[index + 1 :])

    def _is_playable(self, candidate: Candidate) -> bool:
        try:
            self.plan.with_variants({"x": self.layers(candidate)})
        except InputError as error:
            self.refusals[candidate] = str(error).removeprefix("variants.x: ")
        return candidate not in self.refusals

    def _axis(self, key: str, listed: list[Any]) -> Axis:
        """Leaving the key alone is always an option. It takes the place of a value that does so."""
        plan, game = self.plan, self.plan.game
        values, layers, home = list[Any](), list[list[Layer]](), 0
        for value in listed:
            own = parsed(
                read_layers("tune", {key: value}, plan.scenario.folder, game), plan.scenario
            )
            check_unswept(own, plan.cases[0].sweep)
            if is_seating(without_count(key)):
                raise InputError(f"tune: {key}: is not a rule; list them under [sweep]")
            if all(stack(c.baseline, own, c.players, game) == c.baseline for c in plan.cases):
                home = len(values)
            else:
                values.append(value)
                layers.append([layer for layer in own if layer.written])
        values.insert(home, BASELINE)
        layers.insert(home, [])
        return Axis(key, values, layers, home)

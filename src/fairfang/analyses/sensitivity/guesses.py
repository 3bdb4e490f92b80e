"""Which guesses to vary, and whole sets of values for them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeVar

from pydantic import Field

from fairfang_kernels import Dice
from fairfang_kernels.model.provenance import GUESSES
from fairfang_kernels.support.inputs import Form, InputError, within

from ...execution.progress import Progress
from ...planning.plan import Plan, make_plan
from ...planning.rule_changes import Layer, overlap, without_count
from ...planning.scenario import MAX_GAMES, Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...planning.value_ranges import read_choices, unpinned
from ...utils import flatten

MAX_SETS = 10_000
REDRAWS = 100

T = TypeVar("T")
Values = dict[str, Any]


class Size(Form):
    """The keys of [sensitivity] that are not settings."""

    sets: int = Field(40, ge=1, le=MAX_SETS)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    twins: int | None = Field(
        None, ge=0, le=MAX_SETS
    )  # sets in which each guess also changes alone


def to_vary(plan: Plan) -> tuple[dict[str, list[Any]], dict[str, str]]:
    """The values of each key to vary; and the guesses that stay, each with the reason."""
    game, file = plan.game, plan.scenario.file
    with within("sensitivity"):
        table = {k: v for k, v in file.sensitivity.items() if k not in Size.model_fields}
        asked = read_choices(table, plan.scenario)
        for key, values in asked.items():
            for value in values:
                Layer("", {key: value}, plan.folder).over(plan.cases[0].baseline, game)
    typed = flatten(plan.scenario.overrides.rules)
    decided = list(map(without_count, flatten(file.rules)))
    kinds = [case.baseline.settings.guesses() for case in plan.cases]
    marks = plan.scenario.defaults
    doubted = marks.marked(*GUESSES)
    declared = {key: marks.mark(key).plausible(plan.folder) for key in doubted}
    if game.plays_by_role:
        declared |= {f"{STRATEGIES}.{r}": game.sensible_strategies(r) for r in game.roles}
    else:
        declared[STRATEGIES] = game.sensible_strategies()

    seatings = {type(case.baseline.seating.strategies) for case in plan.cases}
    named = flatten({STRATEGIES: file.strategies}) | flatten(file.rules)
    varied, held = unpinned(asked, typed), {}
    for key, values in declared.items():
        if overlap(key, typed):
            held[key] = "--set fixes it"
        elif overlap(key, asked):
            continue
        elif key in doubted and not all(key in each for each in kinds):
            held[key] = "the scenario gives the real one"
        elif kinds[0].get(key) == "ruling" and overlap(key, decided):
            held[key] = "[rules] settles it"
        elif key == STRATEGIES and (ways := seatings & {tuple, dict}):
            held[key] = f"they are given by {'seat' if tuple in ways else 'role'}"
        elif is_strategies(key) and key != STRATEGIES and (key in named or tuple in seatings):
            held[key] = "the scenario names it"
        elif len(values) < 2:
            held[key] = "the game declares no alternatives"
        else:
            varied[key] = values
    if all(len(values) < 2 for values in varied.values()):
        raise InputError(
            "sensitivity: there is no guess to vary; mark a setting as a `stand_in` with "
            "alternatives, or list values to try under [sensitivity]"
        )
    return varied, held


@dataclass(frozen=True)
class Draw:
    number: int
    values: Values
    twins: dict[str, Values]  # each differs from `values` in this key alone


class Sampler:
    """Deals the sets so that each value of a guess turns up about equally often."""

    def __init__(
        self, scenario: Scenario, varied: dict[str, list[Any]], progress: Progress
    ) -> None:
        self.scenario, self.varied, self.progress = scenario, varied, progress
        self.possible = math.prod(map(len, varied.values()))
        self.refusals: list[str] = []
        self.dice = Dice()  # unlike Python's generators, it draws the same in every version
        self.dice.start(scenario.file.seed, 0, 0)

    def plan(self, number: int, values: Values) -> Plan:
        """Each set has its own dice, which its twins share."""
        scenario = self.scenario.but(seed=(self.scenario.file.seed + number) % 2**64)
        return make_plan(scenario, [Layer("sensitivity", values, scenario.folder)])

    def draws(self, sets: int, with_twins: int) -> list[Draw]:
        if self.possible <= sets:
            every = [
                dict(zip(self.varied, row, strict=True)) for row in product(*self.varied.values())
            ]
            chosen = self._shuffled(list(filter(self._is_playable, every)))
        else:
            decks = {key: self._deck(values) for key, values in self.varied.items()}
            chosen = [self._deal(decks) for _ in range(sets)]
        if not chosen:
            raise self._hopeless()
        return [
            Draw(number, values, self._twins(values) if number <= with_twins else {})
            for number, values in enumerate(chosen, 1)
        ]

    def _deal(self, decks: dict[str, Iterator[Any]]) -> Values:
        for _ in range(REDRAWS):
            if self._is_playable(values := {key: next(deck) for key, deck in decks.items()}):
                return values
        raise self._hopeless()

    def _twins(self, values: Values) -> dict[str, Values]:
        twins = {}
        for key, options in self.varied.items():
            others = self._shuffled([option for option in options if option != values[key]])
            changed = (values | {key: other} for other in others[:REDRAWS])
            if twin := next((each for each in changed if not self._refusal(each)), None):
                twins[key] = twin
        return twins

    def _is_playable(self, values: Values) -> bool:
        if refusal := self._refusal(values):
            self.refusals.append(refusal)
        return not refusal

    def _refusal(self, values: Values) -> str:
        self.progress.checked()
        try:
            self.plan(0, values)
        except InputError as error:
            return str(error).removeprefix(f"{self.scenario.name}: ")
        return ""

    def _hopeless(self) -> InputError:
        return InputError(f"sensitivity: the sets drawn cannot be played: {self.refusals[-1]}")

    def _deck(self, values: Sequence[T]) -> Iterator[T]:
        while True:
            yield from self._shuffled(values)

    def _shuffled(self, values: Sequence[T]) -> list[T]:
        return sorted(values, key=lambda _: self.dice.below(2**30))

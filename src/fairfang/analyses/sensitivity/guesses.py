"""Which guesses to vary, and whole sets of values for them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse, product
from typing import Any, TypeVar

from pydantic import Field

from fairfang_kernels import Dice
from fairfang_kernels.model.provenance import GUESSES
from fairfang_kernels.model.settings import guesses_in, mark_of, settings_marked
from fairfang_kernels.support.inputs import Form, InputError, errors_in

from ...execution.progress import Progress
from ...planning.dotted_keys import without_count
from ...planning.plan import Plan, make_plan
from ...planning.rule_changes import Layer, overlap
from ...planning.scenario import MAX_GAMES, Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...planning.value_ranges import read_choices, unpinned
from ...utils import flatten

MAX_SETS = 10_000
REDRAWS = 100  # the most tries at a set that the game can play

T = TypeVar("T")
Values = dict[str, Any]  # one set: a value for each guess, by its key


class SensitivityOptions(Form):
    """The keys of [sensitivity] that are not settings."""

    sets: int = Field(40, ge=1, le=MAX_SETS)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    # How many of the sets are also played with each guess changed alone
    twins: int | None = Field(None, ge=0, le=MAX_SETS)


def to_vary(plan: Plan) -> tuple[dict[str, list[Any]], dict[str, str]]:
    """Give the values of each key to vary, and the reason why each other guess is held."""
    game, file = plan.game, plan.scenario.file
    with errors_in("sensitivity"):
        table = {
            k: v for k, v in file.sensitivity.items() if k not in SensitivityOptions.model_fields
        }
        asked = read_choices(table, plan.scenario)
        for key, values in asked.items():
            for value in values:
                Layer("", {key: value}, plan.folder).over(plan.cases[0].baseline, game)
    overridden = flatten(plan.scenario.overrides.rules)
    in_rules = list(map(without_count, flatten(file.rules)))
    guesses_by_case = [guesses_in(case.baseline.settings) for case in plan.cases]
    defaults = plan.scenario.defaults
    doubted = settings_marked(defaults, *GUESSES)
    declared = {key: mark_of(defaults, key).plausible(plan.folder) for key in doubted}
    if game.plays_by_role:
        declared |= {f"{STRATEGIES}.{r}": game.sensible_strategies(r) for r in game.roles}
    else:
        declared[STRATEGIES] = game.sensible_strategies()

    seatings = {type(case.baseline.seating.strategies) for case in plan.cases}
    named = flatten({STRATEGIES: file.strategies}) | flatten(file.rules)
    varied = unpinned(asked, overridden)
    held = {}
    for key, values in declared.items():
        if overlap(key, overridden):
            held[key] = "--set fixes it"
        elif overlap(key, asked):
            continue
        elif key in doubted and not all(key in guesses for guesses in guesses_by_case):
            held[key] = "the scenario gives the real one"
        elif guesses_by_case[0].get(key) == "ruling" and overlap(key, in_rules):
            held[key] = "[rules] settles it"
        elif key == STRATEGIES and (kinds := seatings & {tuple, dict}):
            held[key] = f"they are given by {'seat' if tuple in kinds else 'role'}"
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
class DealtSet:
    """One set of guesses to play, with its twins, which show what each guess does alone."""

    number: int  # from 1
    values: Values
    twins: dict[str, Values]  # each differs from `values` in this key alone


class GuessSampler:
    """Deals sets of guesses, so that each value of a guess turns up about equally often."""

    def __init__(
        self, scenario: Scenario, varied: dict[str, list[Any]], progress: Progress
    ) -> None:
        self.scenario, self.varied, self.progress = scenario, varied, progress
        self.possible = math.prod(map(len, varied.values()))  # different sets
        self.refusals: list[str] = []  # why the game could not play each set that was passed over
        self.dice = Dice()  # unlike Python's generators, it draws the same in every version
        self.dice.start(scenario.file.seed, 0, 0)

    def plan(self, number: int, values: Values) -> Plan:
        """The plan that plays one set. Each number has its own dice, which a set's twins share."""
        scenario = self.scenario.with_keys(seed=(self.scenario.file.seed + number) % 2**64)
        return make_plan(scenario, [Layer("sensitivity", values, scenario.folder)])

    def deal(self, sets: int, with_twins: int) -> list[DealtSet]:
        """Deal so many sets that the game can play, and give twins to the first `with_twins`.

        If no more than that are possible, each comes once.
        """
        if self.possible <= sets:
            every = [
                dict(zip(self.varied, row, strict=True)) for row in product(*self.varied.values())
            ]
            chosen = self._shuffled(list(filter(self._is_playable, every)))
        else:
            decks = {key: self._deck(values) for key, values in self.varied.items()}
            chosen = [self._deal_one(decks) for _ in range(sets)]
        if not chosen:
            raise self._unplayable_error()
        return [
            DealtSet(number, values, self._twins(values) if number <= with_twins else {})
            for number, values in enumerate(chosen, 1)
        ]

    def _deal_one(self, decks: dict[str, Iterator[Any]]) -> Values:
        for _ in range(REDRAWS):
            if self._is_playable(values := {key: next(deck) for key, deck in decks.items()}):
                return values
        raise self._unplayable_error()

    def _twins(self, values: Values) -> dict[str, Values]:
        """For each key, a playable set that differs in that key alone, if there is one."""
        twins = {}
        for key, options in self.varied.items():
            others = self._shuffled([option for option in options if option != values[key]])
            changed = (values | {key: other} for other in others[:REDRAWS])
            if twin := next(filterfalse(self._refusal, changed), None):
                twins[key] = twin
        return twins

    def _is_playable(self, values: Values) -> bool:
        if refusal := self._refusal(values):
            self.refusals.append(refusal)
        return not refusal

    def _refusal(self, values: Values) -> str:
        """Why the game cannot play this set; empty if it can."""
        self.progress.checked()
        try:
            self.plan(0, values)
        except InputError as error:
            return str(error).removeprefix(f"{self.scenario.name}: ")
        return ""

    def _unplayable_error(self) -> InputError:
        return InputError(f"sensitivity: the sets drawn cannot be played: {self.refusals[-1]}")

    def _deck(self, values: Sequence[T]) -> Iterator[T]:
        """The values without end, shuffled afresh each time that they run out."""
        while True:
            yield from self._shuffled(values)

    def _shuffled(self, values: Sequence[T]) -> list[T]:
        return sorted(values, key=lambda _: self.dice.below(2**30))

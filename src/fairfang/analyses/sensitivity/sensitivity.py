"""`sensitivity`: whether a scenario's conclusions hold when our guesses are wrong."""

from collections.abc import Mapping
from typing import Any

from fairfang_kernels.support.inputs import InputError, fill, within

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.game_figures import find_figure
from ...planning.plan import MAX_TOTAL_GAMES, Plan, make_plan
from ...planning.scenario import Overrides, Players, Source, typed_options
from ...results.base import Estimate, Timing
from ...results.figures import win_rate_of
from ...results.run import Result, overall
from ...results.sensitivity import ClaimStatus, Conclusion, GuessSet, Sensitivity
from ...stats.cell_stats import CellStats
from ...stats.intervals import rate
from ...stats.summary import summarize
from ...text import plain
from ...utils import flatten
from ..run import measure, play
from ..session import Interrupted, open_session, partial_on_ctrl_c
from .conclusions import Claim, questions
from .guesses import Draw, Sampler, Size, Values, to_vary
from .ranges import PlayedSet, ranges, read_all

USUAL_GAMES = 40_000  # in each cell of a set
MAX_CELLS = 20_000  # over all sets
FEWEST_TWINNED = 10  # sets; or else half of them


def sensitivity(
    scenario: Source,
    *,
    sets: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    cluster: Any = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> Sensitivity:
    """Play a scenario under `sets` sampled sets of guesses. The other options are `run`'s."""
    written, runner = open_session(scenario, locals())
    plan = make_plan(written.asked("sensitivity", sets=sets))
    typed = typed_options(Size, {"sets": sets, "games": games}).model_dump(exclude_unset=True)
    with within(plan.scenario.name):
        with within("sensitivity"):
            table = plan.scenario.file.sensitivity
            size = fill(
                Size, {key: table[key] for key in Size.model_fields if key in table} | typed
            )
        study = GuessStudy(plan, size, runner)
    with runner.running(plan):
        return study.run()


class GuessStudy:
    def __init__(self, plan: Plan, size: Size, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.games = size.games or min(plan.scenario.usual_games, USUAL_GAMES)
        self.varied, self.held = to_vary(plan)
        self.sampler = Sampler(plan.scenario.but(games=self.games), self.varied, runner.progress)
        self.shape = self.sampler.plan(0, self.sampler.draws(1, 0)[0].values)  # any set's cells
        sets = min(size.sets, self.sampler.possible)
        if (cells := sets * len(self.shape.cells)) > MAX_CELLS:
            raise InputError(f"sets: {cells:,} cells in all are over the limit of {MAX_CELLS:,}")
        if (total := cells * self.games) > MAX_TOTAL_GAMES:
            raise InputError(f"games: {total:,} in all are over the limit of {MAX_TOTAL_GAMES:,}")
        self.sampler.refusals.clear()
        twinned = max(sets // 2, FEWEST_TWINNED) if size.twins is None else size.twins
        self.draws = self.sampler.draws(sets, twinned)
        most = plan.game.parties(max(case.players for case in plan.cases))
        winners = [*(most.names if most.are_seats else ()), *plan.game.factions]
        win_rates = dict(find_figure(win_rate_of(each), plan.game) for each in winners)
        self.figures = plan.figures | win_rates
        self.left_open = 0
        self.sets: list[tuple[GuessSet, list[ClaimStatus], PlayedSet]] = []

    def run(self) -> Sensitivity:
        plays = sum(1 + len(draw.twins) for draw in self.draws)
        own = len(self.plan.cells) * self.plan.scenario.usual_games
        self.runner.forecast(own + plays * len(self.shape.cells) * self.games)
        try:
            result = measure(self.plan, self.runner)
        except Interrupted as stop:
            raise Interrupted(self._findings(stop.result, [])) from None
        answered = [question.claim(result) for question in questions(result)]
        tests, self.left_open = list(filter(None, answered)), answered.count(None)
        with partial_on_ctrl_c(lambda: self._findings(result, tests)):
            for draw in self.draws:
                self.sets.append(self._play_set(draw, tests))
        return self._findings(result, tests)

    def _play_set(
        self, draw: Draw, tests: list[Claim]
    ) -> tuple[GuessSet, list[ClaimStatus], PlayedSet]:
        plan, samples = self._play(draw.number, draw.values)
        result, count = summarize(plan, samples, 0, partial=False), len(self.draws)
        twins = {
            key: read_all(self._play(draw.number, values)[1], self.figures, count)
            for key, values in draw.twins.items()
        }
        overrides = self.plan.scenario.overrides
        rules = {k: v for k, v in draw.values.items() if v != {}} | flatten(overrides.rules)
        again = fill(Overrides, {"seed": result.seed, "players": overrides.players, "rules": rules})
        described = GuessSet(
            number=draw.number,
            values=plain(draw.values),
            overrides=["--games", str(self.games), *again.as_typed()],
            goals=overall(result.goals) if result.goals else None,
        )
        outcomes = [claim.test(result) for claim in tests]
        return described, outcomes, PlayedSet(read_all(samples, self.figures, count), twins)

    def _play(self, number: int, values: Values) -> tuple[Plan, list[CellStats]]:
        plan = self.sampler.plan(number, values)
        return plan, play(plan, self.runner)

    def _findings(self, result: Result, tests: list[Claim]) -> Sensitivity:
        by_claim = zip(*(outcomes for _, outcomes, _ in self.sets), strict=True)
        return Sensitivity(
            partial=len(self.sets) < len(self.draws),
            varied=plain(self.varied),
            held=self.held,
            refused=len(self.sampler.refusals),
            first_refusal=next(iter(self.sampler.refusals), ""),
            games_per_cell=self.games,
            games=self.runner.games,
            conclusions=list(map(self._conclusion, tests, by_claim)),
            left_open=self.left_open,
            ranges=list(ranges(self.shape, self.figures, [played for _, _, played in self.sets])),
            sets=[described for described, _, _ in self.sets],
            result=result,
            timing=Timing(play_seconds=self.runner.seconds),
        )

    def _conclusion(self, claim: Claim, outcomes: tuple[ClaimStatus, ...]) -> Conclusion:
        share = rate(outcomes.count("holds"), len(outcomes))
        is_exact = len(outcomes) == self.sampler.possible
        return Conclusion(
            text=claim.text,
            holds=outcomes.count("holds"),
            fails=outcomes.count("fails"),
            undecided=outcomes.count("undecided"),
            share=Estimate(share.mean, share.mean, share.mean) if is_exact else share,
            by_set=list(outcomes),
        )

"""`sensitivity`: whether a scenario's conclusions hold when our guesses are wrong."""

from collections.abc import Mapping
from typing import Any

from fairfang_kernels.support.inputs import InputError, errors_in, fill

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
from ...text import as_json_value
from ...utils import flatten
from ..run import measure, play
from ..session import Interrupted, open_session, partial_on_ctrl_c
from .conclusions import AnsweredQuestion, questions
from .guesses import DealtSet, GuessSampler, SensitivityOptions, Values, to_vary
from .ranges import PlayedSet, ranges, read_all

USUAL_GAMES = 40_000  # in each cell of a set
MAX_CELLS = 20_000  # over all sets
FEWEST_TWINNED = 10  # by default half of the sets get twins, and at least this many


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
    """See whether a scenario's conclusions hold when the guesses about its game are wrong.

    It plays the scenario as written and draws conclusions, such as who leads and what is fair. Then
    it tests them on `sets` sets of guesses, by default 40 or what `[sensitivity]` says. Each set
    has a value for every stand-in and ruling, and a sensible strategy. `games` applies to the sets
    too, and a guess that `rules` sets is held. The other options are those of `run`.

    It gives a `Sensitivity`, to `show` or `save`. That has in how many sets each conclusion holds,
    how far each figure ranges, and which guess moves it most:

        for conclusion in fairfang.sensitivity("fix.toml", sets=20).conclusions:
            print(conclusion.text, conclusion.holds, conclusion.fails)

    Each alternative is taken to be as likely as the next, so those counts are not the odds for the
    real game.
    """
    loaded, runner = open_session(scenario, locals())
    plan = make_plan(loaded.with_command("sensitivity", sets=sets))
    typed = typed_options(SensitivityOptions, {"sets": sets, "games": games})
    with errors_in(plan.scenario.name):
        with errors_in("sensitivity"):
            table = plan.scenario.file.sensitivity
            in_file = {key: table[key] for key in SensitivityOptions.model_fields if key in table}
            options = fill(SensitivityOptions, in_file | typed.model_dump(exclude_unset=True))
        analysis = SensitivityRun(plan, options, runner)
    with runner.running(plan):
        return analysis.run()


class SensitivityRun:
    """One run of `sensitivity`: it deals the sets, plays them, and keeps what each one shows."""

    def __init__(self, plan: Plan, options: SensitivityOptions, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.games = options.games or min(plan.scenario.usual_games, USUAL_GAMES)
        self.varied, self.held = to_vary(plan)
        self.sampler = GuessSampler(
            plan.scenario.with_keys(games=self.games), self.varied, runner.progress
        )
        # Every set has the same cells, so any one's plan can stand for them all.
        self.set_plan = self.sampler.plan(0, self.sampler.deal(1, 0)[0].values)
        sets = min(options.sets, self.sampler.possible)
        if (cells := sets * len(self.set_plan.cells)) > MAX_CELLS:
            raise InputError(f"sets: {cells:,} cells in all are over the limit of {MAX_CELLS:,}")
        if (total := cells * self.games) > MAX_TOTAL_GAMES:
            raise InputError(f"games: {total:,} in all are over the limit of {MAX_TOTAL_GAMES:,}")
        self.sampler.refusals.clear()
        twinned = max(sets // 2, FEWEST_TWINNED) if options.twins is None else options.twins
        self.dealt = self.sampler.deal(sets, twinned)
        parties = plan.game.parties(max(case.players for case in plan.cases))
        winners = [*(parties.names if parties.are_seats else ()), *plan.game.factions]
        win_rates = dict(find_figure(win_rate_of(name), plan.game) for name in winners)
        self.figures = plan.figures | win_rates
        self.left_open = 0  # questions that the scenario as written does not decide
        self.sets: list[tuple[GuessSet, list[ClaimStatus], PlayedSet]] = []

    def run(self) -> Sensitivity:
        """Play the scenario as written, and test its conclusions on each set."""
        plays = sum(1 + len(dealt.twins) for dealt in self.dealt)
        as_written = len(self.plan.cells) * self.plan.scenario.usual_games
        self.runner.forecast(as_written + plays * len(self.set_plan.cells) * self.games)
        try:
            result = measure(self.plan, self.runner)
        except Interrupted as stop:
            raise Interrupted(self._sensitivity(stop.result, [])) from None
        answered = [question.claim(result) for question in questions(result)]
        claims = [claim for claim in answered if claim]
        self.left_open = answered.count(None)
        with partial_on_ctrl_c(lambda: self._sensitivity(result, claims)):
            for dealt in self.dealt:
                self.sets.append(self._play_set(dealt, claims))
        return self._sensitivity(result, claims)

    def _play_set(
        self, dealt: DealtSet, claims: list[AnsweredQuestion]
    ) -> tuple[GuessSet, list[ClaimStatus], PlayedSet]:
        """Play a set and its twins. Give its description, each claim's status, and its figures."""
        plan, cells = self._play(dealt.number, dealt.values)
        result = summarize(plan, cells, 0, partial=False)
        count = len(self.dealt)
        twins = {
            key: read_all(self._play(dealt.number, values)[1], self.figures, count)
            for key, values in dealt.twins.items()
        }
        overrides = self.plan.scenario.overrides
        rules = {k: v for k, v in dealt.values.items() if v != {}} | flatten(overrides.rules)
        again = fill(Overrides, {"seed": result.seed, "players": overrides.players, "rules": rules})
        described = GuessSet(
            number=dealt.number,
            values=as_json_value(dealt.values),
            overrides=["--games", str(self.games), *again.as_typed()],
            goals=overall(result.goals) if result.goals else None,
        )
        outcomes = [claim.test(result) for claim in claims]
        return described, outcomes, PlayedSet(read_all(cells, self.figures, count), twins)

    def _play(self, number: int, values: Values) -> tuple[Plan, list[CellStats]]:
        plan = self.sampler.plan(number, values)
        return plan, play(plan, self.runner)

    def _sensitivity(self, result: Result, claims: list[AnsweredQuestion]) -> Sensitivity:
        """The analysis's result, from the sets that have been played so far."""
        by_claim = zip(*(outcomes for _, outcomes, _ in self.sets), strict=True)
        return Sensitivity(
            partial=len(self.sets) < len(self.dealt),
            varied=as_json_value(self.varied),
            held=self.held,
            refused=len(self.sampler.refusals),
            first_refusal=next(iter(self.sampler.refusals), ""),
            games_per_cell=self.games,
            games=self.runner.games,
            conclusions=list(map(self._conclusion, claims, by_claim)),
            left_open=self.left_open,
            ranges=list(
                ranges(self.set_plan, self.figures, [played for _, _, played in self.sets])
            ),
            sets=[described for described, _, _ in self.sets],
            result=result,
            timing=Timing(play_seconds=self.runner.seconds),
        )

    def _conclusion(self, claim: AnsweredQuestion, outcomes: tuple[ClaimStatus, ...]) -> Conclusion:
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

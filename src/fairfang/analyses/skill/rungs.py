"""The rungs of the ladder in one cell."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from fairfang_kernels.model.strategies import RANDOM

from ...execution.jobs import GroupProgress
from ...execution.tasks import Tallying
from ...planning.game_figures import figures_of
from ...results.base import Direction, Estimate, Figure
from ...results.figures import change_in
from ...results.skill import Climb, DuelVerdict, Rung
from ...stats.cell_stats import CellStats
from ...stats.summary import summarize_cell
from ...stats.tally import Tally
from ...stats.variants import comparisons_made
from .arena import Arena, Bout, Venue, alone, edge


@dataclass(frozen=True)
class RungPlan:
    strategy: str
    below: str | None
    yardstick: str | None
    opponents: list[str]
    table: GroupProgress[Tally]
    bout: Bout

    @property
    def tracks(self) -> list[GroupProgress[Any]]:
        return [self.table, self.bout.track]

    def sample(self, figures: dict[str, Figure]) -> CellStats:
        sample = None
        for cell, tally in zip(self.table.group, self.table.tallies, strict=True):
            sample = CellStats(cell, tally, figures, sample)
        assert sample
        return sample


class Climber:
    def __init__(self, arena: Arena, venue: Venue, own: list[str], searches: list[str]):
        """`own` goes from the weakest to the strongest."""
        self.arena, self.venue, self.searches = arena, venue, searches
        self.labels = [RANDOM, *(each for each in own if each != RANDOM), *searches]
        self.yardstick, self.rungs = own[-1], list[RungPlan]()

    def step(self, quick_games: int, slow_games: int) -> RungPlan:
        """The next rung. Each of its figures rests on about so many games."""
        venue, cell, label = self.venue, self.venue.cell, self.labels[len(self.rungs)]
        games = slow_games if label in self.searches else quick_games
        below = self.rungs[-1].strategy if self.rungs else None
        yardstick = self.yardstick if label in self.searches else None
        own = self.labels[: len(self.labels) - len(self.searches)]
        lower = [each for each in own if each != label and label == self.labels[-1]]
        opponents = list(dict.fromkeys(filter(None, [RANDOM, *lower, yardstick, below])))
        shares = [share(venue, label, other) for other in opponents for share in (alone, edge)]
        deals = -(-games // (cell.players if venue.has_rivals else 1))
        line_ups = [venue.taken_by(each) for each in filter(None, [yardstick, label])]
        table = GroupProgress(
            tuple(self.arena.seated(cell, each) for each in line_ups), Tallying(), games
        )
        return RungPlan(
            label, below, yardstick, opponents, table, Bout(self.arena, cell, shares, deals)
        )

    def climb(self, climbs: int) -> Climb:
        """It shares the risk of a false finding with so many others."""
        plan, figures = self.arena.plan, figures_of(self.arena.plan.game)
        samples = [step.sample(figures) for step in self.rungs]
        comparisons = climbs * comparisons_made(samples)
        statements = climbs * (len(self.labels) + len(self.searches))

        def rung(step: RungPlan, sample: CellStats) -> Rung:
            def rate(other: str | None) -> Estimate | None:
                return step.bout.measure(alone(self.venue, step.strategy, other)) if other else None

            def verdict(other: str | None) -> DuelVerdict | None:
                lead = edge(self.venue, step.strategy, other) if other else None
                return step.bout.verdict(lead, statements) if lead else None

            return Rung(
                strategy=step.strategy,
                table=summarize_cell(sample, plan.scenario.file.tolerance, comparisons),
                versus_random=step.bout.measure(alone(self.venue, step.strategy, RANDOM)),
                versus_yardstick=rate(step.yardstick),
                versus_below=rate(step.below),
                verdict_on_below=verdict(step.below),
                verdict_on_yardstick=verdict(step.yardstick),
                skill={
                    each: step.bout.measure(edge(self.venue, step.strategy, each))
                    for each in step.opponents
                },
                unfinished=sample.unfinished + sum(step.bout.moments.unfinished),
            )

        def trend(name: str) -> Direction:
            def read(figure: str, among: list[CellStats]) -> list[Estimate]:
                seen = [(each, each.measure(figure, len(samples) + len(paired))) for each in among]
                return [each.finished(figure, value) for each, value in seen if value]

            paired = [each for each in samples if each.baseline is not each]
            return direction(read(name, samples), read(change_in(name), paired))

        return Climb(
            **self.venue.conditions(),
            yardstick=self.yardstick,
            rungs=list(map(rung, self.rungs, samples)),
            trends={name: trend(name) for name in figures if samples[0].measure(name)},
        )


def direction(values: list[Estimate], changes: list[Estimate]) -> Direction:
    """From intervals that all hold at once: on each rung's figure, and on some steps up."""
    steps = [(b.low - a.high, b.high - a.low) for a, b in combinations(values, 2)]
    steps += [(change.low, change.high) for change in changes]
    rises, falls = any(low > 0 for low, _ in steps), any(high < 0 for _, high in steps)
    if rises == falls:
        return "varies" if rises else "unclear"
    return "rises" if rises else "falls"

"""The rungs of the ladder in one cell: what each plays, and what its games show."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from fairfang_kernels.model.strategies import RANDOM

from ...execution.jobs import GroupProgress
from ...execution.same_games import with_same_games_marked
from ...execution.tasks import Tallying
from ...planning.game_figures import figures_of
from ...results.base import Direction, Estimate, Figure
from ...results.figures import change_in
from ...results.skill import Climb, DuelVerdict, Rung
from ...stats.cell_stats import CellStats
from ...stats.summary import summarize_cell
from ...stats.tally import Tally
from ...stats.variants import comparisons_made
from .skill_runner import (
    ShareMeasurement,
    SkillCell,
    SkillRunner,
    edge_over,
    score_edge_over,
    win_rate_among,
)
from .win_shares import CombinedShare


@dataclass(frozen=True)
class RungPlan:
    """One rung of a ladder: a strategy, whom it meets, and the games that measure it."""

    strategy: str
    below: str | None  # the strategy of the rung below
    yardstick: str | None  # for a rung of search, the best strategy that does not search
    opponents: list[str]
    table: GroupProgress[Tally]  # with every seat playing it, after any yardstick as a baseline
    measurement: ShareMeasurement  # of one such player, at a table of each opponent

    @property
    def groups(self) -> list[GroupProgress[Any]]:
        """All that has to be played for this rung."""
        return [self.table, self.measurement.progress]

    def table_stats(self, skill_runner: SkillRunner, figures: dict[str, Figure]) -> CellStats:
        """The statistics of its own table, with any yardstick's table as their baseline."""
        stats = None
        tallies = with_same_games_marked(self.table, skill_runner.runner.devices, skill_runner.seed)
        for cell, tally in zip(self.table.group, tallies, strict=True):
            stats = CellStats(cell, tally, figures, stats)
        assert stats
        return stats


class ClimbBuilder:
    """Plans one cell's rungs from the bottom up, and makes a `Climb` of those that are played."""

    def __init__(
        self,
        skill_runner: SkillRunner,
        skill_cell: SkillCell,
        strategies: list[str],
        searches: list[str],
    ):
        """`strategies` go from the weakest to the strongest, and `searches` go above them."""
        self.skill_runner, self.skill_cell, self.searches = skill_runner, skill_cell, searches
        self.labels = [RANDOM, *(label for label in strategies if label != RANDOM), *searches]
        self.yardstick = strategies[-1]
        self.rungs: list[RungPlan] = []  # those that have been played

    def next_rung(self, quick_games: int, slow_games: int) -> RungPlan:
        """Plan the rung above those that have been played.

        Each of its figures rests on about `slow_games` if it searches, and `quick_games` if not.
        """
        skill_cell, cell = self.skill_cell, self.skill_cell.cell
        label = self.labels[len(self.rungs)]
        games = slow_games if label in self.searches else quick_games
        below = self.rungs[-1].strategy if self.rungs else None
        yardstick = self.yardstick if label in self.searches else None
        # Only the top rung meets every strategy that does not search.
        plain = self.labels[: len(self.labels) - len(self.searches)]
        lower = [other for other in plain if other != label] if label == self.labels[-1] else []
        opponents = list(dict.fromkeys(filter(None, [RANDOM, *lower, yardstick, below])))
        kinds = [win_rate_among, edge_over, *([score_edge_over] if skill_cell.has_scores else [])]
        shares = [kind(skill_cell, label, other) for other in opponents for kind in kinds]
        shares.append(win_rate_among(skill_cell, label, RANDOM).counted_as("whole"))
        deals = -(-games // (cell.players if skill_cell.has_rivals else 1))
        line_ups = [skill_cell.line_up_of(player) for player in filter(None, [yardstick, label])]
        group = tuple(self.skill_runner.seated(cell, line_up) for line_up in line_ups)
        table = GroupProgress(group, Tallying.of(group), games)
        measurement = ShareMeasurement(self.skill_runner, cell, shares, deals)
        return RungPlan(label, below, yardstick, opponents, table, measurement)

    def climb(self, climbs: int) -> Climb:
        """What the rungs show. It shares the risk of a false finding among so many `climbs`."""
        plan = self.skill_runner.plan
        figures = figures_of(plan.game)
        tables = [played.table_stats(self.skill_runner, figures) for played in self.rungs]
        is_whole = self.skill_cell.has_rivals and tables[0].seats.has_many_winners
        comparisons = climbs * comparisons_made(tables)
        statements = climbs * (len(self.labels) + len(self.searches))
        if self.skill_cell.has_scores:  # so that the score may decide against any table that is met
            statements = climbs * sum(len(played.opponents) for played in self.rungs)

        def rung(played: RungPlan, table: CellStats) -> Rung:
            def rate(other: str) -> Estimate:
                share = win_rate_among(self.skill_cell, played.strategy, other)
                return played.measurement.estimate(share)

            whole = win_rate_among(self.skill_cell, played.strategy, RANDOM).counted_as("whole")

            def edge(other: str) -> CombinedShare:
                return edge_over(self.skill_cell, played.strategy, other)

            score_edges = {
                other: score_edge_over(self.skill_cell, played.strategy, other)
                for other in played.opponents
                if self.skill_cell.has_scores
            }
            judged = {
                other: played.measurement.judge(edge(other), score_edges.get(other), statements)
                for other in played.opponents
            }

            def verdict(other: str | None) -> DuelVerdict | None:
                return judged[other][0] if other else None

            return Rung(
                strategy=played.strategy,
                table=summarize_cell(table, plan.scenario.file.tolerance, comparisons),
                versus_random=rate(RANDOM),
                whole_versus_random=played.measurement.estimate(whole) if is_whole else None,
                versus_yardstick=rate(played.yardstick) if played.yardstick else None,
                versus_below=rate(played.below) if played.below else None,
                verdict_on_below=verdict(played.below),
                verdict_on_yardstick=verdict(played.yardstick),
                skill={
                    other: played.measurement.estimate(edge(other)) for other in played.opponents
                },
                score_lead={
                    other: played.measurement.estimate(lead) for other, lead in score_edges.items()
                },
                by_score=[other for other, (_, by_score) in judged.items() if by_score],
                unfinished=table.unfinished + sum(played.measurement.tally.unfinished),
            )

        def trend(name: str) -> Direction:
            def read(figure: str, among: list[CellStats]) -> list[Estimate]:
                seen = [
                    (table, table.measure(figure, len(tables) + len(paired))) for table in among
                ]
                return [
                    table.allowing_for_unfinished(figure, value) for table, value in seen if value
                ]

            paired = [table for table in tables if table.baseline is not table]
            return direction(read(name, tables), read(change_in(name), paired))

        return Climb(
            **self.skill_cell.conditions(),
            yardstick=self.yardstick,
            rungs=list(map(rung, self.rungs, tables)),
            trends={name: trend(name) for name in figures if tables[0].measure(name)},
        )


def direction(values: list[Estimate], changes: list[Estimate]) -> Direction:
    """Which way a figure goes as the table gets better.

    `values` has the figure on each rung, and `changes` has some steps up, measured game by game.
    All their intervals must hold at once.
    """
    steps = [(b.low - a.high, b.high - a.low) for a, b in combinations(values, 2)]
    steps += [(change.low, change.high) for change in changes]
    rises, falls = any(low > 0 for low, _ in steps), any(high < 0 for _, high in steps)
    if rises == falls:
        return "varies" if rises else "unclear"
    return "rises" if rises else "falls"

"""Following the metrics and the score round by round, in a sample of a plan's games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fairfang_kernels import Dice, Metric
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.many_states import seats_values, shares_in
from fairfang_kernels.engine.match import Match
from fairfang_kernels.primitives.records import Numbers
from fairfang_kernels.support.inputs import InputError

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...execution.tasks import Inspecting
from ...planning.game_figures import followed_in
from ...planning.plan import Plan
from ...stats.intervals import percentile
from ...stats.shape import Readings
from ...stats.tally import Tally
from ...stats.unfolding import Followed

ONE_IN, FEWEST_GAMES, MOST_GAMES = 25, 500, 20_000  # how many of a cell's games are sampled
MOST_ROUNDS = 20  # that are looked at
LONG = 90  # the percentile of the games' lengths, up to which they are
SEAT_STREAM = 2**34  # the stream of a game's dice that picks which player to follow


@dataclass(frozen=True)
class Follower(Inspecting):
    """The task that reads one player's numbers after some rounds of each game, and at its end."""

    metrics: tuple[Metric, ...]
    rounds: range  # in each of which there are as many turns as players

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The readings, by game, metric and column. A game that is over keeps its last values."""
        turns = [n * match.players for n in self.rounds]
        lots = device.states(match, seed, numbers, turns)
        by_seat = np.concatenate([self._read(match, states) for states in lots])
        dice, seats = Dice(), []
        for number in numbers:
            dice.start(seed, number, SEAT_STREAM)
            seats.append(dice.below(match.players))
        return by_seat[np.arange(len(numbers)), ..., seats]

    def _read(self, match: Match, states: Numbers) -> Numbers:
        """The readings of every seat, along a further axis."""
        ends, metrics = states[:, -1:], []
        won = shares_in(ends, match) > 0
        for metric in self.metrics:
            counts = seats_values(ends, metric.among, match) if metric.among else np.ones_like(won)
            metrics.append(np.hstack([won, counts, seats_values(states, metric.name, match)]))
        return np.stack(metrics, axis=1)


class UnfoldingSurvey:
    """Follows a sample of each group's games, if the plan asks for that."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.followed = followed_in(plan.game) if plan.unfolds else {}
        self.samples: list[tuple[range, GroupProgress[Readings]]] = []
        if plan.unfolds and not self.followed:
            raise InputError(
                f"unfold: {plan.game.title} has no `score`, and no `metrics` that are numbers"
            )

    def play(self, played: Sequence[GroupProgress[Tally]]) -> None:
        """Read the samples, once the plan's own games have shown how long a game lasts."""
        if not self.followed:
            return
        games = self.plan.sample_size(ONE_IN, FEWEST_GAMES, MOST_GAMES)
        for done in played:
            lengths = done.tallies[0].lengths
            turns = percentile(lengths, LONG, (0, max(lengths))).mean
            last = math.ceil(turns / done.group[0].players)
            rounds = range(0, last + 1, max(math.ceil(last / MOST_ROUNDS), 1))
            task = Follower(tuple(self.followed.values()), rounds)
            self.samples.append((rounds, GroupProgress(done.group, task, games, weight=0)))
        if self.samples:
            self.runner.play_aside(
                [sample for _, sample in self.samples], self.plan.scenario.file.seed
            )

    def added_to(self, played: Sequence[list[Tally]]) -> list[list[Tally]]:
        """Each group's tallies, with what there is so far of its sample."""
        tallies, names = list(played), list(self.followed)
        for place, (rounds, sample) in enumerate(self.samples):
            if sample.tallies:
                tallies[place] = [
                    replace(tally, unfolding=Followed(names, list(rounds), readings.values))
                    for tally, readings in zip(tallies[place], sample.tallies, strict=True)
                ]
        return tallies

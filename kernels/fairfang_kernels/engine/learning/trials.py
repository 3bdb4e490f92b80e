"""Short contests that training needs: to find the game's best strategy, and to test a learner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...model.parties import WHOLE_WIN
from ...model.strategies import LEARNER, StrategyChoice, choose_strategy
from ...play.game_row import ENDING, RESULT, SCORE, UNFINISHED, standings_start
from ...play.network import LEARNERS
from ...play.playout import Kernel
from ...primitives.records import Numbers
from ..learners import Learner, Learners, Panel, Showing
from ..match import Match

Seating = tuple[StrategyChoice, ...]  # by role if the game's strategies go by role, or else by seat
LEARNT = StrategyChoice("", LEARNER, {"effort": 0}, 0, None, "")  # see `with_learner`


@dataclass(frozen=True)
class Trials:
    """Plays some games of one set of rules, always with the same dice, for any strategies."""

    match: Match
    kernel: Kernel
    seed: int
    games: int

    @property
    def roles(self) -> Sequence[str | None]:
        """The roles that each have a best strategy of their own; or just None, for all seats."""
        game = self.match.game
        return game.roles if game.plays_by_role else [None]

    @property
    def is_head_to_head(self) -> bool:
        """Whether two strategies can meet at one table. If not, one takes the other's place."""
        return self.match.parties.are_seats and not self.match.game.plays_by_role

    def seating(self, labels: Sequence[str]) -> Seating:
        """A table of these strategies, given one for each of the `roles`."""
        choices = tuple(choose_strategy(label, self.match.game.strategies) for label in labels)
        return choices if self.roles[0] else choices * self.match.players

    def seated(self, seating: Seating) -> Match:
        """The match in which these strategies play."""
        return replace(self.match, strategies=seating, by_role=bool(self.roles[0]), usage_seat=0)

    def with_learner(self, learner: Learner) -> "Trials":
        """The same trials, in which `LEARNT` is this one learner."""
        panel = Panel(self.match.players, [learner] * LEARNERS)
        return replace(self, match=replace(self.match, learners=Learners(0, panels={0: panel})))

    def unfinished(self, turns: int) -> float:
        """The share of games that do not end within so many turns, with `LEARNT` in every seat."""
        match = self.seated((LEARNT,) * (len(self.roles) if self.roles[0] else self.match.players))
        rows = match.play_until(turns, self.kernel, self.seed, range(1, self.games + 1))[0]
        return float(np.mean(rows[:, ENDING] == UNFINISHED))

    def best_against(self, table: Seating) -> list[str]:
        """For each of the `roles`, the game's sensible strategy that does best at this table."""

        def best(place: int, role: str | None) -> str:
            def standing(choice: StrategyChoice) -> tuple[float, float]:
                own, others = self.showings(choice, table, place)
                return own.wins - (others.wins if self.is_head_to_head else 0), own.score

            choices = [
                self.seating([each])[0] for each in self.match.game.sensible_strategies(role)
            ]
            return (max(choices, key=standing) if choices[1:] else choices[0]).label

        return [best(place, role) for place, role in enumerate(self.roles)]

    def showings(self, choice: StrategyChoice, table: Seating, role: int) -> list[Showing]:
        """How a strategy does at a table of others, and how they do.

        It takes each seat in turn; or else the role at this place, or with no rivals every seat.
        """
        seats = range(self.match.players)
        turns = [[seat] for seat in seats] if self.is_head_to_head else [[*seats]]
        each = [
            self._means(choice, table, taken) for taken in ([[role]] if self.roles[0] else turns)
        ]
        return [Showing(*means) for means in np.mean(each, axis=0).tolist()]

    def _means(self, choice: StrategyChoice, table: Seating, taken: list[int]) -> list[list[float]]:
        """The mean share and score of a strategy in these places of a table, and of the rest."""
        match, numbers = self.match, range(1, self.games + 1)
        seating = tuple(choice if place in taken else other for place, other in enumerate(table))
        rows = self.seated(seating).play(self.kernel, self.seed, numbers)
        roles = match.roles_in(rows, self.seed, numbers) if self.roles[0] else None
        places = np.arange(match.players) if roles is None else roles
        is_own = np.broadcast_to(np.isin(places, taken), (len(rows), match.players))
        by_seat = standings_start(match.game, match.players) + np.arange(match.players)
        scores = rows[:, by_seat if match.game.has_standings else [SCORE]]
        shares = match.parties.seat_shares(rows[:, RESULT])

        def means(counted: Numbers) -> list[float]:
            seats = max(int(counted.sum()), 1)
            return [(counted * shares).sum() / seats / WHOLE_WIN, (counted * scores).sum() / seats]

        return [means(is_own), means(~is_own)]

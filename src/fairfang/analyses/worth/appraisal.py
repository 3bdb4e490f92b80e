"""Measuring the worth of each option in one case, by banning it.

Each ban is first tried on the learners as they are. Only where that costs them something do they
practise without it, and they are then compared with learners who practised as much with no ban.
That they shun an option proves nothing, as another may be just like it. So they are made to try it.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from fairfang_kernels.engine.named_options import choosable, dealt_by_luck
from fairfang_kernels.model.strategies import LEARNED, NOTHING, StrategyChoice, choose_strategy
from fairfang_kernels.support.inputs import InputError, unknown_name

from ...planning.cells import PlannedCell
from ...results.base import Estimate
from ...results.worth import OptionWorth, PairWorth, WorthCase, WorthVerdict
from ..skill.skill_runner import ShareMeasurement, SkillCell, SkillRunner, win_rate_among
from ..skill.win_shares import CombinedShare
from .dealt_cards import DealtCards
from .takers import Takers, takers_in

SLIGHT = 0.01  # a loss in win rate, or a share of the score, that is not worth adapting to
SELDOM = 0.05  # the share of those offered it, under which an option counts as never taken
MOST_PAIRED = 4  # options, so that pairs take a fixed time


class Loss(NamedTuple):
    """What a ban costs: a share, with the measurement that has it."""

    measurement: ShareMeasurement
    share: CombinedShare
    has_adapted: bool

    def estimate(self, statements: int = 1) -> Estimate:
        """Its size, with an interval that allows for so many statements at once."""
        return self.measurement.estimate(self.share, statements)


class Appraisal:
    """The options of one case. Call `measure`; what it has found may be read at any time."""

    def __init__(
        self,
        skill_runner: SkillRunner,
        home: SkillCell,
        player: StrategyChoice,
        wanted: Sequence[str],
    ) -> None:
        """`home` has the `player` in every seat. With none `wanted`, it takes all the options."""
        self.skill_runner, self.home, self.cell, self.player = skill_runner, home, home.cell, player
        self.bans, dealt = choosable(self.cell.match), dealt_by_luck(self.cell.match)
        known = list(dict.fromkeys([*self.bans, *dealt]))
        if not known:
            raise InputError(
                f"{self.cell.match.game.title} names no cards or actions. Give it `questions`, as "
                'in {"buy": "cards"}; or `choices`, `move_names` or `usage`'
            )
        for name in (name for name in wanted if name not in known):
            raise unknown_name("card or action", name, known)
        self.names = list(dict.fromkeys(wanted)) or known
        self.chosen = [name for name in self.names if name not in dealt]
        self.dealt = DealtCards(skill_runner, home, [n for n in self.names if n in dealt])
        self.games = skill_runner.plan.scenario.usual_games
        self.has_begun, self.by_score, self.par = False, False, Estimate(0.0, 0.0, 0.0)
        self.takers: dict[str, Takers] = {}
        self.losses: dict[str, Loss] = {}
        self.harmful: list[str] = []  # shunned, and a loss to a player who tries one
        self.pairs: list[PairWorth] = []

    def measure(self, statements: int) -> None:
        """Play all that it needs. `statements` is the number of options in the whole analysis."""
        self._find_par()
        self.dealt.measure(self.games, self.by_score)
        self.takers = self.takers_in(self.cell, self.chosen)
        self._ban("Trying each ban", self.chosen, adapts=False)
        slight = SLIGHT * (abs(self.par.mean) if self.by_score else 1)
        costly = [name for name in self.chosen if self.losses[name].estimate().high > slight]
        self._ban("Adapting to each ban", costly, adapts=True)
        shares = {n: self.takers[n].when_offered for n in self.chosen if n not in costly}
        shunned = [name for name, share in shares.items() if share and share.mean < SELDOM]
        self._try_once(shunned, statements)
        self._try_pairs(statements)

    def where(self) -> dict[str, Any]:
        """The fields of an `InCase`."""
        own = self.home.conditions()
        return {key: own[key] for key in ("variant", "players", "sweep", "role")}

    def case(self) -> WorthCase:
        """Its conditions, and what a player gets who gives nothing up."""
        return WorthCase(**self.home.conditions(), by_score=self.by_score, par=self.par)

    def options(self, statements: int) -> list[OptionWorth]:
        """The options that have been measured, the most valuable first."""
        tables, verdicts = list(self.cell.match.game.option_tables()), self._verdicts(statements)
        found = [
            OptionWorth(
                **self.where(),
                name=name,
                worth=loss.estimate(),
                taken=self.takers[name].share,
                table=tables[self.bans[name][0][0]].title,
                has_adapted=loss.has_adapted,
                verdict=verdicts[name],
            )
            for name, loss in self.losses.items()
        ]
        found += self.dealt.options(self.where(), statements)
        return sorted(found, key=lambda option: -option.worth.mean)

    def takers_in(self, cell: PlannedCell, names: Sequence[str]) -> dict[str, Takers]:
        """Who takes each of these options, in games among learners."""
        options = {name: self.bans[name] for name in names}
        return takers_in(self.skill_runner, cell, self.home.role, options, self.games)

    def _rate(self, without: str, adapts: bool, but_once: bool = False) -> CombinedShare:
        """The win rate or the score of a player who is `without` this, at a table of learners."""
        values = {"effort": self.player.values["effort"], "without": without, "adapts": adapts}
        values["but_once"] = but_once
        is_usual = without == NOTHING and not adapts
        label = self.player.label if is_usual else choose_strategy(LEARNED, [], values).label
        rate = win_rate_among(self.home, label, self.player.label)
        return rate.counted_as("score") if self.by_score else rate

    def _played(self, stage: str, shares: Sequence[CombinedShare]) -> ShareMeasurement:
        measurement = ShareMeasurement(self.skill_runner, self.cell, shares, self.games)
        self.skill_runner.play(stage, [measurement.progress], self.skill_runner.seed)
        return measurement

    def _find_par(self) -> None:
        """Measure a player who gives nothing up; by its score, if it wins always or never."""
        wins = self._rate(NOTHING, adapts=False)
        may_score = self.home.has_scores and not self.home.has_rivals
        scores = [wins.counted_as("score")] if may_score else []
        measurement = self._played("Playing with no ban", [wins, *scores])
        self.by_score = may_score and measurement.estimate(wins).mean in (0, 1)
        self.par, self.has_begun = measurement.estimate(scores[0] if self.by_score else wins), True

    def _ban(self, stage: str, names: Sequence[str], adapts: bool) -> None:
        shares = {name: self._rate(NOTHING, adapts) - self._rate(name, adapts) for name in names}
        if shares:
            measurement = self._played(stage, list(shares.values()))
            self.losses |= {name: Loss(measurement, own, adapts) for name, own in shares.items()}

    def _try_once(self, names: Sequence[str], statements: int) -> None:
        shares = {
            n: self._rate(NOTHING, False) - self._rate(n, False, but_once=True) for n in names
        }
        if shares:
            estimate = self._played("Trying what is shunned", list(shares.values())).estimate
            self.harmful = [n for n, own in shares.items() if estimate(own, statements).low > 0]

    def _verdicts(self, statements: int) -> dict[str, WorthVerdict]:
        still_open = self._still_open(statements)
        return {name: self._verdict(name, still_open) for name in self.losses}

    def _verdict(self, name: str, statements: int) -> WorthVerdict:
        if not self.takers[name].when_offered:
            return "never a choice"
        loss = self.losses[name]
        sure = loss.estimate(statements)
        if sure.low > 0 and loss.has_adapted:
            return "essential" if sure.low > abs(self.par.mean) / 2 else "valuable"
        return "never worth taking" if name in self.harmful or sure.high < 0 else "undecided"

    def _still_open(self, statements: int) -> int:
        """How many statements to allow for, by Holm's method: each that is settled frees one."""
        left = statements
        while True:
            sure = (loss.estimate(left) for loss in self.losses.values())
            fewer = max(statements - sum(each.low > 0 or each.high < 0 for each in sure), 1)
            if fewer == left:
                return left
            left = fewer

    def _try_pairs(self, statements: int) -> None:
        """Ban the most valuable options two at a time.

        If each is of use only with the other, to lose both costs no more than to lose one.
        """
        if not (pairs := list(self._pairs_to_try(statements))):
            return
        shares = [
            (self._rate(NOTHING, True) - self._rate(a, True))
            - (self._rate(b, True) - self._rate(f"{a}+{b}", True))
            for a, b in pairs
        ]
        measurement = self._played("Trying pairs", shares)
        self.pairs = [
            PairWorth(
                **self.where(),
                names=pair,
                synergy=measurement.estimate(share),
                are_better_together=measurement.estimate(share, len(pairs)).low > 0,
            )
            for pair, share in zip(pairs, shares, strict=True)
        ]

    def _pairs_to_try(self, statements: int) -> Iterator[tuple[str, str]]:
        """Pairs whose worths leave room to lose both: no ban can cost more than all the wins."""
        worths = {name: loss.estimate().mean for name, loss in self.losses.items()}
        valuable = [name for name, own in self._verdicts(statements).items() if own == "valuable"]
        best = sorted(valuable, key=lambda name: -worths[name])[:MOST_PAIRED]
        return (
            (a, b) for a, b in combinations(best, 2) if worths[a] + worths[b] < abs(self.par.mean)
        )

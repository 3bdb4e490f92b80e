"""Seating strategies against each other in a scenario's cells, and measuring how they do."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import RANDOM, choose_strategy
from fairfang_kernels.support.inputs import InputError, errors_in, toml

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...execution.same_games import plays_one_game
from ...planning.cells import Group, PlannedCell, check_secrets
from ...planning.dotted_keys import without_count
from ...planning.plan import Plan, check_size, make_plan
from ...planning.rule_changes import Layer
from ...planning.scenario import Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...results.base import Estimate, Timing, critical
from ...results.skill import DuelVerdict
from ...stats.intervals import likely_bounds, score
from ...stats.strength import strengths
from ...stats.summary import conditions_of
from ...stats.training_luck import over_learners
from ...utils import added_up, flatten
from .entrants import names_entrants
from .win_shares import (
    CombinedShare,
    Counted,
    LineUp,
    PartyShare,
    ShareTally,
    ShareTallying,
    mean,
    units_in,
)


@dataclass(frozen=True)
class SkillCell:
    """A cell in which strategies are compared: seat against seat, or all in one role."""

    cell: PlannedCell
    role: str | None = None  # in a game with sides; the others play as the cell has them

    @property
    def has_rivals(self) -> bool:
        """Whether strategies meet seat against seat."""
        return self.cell.match.parties.are_seats

    @property
    def has_scores(self) -> bool:
        """Whether a strategy has a score of its own here: its seat's, or else its table's."""
        game = self.cell.match.game
        return game.has_standings if self.has_rivals else bool(game.score) and not self.role

    @property
    def others(self) -> dict[str, str]:
        """The strategy of each role but the one that is compared; empty in a game with no sides."""
        pairs = zip(self.cell.match.game.roles, self.cell.match.strategies, strict=False)
        return {role: choice.label for role, choice in pairs if self.role and role != self.role}

    def suited(self, labels: Iterable[str]) -> list[str]:
        """Those of these strategies that can play here."""
        return [label for label in labels if self.cell.match.game.suits(label, self.role)]

    def line_up_of(self, label: str) -> LineUp:
        """The line-up in which this strategy takes every seat, or every seat of the role."""
        if not self.role:
            return (label,) * self.cell.players
        return tuple(self.others.get(role, label) for role in self.cell.match.game.roles)

    def conditions(self) -> dict[str, Any]:
        """The fields of a `SkillConditions`, which say in a result where strategies met."""
        rivals = {"has_rivals": self.has_rivals, "role": self.role, "others": self.others}
        return conditions_of(self.cell) | rivals


class SkillRunner:
    """Holds a scenario's cells with their strategies left open, and plays line-ups in them."""

    def __init__(self, scenario: Scenario, runner: Runner) -> None:
        variants, game = scenario.file.variants, scenario.game
        self.left_out = [  # the variants that set strategies themselves
            name
            for name, table in variants.items()
            if any(map(is_strategies, map(without_count, flatten(table))))
        ]
        rules = flatten(scenario.overrides.rules)
        other_rules = {key: value for key, value in rules.items() if not names_entrants(key, game)}
        overrides = scenario.overrides.model_copy(update={"rules": other_rules})
        kept = {name: {} if name in self.left_out else table for name, table in variants.items()}
        self.plan = make_plan(  # left-out variants keep their place, for the cells' numbers
            replace(scenario, overrides=overrides).with_keys(variants=kept, goals={}),
            [] if game.sides else [Layer("", {STRATEGIES: RANDOM}, scenario.folder)],
        )
        cells = [cell for cell in self.plan.cells if cell.variant not in self.left_out]
        with errors_in(scenario.name):
            self.skill_cells = list(_by_role(cells, game) if game.sides else map(SkillCell, cells))
        self.runner, self.seed = runner, scenario.file.seed
        self.parse_strategy = cache(partial(choose_strategy, strategies=game.strategies))

    def seated(self, cell: PlannedCell, line_up: LineUp) -> PlannedCell:
        """A cell with this line-up in it, ready to play."""
        match = replace(cell.match, strategies=tuple(map(self.parse_strategy, line_up)))
        check_secrets(match)
        return replace(cell, match=match, command=_command_with(line_up, cell.command, match.game))

    def plan_for(self, groups: Sequence[Group], later: Sequence[str]) -> Plan:
        """The plan to check and compile before any play: these groups, and the strategies to come.

        Each of those that come `later` gets a table to itself, in the first cell that it suits.
        """
        homes = {label: home for home in self.skill_cells[::-1] for label in home.suited(later)}
        tables = [
            (self.seated(home.cell, home.line_up_of(label)),) for label, home in homes.items()
        ]
        plan = replace(self.plan, groups=[*groups, *tables]).affordable()
        check_size(len(plan.cells), plan.scenario)
        return plan

    def play(self, stage: str, groups: Sequence[GroupProgress[Any]], seed: int) -> None:
        """Bring each group up to its target. `stage` names this step in the progress."""
        self.runner.ready(replace(self.plan, groups=[each.group for each in groups]))
        self.runner.begin(stage)
        self.runner.expect(sum(each.target * len(each.group) for each in groups))
        self.runner.play(groups, seed)

    def is_level(self, lead: Estimate, has_rivals: bool) -> bool:
        """Whether a lead in wins is too small to tell two strategies apart.

        Rivals play to win, so for them it must also be shown to lie within the tolerance.
        """
        limit = self.plan.scenario.file.tolerance if has_rivals else math.inf
        return -limit < lead.low <= 0 <= lead.high < limit

    def about(self, partial: bool) -> dict[str, Any]:
        """The fields of a `SkillResult`, which a tournament and a ladder share."""
        left_out = [
            f"The variant {name} sets strategies, so it took no part." for name in self.left_out
        ]
        played = [skill_cell.cell.match.settings for skill_cell in self.skill_cells]
        return self.plan.scenario.about() | {
            "partial": partial,
            "notices": left_out + notices(self.plan.game, played),
            "strengths": strengths(skill_cell.cell for skill_cell in self.skill_cells),
            "games": self.runner.games,
            "timing": Timing(play_seconds=self.runner.seconds),
        }


def _command_with(line_up: LineUp, command: tuple[str, ...], game: Game) -> tuple[str, ...]:
    """A cell's replay command, with this line-up in it."""
    open_seats, taken = f"{STRATEGIES}={RANDOM}", f"{STRATEGIES}={toml(line_up)}"
    words = [taken if word == open_seats else word for word in command]
    if game.sides:
        for role, label in zip(game.roles, line_up, strict=True):
            key = f"{STRATEGIES}.{role}="
            words = [key + label if word.startswith(key) else word for word in words]
            if key + label not in words:
                words += ["--set", key + label]
    return tuple(words)


def _by_role(cells: Sequence[PlannedCell], game: Game) -> Iterator[SkillCell]:
    """A `SkillCell` for each role in each of these cells.

    A sweep of a role's own strategy makes no further case for that role.
    """
    if not all(cell.match.by_role for cell in cells):
        raise InputError(f"{STRATEGIES}: are compared role by role here; give them in a table")
    for role in game.roles:
        skill_cells: dict[str, SkillCell] = {}
        for cell in cells:
            sweep = {key: v for key, v in cell.sweep.items() if key != f"{STRATEGIES}.{role}"}
            skill_cell = SkillCell(replace(cell, sweep=sweep), role)
            rest = [value for key, value in sweep.items() if not is_strategies(key)]
            case = repr((cell.variant, cell.players, rest, skill_cell.others))
            skill_cells.setdefault(case, skill_cell)
        yield from skill_cells.values()


def share_in_seat(
    skill_cell: SkillCell, one: str, others: str, seat: int, counted: Counted = "share"
) -> CombinedShare:
    """The share of the win for one player in this seat, at a table of others; or its edge.

    With no rivals there is nobody to beat, so the one strategy takes every seat, or the role.
    """
    if not skill_cell.has_rivals:
        party = skill_cell.cell.match.parties.place_of(seat, skill_cell.role)
        return CombinedShare.of(PartyShare(skill_cell.line_up_of(one), party))
    line_up = tuple(one if place == seat else others for place in range(skill_cell.cell.players))
    return CombinedShare.of(PartyShare(line_up, seat, counted))


def win_rate_among(skill_cell: SkillCell, one: str, others: str) -> CombinedShare:
    """The win rate of one player at a table of others, over all seats."""
    seats = range(skill_cell.cell.players)
    return mean(share_in_seat(skill_cell, one, others, seat) for seat in seats)


def edge_over(skill_cell: SkillCell, one: str, others: str) -> CombinedShare:
    """How much more often one player wins than its rivals, at a table of others.

    With no rivals, it is how much more often it wins than the others would in its place.
    """
    if not skill_cell.has_rivals:
        return win_rate_among(skill_cell, one, others) - win_rate_among(skill_cell, others, one)
    seats = range(skill_cell.cell.players)
    return mean(share_in_seat(skill_cell, one, others, seat, "edge") for seat in seats)


def score_among(skill_cell: SkillCell, one: str, others: str) -> CombinedShare:
    """The score of one player at a table of others, over all seats; or that of its whole table."""
    return win_rate_among(skill_cell, one, others).counted_as("score")


def score_edge_over(skill_cell: SkillCell, one: str, others: str) -> CombinedShare:
    """How much more one player scores than its rivals do on average, at a table of others.

    With no rivals, it is how much more it scores than the others would in its place.
    """
    own = score_among(skill_cell, one, others)
    if not skill_cell.has_rivals:
        return own - score_among(skill_cell, others, one)
    seats = range(skill_cell.cell.players)
    rivals = (part._replace(party=s) for part, _ in own.terms for s in seats if s != part.party)
    return own - mean(map(CombinedShare.of, rivals))


class ShareMeasurement:
    """Measures some shares in one cell. Play its `progress`, and then ask for each `estimate`."""

    def __init__(
        self,
        skill_runner: SkillRunner,
        cell: PlannedCell,
        shares: Iterable[CombinedShare],
        deals: int = 0,
    ):
        self.skill_runner, self.cell = skill_runner, cell
        self._places = {share: place for place, share in enumerate(dict.fromkeys(shares))}
        task = ShareTallying(list(self._places), cell.match.parties)
        self.line_ups = list(task.points)
        group = tuple(skill_runner.seated(cell, line_up) for line_up in self.line_ups)
        self.progress = GroupProgress(group, task, deals)
        self._plays_one_game = cache(self._look_for_one_game)

    @property
    def tally(self) -> ShareTally:
        """The sums over the deals played so far. There must have been some."""
        return self.progress.tallies[0]

    def estimate(self, share: CombinedShare, statements: int = 1) -> Estimate:
        """A share's value, with an interval that allows for so many `statements` at once."""
        if not share.terms:
            return Estimate(0.0, 0.0, 0.0)
        deals = self.tally.games
        place = self._places[share]
        total = self.tally.sums[place]
        unit = units_in(share) * deals
        if self.is_exact(share):
            return Estimate(total / unit, total / unit, total / unit)
        bounds = share.least, 1.0
        if share.is_score:
            least, most = (
                end[place] / units_in(share) for end in (self.tally.least, self.tally.most)
            )
            room = likely_bounds(least, most, deals)[1] - most
            bounds = least - room, most + room  # a difference does not stop at zero
        variance = (self.tally.squares[place] * deals - total**2) / unit**2
        factions = self.cell.match.line_ups  # which sits where, if they change seats
        z = critical(statements) * math.sqrt(factions.inflation(deals) if factions else 1)
        found = score(total / unit, variance, deals, bounds, z)
        cells = dict(zip(self.line_ups, self.progress.group, strict=True))
        if not any(cells[part.line_up].match.efforts for part, _ in share.terms):
            return found
        each = sorted(self.tally.by_learner.values())
        by_learner = (sums[place] / units_in(share) / own_deals for own_deals, *sums in each)
        return over_learners(found, by_learner, z, bounds)

    def is_exact(self, share: CombinedShare) -> bool:
        """Whether each of a share's line-ups played one game over and over, so it has no luck."""
        place, tally = self._places[share], self.tally
        never_varies = tally.games > 1 and tally.least[place] == tally.most[place]
        return never_varies and all(self._plays_one_game(part.line_up) for part, _ in share.terms)

    def _look_for_one_game(self, line_up: LineUp) -> bool:
        cell = self.progress.group[self.line_ups.index(line_up)]
        return plays_one_game(cell, self.skill_runner.runner.devices, self.skill_runner.seed)

    def judge(
        self, lead: CombinedShare, score_lead: CombinedShare | None, statements: int
    ) -> tuple[DuelVerdict, bool]:
        """The verdict on a duel that is one of so many, and whether the score decided it.

        The score does if the wins are level, and every game was finished.
        """
        if score_lead is None:
            return self.verdict(lead, statements), False
        statements *= 2  # the wins and the score each get a chance
        on_wins = self.verdict(lead, statements)
        unfinished = dict(zip(self.line_ups, self.tally.unfinished, strict=True))
        if on_wins != "undecided" or any(unfinished[part.line_up] for part, _ in score_lead.terms):
            return on_wins, False
        place = self._places[lead]
        never_differ = self.tally.least[place] == self.tally.most[place] == 0
        scored = self.estimate(score_lead, statements)
        has_rivals = self.cell.match.parties.are_rivals
        is_level = never_differ or self.skill_runner.is_level(
            self.estimate(lead, statements), has_rivals
        )
        if not is_level or scored.low <= 0 <= scored.high:
            return on_wins, False
        return "better" if scored.low > 0 else "worse", True

    def verdict(self, lead: CombinedShare, statements: int) -> DuelVerdict:
        """Whether a lead is clearly above or below zero.

        It must stand among so many statements, and whoever would have won the unfinished games.
        """
        swings: dict[LineUp, float] = {}  # how far one game of each can move the lead
        for part, weight in lead.terms:
            swings[part.line_up] = max(swings.get(part.line_up, 0.0), abs(float(weight)))
        unfinished = dict(zip(self.line_ups, self.tally.unfinished, strict=True))
        at_stake = added_up(swing * unfinished[line_up] for line_up, swing in swings.items())
        doubt = at_stake / self.tally.games
        found = self.estimate(lead, statements)
        return "better" if found.low > doubt else "worse" if found.high < -doubt else "undecided"

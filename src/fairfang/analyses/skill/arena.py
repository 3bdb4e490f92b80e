"""A scenario's cells with their strategies left open, and bouts between strategies in them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from typing import Any

from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import RANDOM, choose_strategy
from fairfang_kernels.support.inputs import InputError, toml, within

from ...execution.jobs import GroupProgress
from ...execution.runner import Runner
from ...planning.cells import Group, PlannedCell, check_secrets
from ...planning.plan import Plan, check_size, make_plan
from ...planning.rule_changes import Layer, without_count
from ...planning.scenario import Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...results.base import Estimate, Timing, critical
from ...results.skill import DuelVerdict
from ...stats.intervals import score
from ...stats.summary import conditions_of
from ...utils import flatten
from .entrants import names_entrants
from .win_shares import LineUp, Moments, PartyShare, Scorer, Share, mean, whole


@dataclass(frozen=True)
class Venue:
    """A cell in which strategies are compared: seat against seat, or all in one role."""

    cell: PlannedCell
    role: str | None = None  # in a game with sides; the others play as the cell has them

    @property
    def has_rivals(self) -> bool:
        """Whether strategies meet seat against seat."""
        return self.cell.match.parties.are_seats

    @property
    def others(self) -> dict[str, str]:
        pairs = zip(self.cell.match.game.roles, self.cell.match.strategies, strict=False)
        return {role: each.label for role, each in pairs if self.role and role != self.role}

    def suited(self, labels: Iterable[str]) -> list[str]:
        return [each for each in labels if self.cell.match.game.suits(each, self.role)]

    def taken_by(self, label: str) -> LineUp:
        """Every seat, or the role."""
        if not self.role:
            return (label,) * self.cell.players
        return tuple(self.others.get(role, label) for role in self.cell.match.game.roles)

    def conditions(self) -> dict[str, Any]:
        """The fields of a `SkillConditions`."""
        own = {"has_rivals": self.has_rivals, "role": self.role, "others": self.others}
        return conditions_of(self.cell) | own


class Arena:
    def __init__(self, scenario: Scenario, runner: Runner) -> None:
        variants, game = scenario.file.variants, scenario.game
        self.left_out = [
            name
            for name, table in variants.items()
            if any(map(is_strategies, map(without_count, flatten(table))))
        ]
        rules = flatten(scenario.overrides.rules)
        typed = {key: value for key, value in rules.items() if not names_entrants(key, game)}
        overrides = scenario.overrides.model_copy(update={"rules": typed})
        kept = {name: {} if name in self.left_out else own for name, own in variants.items()}
        self.plan = make_plan(  # left-out variants keep their place, for the cells' numbers
            replace(scenario, overrides=overrides).but(variants=kept, goals={}),
            [] if game.sides else [Layer("", {STRATEGIES: RANDOM}, scenario.folder)],
        )
        cells = [cell for cell in self.plan.cells if cell.variant not in self.left_out]
        with within(scenario.name):
            self.venues = list(_by_role(cells, game) if game.sides else map(Venue, cells))
        self.runner, self.seed = runner, scenario.file.seed
        self.choice = cache(partial(choose_strategy, strategies=game.strategies))

    def seated(self, cell: PlannedCell, line_up: LineUp) -> PlannedCell:
        match = replace(cell.match, strategies=tuple(map(self.choice, line_up)))
        check_secrets(match)
        return replace(cell, match=match, command=_naming(line_up, cell.command, match.game))

    def planned(self, groups: Sequence[Group], later: Sequence[str]) -> Plan:
        """The strategies that come `later` are checked and compiled with the rest."""
        homes = {label: venue for venue in self.venues[::-1] for label in venue.suited(later)}
        tables = [
            (self.seated(venue.cell, venue.taken_by(label)),) for label, venue in homes.items()
        ]
        plan = replace(self.plan, groups=[*groups, *tables]).affordable()
        check_size(len(plan.cells), plan.scenario)
        return plan

    def play(self, stage: str, tracks: Sequence[GroupProgress[Any]], seed: int) -> None:
        self.runner.ready(replace(self.plan, groups=[track.group for track in tracks]))
        self.runner.begin(stage)
        self.runner.expect(sum(track.target * len(track.group) for track in tracks))
        self.runner.play(tracks, seed)

    def about(self, partial: bool) -> dict[str, Any]:
        """The fields of a `SkillResult`."""
        own = [f"The variant {name} sets strategies, so it took no part." for name in self.left_out]
        played = [venue.cell.match.settings for venue in self.venues]
        return self.plan.scenario.about() | {
            "partial": partial,
            "notices": own + notices(self.plan.game, played),
            "games": self.runner.games,
            "timing": Timing(play_seconds=self.runner.seconds),
        }


def _naming(line_up: LineUp, command: tuple[str, ...], game: Game) -> tuple[str, ...]:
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


def _by_role(cells: Sequence[PlannedCell], game: Game) -> Iterator[Venue]:
    """A sweep of a role's own strategy makes no further case for that role."""
    if not all(cell.match.by_role for cell in cells):
        raise InputError(f"{STRATEGIES}: are compared role by role here; give them in a table")
    for role in game.roles:
        venues: dict[str, Venue] = {}
        for cell in cells:
            sweep = {key: v for key, v in cell.sweep.items() if key != f"{STRATEGIES}.{role}"}
            venue = Venue(replace(cell, sweep=sweep), role)
            rest = [value for key, value in sweep.items() if not is_strategies(key)]
            venues.setdefault(repr((cell.variant, cell.players, rest, venue.others)), venue)
        yield from venues.values()


def in_seat(venue: Venue, one: str, others: str, seat: int, is_edge: bool = False) -> Share:
    """With no rivals there is nobody to beat, so the one strategy takes every seat, or the role."""
    if not venue.has_rivals:
        party = venue.cell.match.parties.place_of(seat, venue.role)
        return Share.of(PartyShare(venue.taken_by(one), party))
    line_up = tuple(one if each == seat else others for each in range(venue.cell.players))
    return Share.of(PartyShare(line_up, seat, is_edge))


def alone(venue: Venue, one: str, others: str) -> Share:
    """The win rate of one player at a table of others, over all seats."""
    return mean(in_seat(venue, one, others, seat) for seat in range(venue.cell.players))


def edge(venue: Venue, one: str, others: str) -> Share:
    """How much more often that player wins than its rivals, or than the others would."""
    if not venue.has_rivals:
        return alone(venue, one, others) - alone(venue, others, one)
    return mean(in_seat(venue, one, others, seat, True) for seat in range(venue.cell.players))


class Bout:
    """Some shares in one cell, and the games that they need."""

    def __init__(self, arena: Arena, cell: PlannedCell, shares: Iterable[Share], deals: int = 0):
        self.cell, self._places = cell, dict(zip(dict.fromkeys(shares), count(), strict=False))
        scorer = Scorer(list(self._places), cell.match.parties)
        self.line_ups = list(scorer.points)
        group = tuple(arena.seated(cell, line_up) for line_up in self.line_ups)
        self.track = GroupProgress(group, scorer, deals)

    @property
    def moments(self) -> Moments:
        return self.track.tallies[0]

    def measure(self, share: Share, statements: int = 1) -> Estimate:
        if not share.terms:
            return Estimate(0.0, 0.0, 0.0)
        deals, place, casting = self.moments.games, self._places[share], self.cell.match.line_ups
        total, unit = self.moments.sums[place], whole(share) * deals
        variance = (self.moments.squares[place] * deals - total**2) / unit**2
        z = critical(statements) * math.sqrt(casting.inflation(deals) if casting else 1)
        return score(total / unit, variance, deals, (share.least, 1), z)

    def verdict(self, lead: Share, statements: int) -> DuelVerdict:
        """Among so many statements, and whoever would have won the unfinished games."""
        swings = dict[LineUp, float]()
        for part, weight in lead.terms:
            swings[part.line_up] = max(swings.get(part.line_up, 0.0), abs(float(weight)))
        unfinished = dict(zip(self.line_ups, self.moments.unfinished, strict=True))
        doubt = sum(swing * unfinished[each] for each, swing in swings.items()) / self.moments.games
        found = self.measure(lead, statements)
        return "better" if found.low > doubt else "worse" if found.high < -doubt else "undecided"

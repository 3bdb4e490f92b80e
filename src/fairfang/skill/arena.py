"""A scenario's cells with their strategies left open, and bouts between strategies in them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import Any

from fairfang_kernels.inputs import toml
from fairfang_kernels.notices import notices
from fairfang_kernels.strategies import RANDOM, choose_strategy

from ..cells import Group, PlannedCell, check_secrets
from ..contests import Outcome
from ..intervals import critical, score
from ..jobs import Track
from ..layers import Layer, without_count
from ..plan import Plan, check_size, make_plan
from ..result import Estimate, Timing
from ..runner import Runner
from ..scenario import Scenario, flatten
from ..seating import STRATEGIES, is_strategies
from ..text import plain
from .shares import LineUp, Moments, Part, Scorer, Share, mean, whole


class Arena:
    def __init__(self, scenario: Scenario, runner: Runner) -> None:
        variants = scenario.file.variants
        self.left_out = [
            name
            for name, table in variants.items()
            if any(map(is_strategies, map(without_count, flatten(table))))
        ]
        typed = {k: v for k, v in flatten(scenario.overrides.rules).items() if not is_strategies(k)}
        overrides = scenario.overrides.model_copy(update={"rules": typed})
        kept = {name: {} if name in self.left_out else own for name, own in variants.items()}
        self.plan = make_plan(  # left-out variants keep their place, for the cells' numbers
            replace(scenario, overrides=overrides).but(variants=kept, goals={}),
            [Layer("", {STRATEGIES: RANDOM}, scenario.folder)],
        )
        self.cells = [cell for cell in self.plan.cells if cell.variant not in self.left_out]
        self.runner, self.seed = runner, scenario.file.seed
        self.choice = cache(partial(choose_strategy, strategies=scenario.game.strategies))

    def seated(self, cell: PlannedCell, line_up: LineUp) -> PlannedCell:
        match = replace(cell.match, strategies=tuple(map(self.choice, line_up)))
        check_secrets(match)
        open_seats, taken = f"{STRATEGIES}={RANDOM}", f"{STRATEGIES}={toml(line_up)}"
        command = tuple(taken if word == open_seats else word for word in cell.command)
        return replace(cell, match=match, command=command)

    def planned(self, groups: Sequence[Group], later: Iterable[str]) -> Plan:
        """The strategies that come `later` are checked and compiled with the rest."""
        first = self.cells[0]
        tables = [(self.seated(first, (label,) * first.players),) for label in later]
        plan = replace(self.plan, groups=[*groups, *tables]).affordable()
        check_size(len(plan.cells), plan.scenario)
        return plan

    def play(self, stage: str, tracks: Sequence[Track], seed: int) -> None:
        self.runner.ready(replace(self.plan, groups=[track.group for track in tracks]))
        self.runner.progress.beginning(stage)
        self.runner.expect(sum(track.target * len(track.group) for track in tracks))
        self.runner.play(tracks, seed)

    def about(self, partial: bool) -> dict[str, Any]:
        """The fields of a `Study`."""
        game, scenario = self.plan.game, self.plan.scenario
        own = [f"The variant {name} sets strategies, so it took no part." for name in self.left_out]
        return {
            "game": scenario.game_name,
            "title": game.title,
            "question": scenario.file.question,
            "seed": self.seed,
            "partial": partial,
            "has_secrets": bool(game.redeal),
            "defaults": scenario.defaults.model_dump(mode="json"),
            "notices": own + notices(game, [cell.match.settings for cell in self.cells]),
            "rulings": list(game.rulings),
            "games": self.runner.games,
            "timing": Timing(play_seconds=self.runner.seconds),
        }


def conditions_of(cell: PlannedCell) -> dict[str, Any]:
    settings = cell.match.settings
    return {
        "variant": cell.variant,
        "players": cell.players,
        "sweep": plain(cell.sweep),
        "settings": settings.model_dump(mode="json"),
        "guesses": settings.guesses(),
        "has_rivals": cell.match.has_rivals,
    }


def in_seat(cell: PlannedCell, one: str, others: str, seat: int, is_edge: bool = False) -> Share:
    """With no rivals there is nobody to beat, so the one strategy takes every seat."""
    if not cell.match.has_rivals:
        return Share.of(Part((one,) * cell.players, 0))
    line_up = tuple(one if each == seat else others for each in range(cell.players))
    return Share.of(Part(line_up, seat, is_edge))


def alone(cell: PlannedCell, one: str, others: str) -> Share:
    """The win rate of one player at a table of others, over all seats."""
    return mean(in_seat(cell, one, others, seat) for seat in range(cell.players))


def edge(cell: PlannedCell, one: str, others: str) -> Share:
    """How much more often that player wins than its rivals, or than the others would."""
    if not cell.match.has_rivals:
        return alone(cell, one, others) - alone(cell, others, one)
    return mean(in_seat(cell, one, others, seat, True) for seat in range(cell.players))


class Bout:
    """Some shares in one cell, and the games that they need."""

    def __init__(self, arena: Arena, cell: PlannedCell, shares: Iterable[Share], deals: int = 0):
        self.cell, self._places = cell, dict(zip(dict.fromkeys(shares), count(), strict=False))
        scorer = Scorer(list(self._places), cell.players, cell.match.has_rivals)
        self.line_ups = list(scorer.points)
        group = tuple(arena.seated(cell, line_up) for line_up in self.line_ups)
        self.track = Track(group, deals, count=scorer)

    @property
    def moments(self) -> Moments:
        moments: Moments = self.track.tallies[0]
        return moments

    def measure(self, share: Share, statements: int = 1) -> Estimate:
        if not share.terms:
            return Estimate(0.0, 0.0, 0.0)
        deals, place, casting = self.moments.games, self._places[share], self.cell.match.casting
        total, unit = self.moments.sums[place], whole(share) * deals
        variance = (self.moments.squares[place] * deals - total**2) / unit**2
        z = critical(statements) * math.sqrt(casting.inflation(deals) if casting else 1)
        return score(total / unit, variance, deals, (share.least, 1), z)

    def verdict(self, lead: Share, statements: int) -> Outcome:
        """Among so many statements, and whoever would have won the unfinished games."""
        swings = dict[LineUp, float]()
        for part, weight in lead.terms:
            swings[part.line_up] = max(swings.get(part.line_up, 0.0), abs(float(weight)))
        unfinished = dict(zip(self.line_ups, self.moments.unfinished, strict=True))
        doubt = sum(swing * unfinished[each] for each, swing in swings.items()) / self.moments.games
        found = self.measure(lead, statements)
        return "better" if found.low > doubt else "worse" if found.high < -doubt else "undecided"

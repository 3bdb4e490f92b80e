"""One cell, ready to play: a variant, at a player count, at a point of the sweep."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from fairfang_kernels.engine.learners import Learners
from fairfang_kernels.engine.match import Match
from fairfang_kernels.engine.plain_secrets import likely_secret, undeclared_cards
from fairfang_kernels.engine.secret_variables import secret_in_a_variable
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import LEARNED
from fairfang_kernels.primitives.records import Record
from fairfang_kernels.support.faults import TO_WATCH, GameError, Line, authors_code
from fairfang_kernels.support.inputs import InputError, errors_in

from ..results.base import BASELINE
from ..results.figures import FACTION_GAP, SEAT_GAP
from ..text import as_typed
from ..utils import flatten
from .rule_changes import Layer, Setup, stack
from .scenario import Overrides, Scenario

THOROUGH_CELLS = 12  # of a plan, in which to look for secrets in variables; each takes a second


@dataclass(frozen=True)
class Case:
    """One number of players, at one point of the sweep. Every variant is played in each case."""

    players: int
    sweep: dict[str, Any]
    seed: int  # for training `learned`
    baseline: Setup
    pinned: Sequence[Layer]  # the baseline's top layers, which `--set` gave or could give


@dataclass(frozen=True)
class PlannedCell:
    """One variant in one case, with the match that plays it. Cells are numbered from 1."""

    number: int
    variant: str
    players: int
    sweep: dict[str, Any]
    match: Match
    command: tuple[str, ...]  # the words that replay it, less the seed and the game's number
    layers: Sequence[Layer]  # its changes to the scenario's own rules, beside those of the sweep

    @cached_property
    def gap_of_strategies(self) -> str | None:
        """The name of the gap that lies between different strategies here, if one does.

        Such a gap says nothing of the seats or factions. Sides, and roles with strategies of their
        own, cannot all play alike, so they are judged as they play.
        """
        match, game = self.match, self.match.game
        if game.sides or len({choice.label for choice in match.strategies}) == 1:
            return None
        labels = Counter(c.label for c in match.strategies if game.suits(c.name, None))
        if len(labels) < 2:
            return None
        return FACTION_GAP if match.by_role else SEAT_GAP

    @contextmanager
    def replayable(self, seed: int) -> Iterator[None]:
        """Add to any fault raised inside the command that replays the game at fault."""
        try:
            yield
        except GameError as fault:
            if fault.game:
                words = *self.command, "--seed", str(seed), "--game", str(fault.game)
                fault.advice.append(TO_WATCH + as_typed(words))
            raise


Group = tuple[PlannedCell, ...]  # a case's baseline and then its variants, on the same dice


def make_cell(
    number: int,
    case: Case,
    variant: str,
    layers: Sequence[Layer],
    game: Game,
    command: tuple[str, ...],
) -> PlannedCell:
    """Put a variant's layers over a case's baseline, and have the game prepare those rules."""
    players = case.players
    match = _match(case, variant, layers, game)
    check_secrets(match, is_thorough=number <= THOROUGH_CELLS)
    on_top = [layer for layer in (*case.pinned, *layers) if layer.only_for in (None, players)]
    return PlannedCell(number, variant, players, case.sweep, match, command, on_top)


def _match(case: Case, variant: str, layers: Sequence[Layer], game: Game) -> Match:
    players = case.players
    setup = stack(case.baseline, layers, players, game)
    choices, by_role = setup.seating.choices(players)
    line_ups = setup.seating.line_ups(game, players)
    with errors_in("" if variant == BASELINE else f"variants.{variant}"), authors_code():
        rules = game.prepare(setup.settings, players)
    if not isinstance(rules, Record):
        raise GameError("`prepare` should return a Record", Line.of(game.prepare))
    learners = Learners(case.seed, partial(_match, case, BASELINE, [], game) if layers else None)
    return Match(game, setup.settings, players, choices, rules, line_ups, by_role, 0, learners)


def most_demanding(cells: Iterable[PlannedCell]) -> Match:
    """A match that needs all that these cells' matches do, so that its kernel can play them all."""
    by_level = {cell.match.kernel_level: cell.match for cell in reversed(list(cells))}
    fullest = by_level.pop(max(by_level))
    lacking = [match for level, match in by_level.items() if level & ~fullest.kernel_level]
    more = tuple(choice for match in lacking for choice in match.strategies)
    return replace(fullest, strategies=fullest.strategies + more) if more else fullest


def check_secrets(match: Match, imaginer: str = "", is_thorough: bool = True) -> None:
    """Refuse to imagine games from a position if that would show every card, or a secret.

    A game that may have those must declare them. `imaginer` is the message's name for whoever would
    imagine them; by default, the match's first agent, or `learned`.
    """
    game = match.game
    who = imaginer or next((agent.name for agent in match.agents), LEARNED if match.efforts else "")
    if who and (cards := undeclared_cards(game)):
        raise InputError(
            f"{who} would see {cards} of {game.title}, and their order. Declare what is secret, "
            "as in Hidden[Deck[52]] and PerSeat[Private[Pile[7]]]; if all that is face up, give "
            "the game a `redeal` that does nothing"
        )
    replays_turns = is_thorough and (imaginer or match.agents)
    if replays_turns and (fault := secret_in_a_variable(match.sitting)):
        raise InputError(f"{who} would peek: {fault.line}: {fault.cause}")
    if who and (found := likely_secret(match)):
        raise InputError(
            f"{who} would see `{found[0]}`, which may be a secret: it {found[1]}. If it is, "
            f"declare it `Hidden` or `Private`; if nothing is secret, give {game.title} a `redeal` "
            "that does nothing"
        )


def replay_command(
    scenario: Scenario,
    layers: Sequence[Layer],
    sweep: Mapping[str, Any] | None = None,
    players: int | None = None,
) -> tuple[str, ...]:
    """The `fairfang replay` command whose options give these layers and this point of the sweep."""
    changes = flatten(sweep or {})
    for layer in layers:
        is_for_all = not layer.only_for or layer.only_for == players
        prefix = "" if is_for_all else f"for_players.{layer.only_for}."
        changes |= {prefix + key: value for key, value in layer.written.items()}
    counts = [players] if players else scenario.overrides.players
    options = Overrides.model_construct(players=counts, rules=changes).as_typed()
    return "fairfang", "replay", scenario.name or "SCENARIO", *options

"""`replay`: one game of a scenario, played again in plain Python and told turn by turn."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from fairfang_kernels import Dice, Moves
from fairfang_kernels.inputs import InputError, toml, unknown, within
from fairfang_kernels.playout import ENDING, TURNS, UNFINISHED, WINNERS, playout
from fairfang_kernels.records import copy

from .plan import Plan, PlannedCell, make_plan
from .scenario import MAX_GAMES, Players, Source, load_scenario
from .text import capital

Say = Callable[[str], object]
INDENT = "  "


def replay(
    scenario: Source,
    game: int = 1,
    *,
    cell: int | None = None,
    variant: str | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    say: Say = print,
) -> None:
    """Tell game number `game` of a cell: the one numbered `cell`, or the first of `variant`."""
    if not 1 <= game <= MAX_GAMES:
        raise InputError(f"--game: games are numbered from 1 to {MAX_GAMES:,}, not {game}")
    plan = make_plan(load_scenario(scenario, seed=seed, players=players, rules=rules).but(goals={}))
    with within(plan.scenario.name):
        chosen = _choose(plan, cell, variant)
    seed = plan.scenario.file.seed
    conditions = [f"{key} = {toml(value)}" for key, value in chosen.sweep.items()]
    say(f"{plan.game.title}: game {game:,} of seed {seed}")
    say(
        f"Cell {chosen.number} of {len(plan.cells)}: "
        + ", ".join([f"{chosen.players} players", chosen.variant, *conditions])
    )
    Teller(chosen, say).tell(seed, game)


def _choose(plan: Plan, number: int | None, variant: str | None) -> PlannedCell:
    cells = plan.cells
    if number is not None:
        if not 1 <= number <= len(cells):
            raise InputError(f"--cell: cells are numbered from 1 to {len(cells)}, not {number}")
        cells = [cells[number - 1]]
    for cell in cells:
        if variant in (None, cell.variant):
            return cell
    if number is not None:
        raise InputError(f"--variant: cell {number} is {cells[0].variant}; give one or the other")
    with within("--variant"):
        raise unknown("variant", str(variant), [cell.variant for cell in plan.groups[0]])


class Teller:
    """Wraps a game's kernels, so that the loop that plays every game also tells this one."""

    def __init__(self, cell: PlannedCell, say: Say) -> None:
        self.match, self.game, self.say = cell.match, cell.match.game, say
        self.narrator = self.game.narrator(self.match.settings, self.match.rules)
        self.options: list[str] = []

    def tell(self, seed: int, number: int) -> None:
        for seat, choice in enumerate(self.match.lineup):
            self.say(f"{capital(self.narrator.seat(seat))} plays {choice.label}.")
        told = replace(
            self.game,
            setup=self.setup,
            begin_turn=self.begin_turn,
            legal=self.legal,
            apply=self.apply,
        )
        (row,) = self.match.play(playout(told), seed, range(number, number + 1)).tolist()
        self.say("")
        if row[ENDING] == UNFINISHED:
            self.say(f"The game is unfinished after {row[TURNS]} turns.")
            return
        seats = [s for s in range(len(self.match.lineup)) if row[WINNERS] >> s & 1]
        winners = " and ".join(map(self.narrator.seat, seats))
        outcome = f"{winners} {'wins' if len(seats) == 1 else 'win'}" if seats else "it is a draw"
        ending = list(self.game.endings)[row[ENDING]]
        self.say(f"{capital(outcome)} by {ending} after {row[TURNS]} turns.")

    def setup(self, rules: Any, state: Any, dice: Dice) -> None:
        self.game.setup(rules, state, dice)
        for line in self.narrator.setup(state):
            self.say(line)

    def begin_turn(self, rules: Any, state: Any, dice: Dice) -> None:
        self.say("")
        self.say(f"Turn {state.turns}: {self.narrator.seat(state.seat)}")
        before = copy(state)
        self.game.begin_turn(rules, state, dice)
        self._lines(self.narrator.begin_turn(before, state))

    def legal(self, rules: Any, state: Any, moves: Moves) -> None:
        self.game.legal(rules, state, moves)
        self.options = [self.narrator.option(state, moves.listed[i]) for i in range(moves.count)]

    def apply(self, rules: Any, state: Any, move: int, dice: Dice) -> None:
        before, chosen = copy(state), self.narrator.option(state, move)
        if len(self.options) == 1:
            self._lines([f"Only option: {chosen}."])
        else:
            self._lines([f"Options: {'; '.join(self.options)}.", f"Picks: {chosen}."])
        self.game.apply(rules, state, move, dice)
        self._lines(self.narrator.apply(before, state))

    def _lines(self, lines: list[str]) -> None:
        for line in lines:
            self.say(INDENT + line)

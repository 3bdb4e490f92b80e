"""`replay`: one game of a scenario, played again in plain Python and told turn by turn."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from fairfang_kernels import Dice, Moves
from fairfang_kernels.engine import compiled_thinker, plain_thinker
from fairfang_kernels.faults import Fault, authors_code
from fairfang_kernels.game import no_choice
from fairfang_kernels.inputs import InputError, toml, unknown, within
from fairfang_kernels.playout import playout
from fairfang_kernels.recording import ENDING, SCORE, SIDES, TIED, TURNS, UNFINISHED, WINNERS
from fairfang_kernels.records import copy
from fairfang_kernels.referee import Referee
from fairfang_kernels.table import FINISHED
from fairfang_kernels.turns import Chooser

from .cells import PlannedCell
from .plan import Plan, make_plan
from .runner import Progress
from .scenario import MAX_GAMES, Players, Source, load_scenario
from .text import capital, counted

Say = Callable[[str], object]
INDENT = "  "
PASS = "pass"  # an option with no name, where there are others


def replay(
    scenario: Source,
    game: int = 1,
    *,
    cell: int | None = None,
    variant: str | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    interpreted: bool = False,
    say: Say = print,
    progress: Progress | None = None,
) -> None:
    """Tell game number `game` of a cell: the one numbered `cell`, or the first of `variant`."""
    if not 1 <= game <= MAX_GAMES:
        raise InputError(f"--game: games are numbered from 1 to {MAX_GAMES:,}, not {game}")
    plan = make_plan(load_scenario(scenario, seed=seed, players=players, rules=rules).but(goals={}))
    with within(plan.scenario.name):
        chosen = _choose(plan, cell, variant)
    seed = plan.scenario.file.seed
    if interpreted or not chosen.match.agents:
        think = plain_thinker(chosen.match)
    else:
        compiling = partial((progress or Progress()).compiling, f"{plan.game.title} for search")
        think = compiled_thinker(chosen.match, compiling)
    conditions = [f"{key} = {toml(value)}" for key, value in chosen.sweep.items()]
    say(f"{plan.game.title}: game {game:,} of seed {seed}")
    say(
        f"Cell {chosen.number} of {len(plan.cells)}: "
        + ", ".join([counted(chosen.players, "player"), chosen.variant, *conditions])
    )
    Teller(chosen, say).tell(seed, game, think)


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
        self.match, self.game, self.say = cell.match, Referee(cell.match.game).watched(), say
        with authors_code():
            self.narrator = self.game.narrator(
                self.match.settings, self.match.rules, self.game.move_names
            )
        self.options: list[str] = []
        self.mover = 0  # whose turn it is

    def tell(self, seed: int, number: int, think: Chooser | None = None) -> None:
        match, numbers = self.match, range(number, number + 1)
        with authors_code():
            names = list(map(self.narrator.seat, range(match.players)))
        told = replace(
            self.game,
            setup=self.setup,
            begin_turn=self.begin_turn,
            legal=self.legal,
            apply=self.apply,
        )
        (row,) = match.play(playout(told, think), seed, numbers).tolist()
        self.say("")
        if row[ENDING] == UNFINISHED:
            self.say(f"The game is unfinished after {row[TURNS]} turns.")
            return
        winners = [name for seat, name in enumerate(names) if row[WINNERS] >> seat & 1]
        sides = [
            side for place, side in enumerate(self.game.sides) if row[WINNERS] & SIDES << place
        ]
        if row[WINNERS] == TIED:
            outcome = "it is a draw"
        elif sides:
            outcome = f"the win goes to {' and '.join(sides)}"
        elif winners and match.has_rivals:
            outcome = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}"
        else:
            outcome = f"the game is {'won' if winners else 'lost'}"
        ending = list(self.game.endings)[row[ENDING]]
        how = (f" ({ending})" if sides else f" by {ending}") * (ending != FINISHED)
        score = f", with a score of {row[SCORE]}"
        self.say(
            f"{capital(outcome)}{how} after {row[TURNS]} turns{score * bool(self.game.score)}."
        )

    def setup(self, rules: Any, state: Any, dice: Dice) -> None:
        self.game.setup(rules, state, dice)
        for seat, role in enumerate(state.role):
            place = self.game.roles.index(role) if self.match.by_role else seat
            who, label = capital(self.narrator.seat(seat)), self.match.strategies[place].label
            self.say(f"{who} plays {label}{f' as {role}' * bool(role)}.")
        for line in self.narrator.setup(state):
            self.say(line)

    def begin_turn(self, rules: Any, state: Any, dice: Dice) -> None:
        self.say("")
        self.say(f"Turn {state.turns}: {self.narrator.seat(state.seat)}")
        self.mover = state.seat
        with self._telling(self.narrator.begin_turn, copy(state), state):
            self.game.begin_turn(rules, state, dice)

    def legal(self, rules: Any, state: Any, moves: Moves) -> None:
        self.game.legal(rules, state, moves)
        self.options = [self.narrator.option(state, move) for move in moves]

    def apply(self, rules: Any, state: Any, move: int, dice: Dice) -> None:
        before, chosen = copy(state), self.narrator.option(state, move)
        if len(self.options) > 1:
            options = "; ".join(dict.fromkeys(each or PASS for each in self.options))
            who = (
                f"{capital(self.narrator.seat(state.seat))} picks"
                if state.seat != self.mover
                else "Picks"
            )
            self._lines([f"Options: {options}.", f"{who}: {chosen or PASS}."])
        elif chosen and self.match.game.legal is not no_choice:
            whose = f" for {self.narrator.seat(state.seat)}" * (state.seat != self.mover)
            self._lines([f"Only option{whose}: {chosen}."])
        with self._telling(self.narrator.apply, before, state):
            self.game.apply(rules, state, move, dice)

    @contextmanager
    def _telling(self, tell: Callable[..., list[str]], *states: Any) -> Iterator[None]:
        """Also when the referee objects to what was done, since that is what one came to see."""
        try:
            yield
        except Fault:
            self._lines(tell(*states))
            raise
        self._lines(tell(*states))

    def _lines(self, lines: list[str]) -> None:
        for line in lines:
            self.say(INDENT + line)

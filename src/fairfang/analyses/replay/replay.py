"""`replay`: one game of a scenario, played again in plain Python and told turn by turn."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from fairfang_kernels import Dice, Drawing, Moves
from fairfang_kernels.model.game import no_choice
from fairfang_kernels.model.parties import TIED
from fairfang_kernels.model.table import FINISHED
from fairfang_kernels.play.game_row import ENDING, RESULT, SCORE, TURNS, UNFINISHED
from fairfang_kernels.play.playout import playout
from fairfang_kernels.play.referee import Referee
from fairfang_kernels.play.turn_loop import Chooser
from fairfang_kernels.primitives.records import copy
from fairfang_kernels.support.faults import Fault, Line, authors_code
from fairfang_kernels.support.inputs import InputError, toml, unknown, within

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.cells import PlannedCell
from ...planning.plan import Plan, make_plan
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source
from ...results.story import Pieces
from ...text import capital, counted
from ..session import open_session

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
    written, runner = open_session(scenario, locals())
    plan, teller = ready_to_tell(written, game, cell, variant, runner, say)
    say(f"{plan.game.title}: game {game:,} of seed {teller.seed}")
    say(heading(plan, teller.cell))
    teller.tell()


def ready_to_tell(
    scenario: Scenario, game: int, cell: int | None, variant: str | None, runner: Runner, say: Say
) -> tuple[Plan, "GameTeller"]:
    """Find the cell that is asked for, and make the teller of one of its games."""
    if not 1 <= game <= MAX_GAMES:
        raise InputError(f"--game: games are numbered from 1 to {MAX_GAMES:,}, not {game}")
    plan = make_plan(scenario.but(goals={}))
    with within(plan.scenario.name):
        chosen = _choose(plan, cell, variant)
    think = runner.devices.thinker(chosen.match)
    return plan, GameTeller(chosen, plan.scenario.file.seed, game, think, say)


def heading(plan: Plan, cell: PlannedCell) -> str:
    conditions = [f"{key} = {toml(value)}" for key, value in cell.sweep.items()]
    about = ", ".join([counted(cell.players, "player"), cell.variant, *conditions])
    return f"Cell {cell.number} of {len(plan.cells)}: {about}"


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


@dataclass
class Turn:
    """Or the setup."""

    title: str
    lines: list[str] = field(default_factory=list)
    state: Any = None  # at its end


class GameTeller:
    """Wraps a game's kernels, so that the loop that plays every game also tells this one."""

    def __init__(
        self, cell: PlannedCell, seed: int, number: int, think: Chooser | None, say: Say
    ) -> None:
        self.cell, self.match, self.game = cell, cell.match, Referee(cell.match.game).watched()
        self.seed, self.number, self.think, self.say = seed, number, think, say
        with authors_code():
            self.narrator = self.game.narrator(
                self.match.settings, self.match.rules, self.game.move_names
            )
            self.names = list(map(self.narrator.seat, range(cell.players)))
        self.options: list[str] = []
        self.mover = 0  # whose turn it is
        self.turn, self.keeping = Turn("Setup"), 0
        self.turns = [self.turn]
        self.outcome = ""

    def tell(self, keeping: int = 0) -> None:
        """It keeps up to so many `turns`."""
        self.keeping = keeping
        told = replace(
            self.game,
            setup=self.setup,
            begin_turn=self.begin_turn,
            legal=self.legal,
            apply=self.apply,
        )
        numbers = range(self.number, self.number + 1)
        (row,) = self.match.play(playout(told, self.think), self.seed, numbers).tolist()
        self.outcome = self._outcome(row)
        self.say("")
        self.say(self.outcome)

    def on_the_board(self) -> tuple[Drawing | None, list[Pieces]]:
        """After each of the turns that it kept."""
        with authors_code():
            board = self.narrator.board(self.turns[0].state)
            if not isinstance(board, Drawing | None):
                raise Fault("`board` should give a Drawing", Line.of(type(self.narrator).board))
            squares = range(len(board.names) if board else 0)
            return board, [self._pieces(turn.state, squares) for turn in self.turns]

    def _pieces(self, state: Any, squares: range) -> Pieces:
        placed = Pieces()
        for piece in self.narrator.pieces(state) if squares else ():
            match piece:
                case (str() | int() as who, int() as square):
                    placed.append((who, [square]))
                case (str() | int() as who, (int() as one, int() as other)):
                    placed.append((who, [one, other]))
                case _:
                    cause = (
                        f"`pieces` gives {piece!r}; pair a seat or a name with a square's number"
                    )
                    raise Fault(cause, Line.of(type(self.narrator).pieces))
        return [(who, on) for who, on in placed if all(square in squares for square in on)]

    def _outcome(self, row: list[int]) -> str:
        if row[ENDING] == UNFINISHED:
            return f"The game is unfinished after {row[TURNS]} turns."
        parties, result = self.match.parties, row[RESULT]
        names = self.names if parties.are_seats else parties.names
        winners = [name for place, name in enumerate(names) if parties.winners(result) >> place & 1]
        sides = [] if parties.are_seats else winners
        if result == TIED:
            outcome = "it is a draw"
        elif sides:
            outcome = f"the win goes to {' and '.join(sides)}"
        elif winners:
            outcome = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}"
        else:
            outcome = f"the game is {'won' if result else 'lost'}"
        ending = list(self.game.endings)[row[ENDING]]
        how = (f" ({ending})" if sides else f" by {ending}") * (ending != FINISHED)
        score = f", with a score of {row[SCORE]}"
        return f"{capital(outcome)}{how} after {row[TURNS]} turns{score * bool(self.game.score)}."

    def setup(self, rules: Any, state: Any, dice: Dice) -> None:
        self.game.setup(rules, state, dice)
        self.turn.state = copy(state)
        for seat, role in enumerate(state.role):
            place = self.game.roles.index(role) if self.match.by_role else seat
            who, label = capital(self.names[seat]), self.match.strategies[place].label
            self._lines([f"{who} plays {label}{f' as {role}' * bool(role)}."], "")
        self._lines(self.narrator.setup(state), "")

    def begin_turn(self, rules: Any, state: Any, dice: Dice) -> None:
        self.turn = Turn(f"Turn {state.turns}: {self.narrator.seat(state.seat)}")
        self.turns += [self.turn] * (state.turns <= self.keeping)
        self.say("")
        self.say(self.turn.title)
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
        self.turn.state = copy(states[-1])

    def _lines(self, lines: list[str], indent: str = INDENT) -> None:
        for line in lines:
            self.turn.lines.append(line)
            self.say(indent + line)

"""`replay`: one game of a scenario, played again in plain Python and told turn by turn."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from fairfang_kernels import Dice, Drawing, Moves
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.game import Game, no_choice
from fairfang_kernels.model.glossary import Glossary
from fairfang_kernels.model.narrator import Narrator
from fairfang_kernels.model.parties import TIED
from fairfang_kernels.model.table import EVERYBODY, FINISHED
from fairfang_kernels.play.game_row import ENDING, RESULT, SCORE, TURNS, UNFINISHED
from fairfang_kernels.play.playout import Kernel, playout
from fairfang_kernels.play.referee import Referee
from fairfang_kernels.play.seats import Chooser
from fairfang_kernels.primitives.callbacks import overheard
from fairfang_kernels.primitives.moves import PASS as PASS_OPTION
from fairfang_kernels.primitives.records import copy
from fairfang_kernels.support.faults import Fault, Line, authors_code
from fairfang_kernels.support.inputs import InputError, errors_in, toml, unknown_name

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.cells import PlannedCell
from ...planning.plan import Plan, make_plan
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source
from ...results.story import Pieces
from ...text import capital, counted
from ..session import open_session

Say = Callable[[str], object]  # is given each line of a replay
INDENT = "  "
PASS = "pass"  # what an option with no name is called, where there are others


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
    """Retell one game of a scenario turn by turn, exactly as `run` played it.

    `game` is that game's number, from 1, as in a report or in `RawGames.game`. It comes from the
    scenario's first cell, unless you choose another:

        cell        a cell's number, from the report
        variant     or else a variant's name, for its first cell

    Give the same `seed`, `players` and `rules` as you gave `run`, since they change the games or
    the cells' numbers. The game is played in plain Python, but an agent thinks in machine code
    unless `interpreted` is true. `progress` is as for `run`.

    It returns nothing, and calls `say` with each line. For a page to step through, see `story`.

        lines = []
        fairfang.replay("vampire-rulebook", game=3, cell=2, say=lines.append)
    """
    loaded, runner = open_session(scenario, locals())
    plan, teller = ready_to_tell(loaded, game, cell, variant, runner, say)
    say(f"{plan.game.title}: game {game:,} of seed {teller.seed}")
    say(cell_heading(plan, teller.cell))
    teller.tell()


def ready_to_tell(
    scenario: Scenario, game: int, cell: int | None, variant: str | None, runner: Runner, say: Say
) -> tuple[Plan, "GameTeller"]:
    """Find the cell that is asked for, and make the teller of one of its games."""
    plan, chosen = ready_cell(scenario, game, cell, variant, runner)
    think = runner.devices.thinker(chosen.match)
    return plan, GameTeller(chosen, plan.scenario.file.seed, game, think, say)


def ready_cell(
    scenario: Scenario, game: int, cell: int | None, variant: str | None, runner: Runner
) -> tuple[Plan, PlannedCell]:
    """Find the cell that is asked for, with any `learned` in it trained."""
    if not 1 <= game <= MAX_GAMES:
        raise InputError(f"--game: games are numbered from 1 to {MAX_GAMES:,}, not {game}")
    plan = make_plan(scenario.with_keys(goals={}))
    with errors_in(plan.scenario.name):
        chosen = _choose_cell(plan, cell, variant)
    runner.train([chosen])
    return plan, chosen


def cell_heading(plan: Plan, cell: PlannedCell) -> str:
    """The line that says which cell a game is from, such as "Cell 2 of 6: 3 players, baseline"."""
    if len(plan.cells) == 1:
        return counted(cell.players, "player")
    conditions = [f"{key} = {toml(value)}" for key, value in cell.sweep.items()]
    about = ", ".join([counted(cell.players, "player"), cell.variant, *conditions])
    return f"Cell {cell.number} of {len(plan.cells)}: {about}"


def _choose_cell(plan: Plan, number: int | None, variant: str | None) -> PlannedCell:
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
    with errors_in("--variant"):
        raise unknown_name("variant", str(variant), [cell.variant for cell in plan.groups[0]])


@dataclass
class ToldTurn:
    """What was told of one turn, or of the setup."""

    title: str
    lines: list[str] = field(default_factory=list)
    state: Any = None  # at its end


def narrator_of(match: Match) -> Narrator:
    """The game's narrator under a match's rules, knowing the names of its cards and squares."""
    game = match.game
    with authors_code():
        narrator = game.narrator(match.settings, match.rules, game.move_names)
        narrator._glossary = Glossary(game, match.settings, match.rules)
    return narrator


class GameTeller:
    """Plays one game in Python, and tells it line by line.

    It wraps the game's functions, so that the loop that plays every game also tells this one.
    """

    def __init__(
        self, cell: PlannedCell, seed: int, number: int, think: Chooser | None, say: Say
    ) -> None:
        self.cell, self.match = cell, cell.match
        self.game = Referee(cell.match.game).watched()
        self.seed, self.number, self.think, self.say = seed, number, think, say
        self.narrator = narrator_of(cell.match)
        with authors_code():
            self.names = list(map(self.narrator.seat, range(cell.players)))
        self.options: list[str] = []  # the names of the moves that are legal at present
        self.mover = 0  # whose turn it is
        self.turn = ToldTurn("Setup")  # the one being told
        self.turns = [self.turn]  # those that are kept
        self.keep_turns = 0
        self.outcome = ""

    def tell(self, keep_turns: int = 0) -> None:
        """Play the game and tell it. `turns` then has the setup, and up to `keep_turns` turns."""
        self.keep_turns = keep_turns
        steps: dict[str, Any] = {
            "begin_turn": self.begin_turn,
            "legal": self.legal,
            "apply": self.apply,
        }
        steps = {"turn": self.play_turn} if self.game.turn else steps
        telling = replace(self.game, setup=self.setup, **steps)
        numbers = range(self.number, self.number + 1)
        (row,) = self.match.play(self._kernel(telling), self.seed, numbers).tolist()
        self.outcome = self._outcome(row)
        self.say("")
        self.say(self.outcome)

    def _kernel(self, game: Game) -> Kernel:
        return playout(game, self.think)

    def board_and_pieces(self) -> tuple[Drawing | None, list[Pieces]]:
        """The game's board, if it has one, and where the pieces stand after each kept turn."""
        with authors_code():
            board = self.narrator.board(self.turns[0].state)
            if not isinstance(board, Drawing | None):
                raise Fault("`board` should give a Drawing", Line.of(type(self.narrator).board))
            squares = range(len(board.names) if board else 0)
            return board, [self._pieces(turn.state, squares) for turn in self.turns]

    def standing(self, state: Any) -> dict[str, list[str]]:
        """How the seats stand in a state: under each heading, a word or a number for each seat."""
        with authors_code():
            found = self.narrator.__standing__(state)
        return {
            heading: [("yes" if own else "no") if type(own) is bool else str(own) for own in values]
            for heading, values in found.items()
        }

    def _pieces(self, state: Any, squares: range) -> Pieces:
        """The narrator's pieces in this state, less any that are off the board."""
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
        """The sentence that says how the game ended, from its row."""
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
        elif 1 < len(winners) == len(names) - 1:
            (loser,) = (name for place, name in enumerate(names) if not result >> place & 1)
            outcome = f"{loser} loses, and the others win"
        elif winners:
            outcome = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}"
        else:
            outcome = f"the game is {'won' if result else 'lost'}"
        ending = list(self.game.endings)[row[ENDING]]
        if ending != FINISHED:
            ending = ending.replace("_", " ")
            outcome += f" by {ending}" if winners and not sides else f" ({ending})"
        score = f", with a score of {row[SCORE]}" if self.game.score else ""
        return f"{capital(outcome)} after {row[TURNS]} turns{score}."

    def setup(self, rules: Any, state: Any, dice: Dice) -> None:
        """Call the game's `setup`, and tell who plays what, and how things stand."""
        self.game.setup(rules, state, dice)
        self.turn.state = copy(state)
        for seat, role in enumerate(state.role):
            place = self.game.roles.index(role) if self.match.by_role else seat
            plays = f"{capital(self.names[seat])} plays {self.match.strategies[place].label}"
            self._tell_lines([f"{plays} as {role}." if role else f"{plays}."], "")
        self._tell_lines(self.narrator.setup(state), "")

    def play_turn(self, rules: Any, state: Any, dice: Dice) -> None:
        """Call the game's `turn`, and tell each question, its answer, and what then happens."""
        self._announce_turn(state)
        narrate, before = self.narrator.begin_turn, copy(state)

        def relay(seat: int, options: list[int], ask: Callable[[], int]) -> int:
            nonlocal narrate, before
            if seat == EVERYBODY or options == [PASS_OPTION]:
                return ask()
            self._tell_lines(narrate(before, state))
            narrate, before = self.narrator.apply, copy(state)
            assert self.narrator._glossary
            self.narrator._glossary.hear(state._question, options)
            before.seat, answer = seat, ask()
            self._tell_answer(before, options, answer)
            return answer

        assert self.game.turn
        with self._telling(lambda after: narrate(before, after), state):
            overheard(relay, self.game.turn, rules, state, dice)
        self.turn.state._pass_on()  # as the loop is about to, since playouts start from there

    def _tell_answer(self, state: Any, options: list[int], answer: int) -> None:
        names = {option: self.narrator.option(state, option) or PASS for option in options}
        who = "" if state.seat == self.mover else f" ({self.narrator.seat(state.seat)})"
        others = "; ".join(dict.fromkeys(n for option, n in names.items() if option != answer))
        aside = f"Or: {others}." if others else "No other option."
        aside = "" if set(names.values()) == {"yes", "no"} else f" {aside}"
        self._tell_lines([f"{capital(state._question)}{who}? {capital(names[answer])}.{aside}"])

    def _announce_turn(self, state: Any) -> None:
        self.turn = ToldTurn(f"Turn {state.turns}: {self.narrator.seat(state.seat)}")
        if state.turns <= self.keep_turns:
            self.turns.append(self.turn)
        self.say("")
        self.say(self.turn.title)
        self.mover = state.seat

    def begin_turn(self, rules: Any, state: Any, dice: Dice) -> None:
        """Announce a new turn, call the game's `begin_turn`, and tell what that did."""
        self._announce_turn(state)
        with self._telling(self.narrator.begin_turn, copy(state), state):
            self.game.begin_turn(rules, state, dice)

    def legal(self, rules: Any, state: Any, moves: Moves) -> None:
        """Call the game's `legal`, and note the options' names for `apply` to tell."""
        self.game.legal(rules, state, moves)
        self.options = [self.narrator.option(state, move) for move in moves]

    def apply(self, rules: Any, state: Any, move: int, dice: Dice) -> None:
        """Tell the options and the choice, call the game's `apply`, and tell what that did."""
        before = copy(state)
        chosen = self.narrator.option(state, move)
        if len(self.options) > 1:
            options = "; ".join(dict.fromkeys(option or PASS for option in self.options))
            who = (
                f"{capital(self.narrator.seat(state.seat))} picks"
                if state.seat != self.mover
                else "Picks"
            )
            self._tell_lines([f"Options: {options}.", f"{who}: {chosen or PASS}."])
        elif chosen and self.match.game.legal is not no_choice:
            whose = f" for {self.narrator.seat(state.seat)}" if state.seat != self.mover else ""
            self._tell_lines([f"Only option{whose}: {chosen}."])
        with self._telling(self.narrator.apply, before, state):
            self.game.apply(rules, state, move, dice)

    @contextmanager
    def _telling(self, narrate: Callable[..., list[str]], *states: Any) -> Iterator[None]:
        """Tell what the enclosed step does, from the states before and after it.

        That is told even if the referee objects to the step, since it is what one came to see.
        """
        try:
            yield
        except Fault:
            self._tell_lines(narrate(*states))
            raise
        self._tell_lines(narrate(*states))
        self.turn.state = copy(states[-1])

    def _tell_lines(self, lines: list[str], indent: str = INDENT) -> None:
        for line in lines:
            self.turn.lines.append(line)
            self.say(indent + line)

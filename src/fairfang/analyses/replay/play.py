"""`play`: a game of a scenario in which a person takes one seat."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from fairfang_kernels import Dice, Game, Moves
from fairfang_kernels.engine.seat_view import SeatView, seat_view
from fairfang_kernels.model.table import blank
from fairfang_kernels.play.game_row import recorder
from fairfang_kernels.play.playout import Batch, Kernel, batch_player
from fairfang_kernels.play.script import script_for
from fairfang_kernels.play.seats import Seat, chooser
from fairfang_kernels.primitives.in_numpy import room
from fairfang_kernels.support.inputs import InputError, did_you_mean

from ...execution.progress import Progress
from ...execution.runner import Runner
from ...planning.cells import PlannedCell, check_secrets
from ...planning.scenario import Players, Source
from ...planning.seating import STRATEGIES
from ...results.base import Z
from ...stats.intervals import score
from ...text import capital
from ..session import open_session
from ..shape.win_chances import InspectedGame
from .replay import INDENT, PASS, GameTeller, Say, cell_heading, ready_cell

PLAYOUTS = 2000  # behind each option's chance
LARGEST_HAND = 20  # cards; a pile of up to so many is shown whole
COMMANDS = "look", "chances", "undo", "quit"
HELP = "Type an option, or: look, chances, undo, quit."


def play(
    scenario: Source,
    game: int = 1,
    *,
    seat: int = 1,
    against: str | None = None,
    turn: int = 1,
    cell: int | None = None,
    variant: str | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    ask: Callable[[str], str] = input,
    say: Say = print,
    progress: Progress | None = None,
) -> None:
    """Take a seat in one game of a scenario, and see only what that seat may.

    `seat` counts from 1. The others play the strategy that you are `against`, or else the
    scenario's. Until `turn` your seat does too, so you can take over any game that `replay` tells:
    `game`, `cell`, `variant`, `seed`, `players` and `rules` are as they are there.

    It calls `say` with each line, and `ask` for each reply: an option's name or number, `look`,
    `chances`, `undo` or `quit`.

        fairfang.play("pig.py", against="search", players=2)
    """
    rules = {**(rules or {}), STRATEGIES: against} if against else rules
    loaded, runner = open_session(scenario, locals())
    plan, chosen = ready_cell(loaded, game, cell, variant, runner)
    if not 1 <= seat <= chosen.players:
        raise InputError(f"--seat: seats are numbered from 1 to {chosen.players}, not {seat}")
    if turn < 1:
        raise InputError(f"--turn: turns are numbered from 1, not {turn}")
    seed = plan.scenario.file.seed
    say(f"{plan.game.title}: game {game:,} of seed {seed}")
    say(cell_heading(plan, chosen))
    if plan.game.has_cards and not plan.game.has_secrets:
        say("The game declares no secrets, so you see every card.")
    say(HELP)
    person, answers = Person(seat - 1, turn, ask, say), list[int]()
    with suppress(Quit):
        while True:
            with suppress(Undo), chosen.replayable(seed):
                GameHost(chosen, seed, game, runner, person, answers).host()
                return
            answers.pop()


class Undo(BaseException):
    """Raised through the rules, to play the game again without the last answer."""


class Quit(BaseException):
    """Raised through the rules, to stop."""


@dataclass(frozen=True)
class Person:
    """Who sits at the terminal: in which seat, from which turn on, and how to talk to them."""

    seat: int
    first_turn: int
    ask: Callable[[str], str]
    say: Say

    def reply(self, options: Mapping[int, str]) -> int | str:
        """One of these options, which go by their names or their places; or one of the COMMANDS."""
        # Where an option is called "3", a 3 cannot also mean the third.
        by_place = not any(name.lstrip("-").isdigit() for name in options.values())
        is_plain = not by_place and len(set(options.values())) == len(options)
        keys = {str(n) if by_place else f"#{n}": move for n, move in enumerate(options, 1)}
        shown = (
            options[move] if is_plain else f"{key} {options[move]}" for key, move in keys.items()
        )
        self.say(INDENT + " | ".join(shown))
        words: list[tuple[str, int | str]] = [(n.casefold(), move) for move, n in options.items()]
        words += [*keys.items(), *((command, command) for command in COMMANDS)]
        while True:
            try:
                typed = self.ask("> ").strip().casefold()
            except EOFError:
                return "quit"
            begun = [] if typed.isdigit() else [m for word, m in words if word.startswith(typed)]
            found = [meant for word, meant in words if word == typed] or begun
            if typed and len(set(found)) == 1:
                return found[0]
            hint = (
                did_you_mean(typed, [*options.values(), *COMMANDS]) if typed and not found else ""
            )
            self.say(f"That names no single option; {hint}" if hint else HELP)


class GameHost(GameTeller):
    """Plays a game in Python, asks a person for one seat's moves, and tells what that seat sees.

    It takes the `answers` so far without a word, and adds the person's further ones to them.
    """

    def __init__(
        self,
        cell: PlannedCell,
        seed: int,
        number: int,
        runner: Runner,
        person: Person,
        answers: list[int],
    ) -> None:
        super().__init__(cell, seed, number, runner.devices.thinker(cell.match), self._say)
        self.runner, self.person, self.answers = runner, person, answers
        self.narrator._short_pile = LARGEST_HAND
        self.taken = 0  # of the answers
        self.is_live = False  # whether the person has been shown the game
        self.seen: SeatView | None = None  # the last view that was told
        self.state: Any = None

    def host(self) -> None:
        """Play the game to its end, unless the person raises `Undo` or `Quit`."""
        self.tell()
        if not self.is_live:
            since = f"from turn {self.person.first_turn} on"
            raise InputError(f"this seat has no choice {since}. {self.outcome}")

    def setup(self, rules: Any, state: Any, dice: Dice) -> None:
        """Call the game's `setup`, and tell nothing yet."""
        self.state = state
        super().setup(rules, state, dice)

    def _kernel(self, game: Game) -> Kernel:
        others = chooser(game, self.think)

        def choose(rules: Any, state: Any, moves: Moves, seat: Seat, memory: Any) -> int:
            if state.seat != self.person.seat or state.turns < self.person.first_turn:
                return others(rules, state, moves, seat, memory)
            if self.taken == len(self.answers):
                self.answers.append(self._asked(state, list(moves), memory.script))
            self.taken += 1
            memory.past.add(state, self.answers[self.taken - 1])
            return self.answers[self.taken - 1]

        def play_batch(rules: Any, batch: Batch, blank: Any) -> None:
            batch.memory.script = script_for(game)
            batch_player(game, choose, recorder(game), has_agents=True)(rules, batch, blank)
            self._tell_news(self.state)

        return play_batch

    def _asked(self, state: Any, moves: list[int], script: Any) -> int:
        """The person's move, once any commands have been carried out."""
        if self.is_live:
            self._tell_news(state)
        else:
            self._show_all(state)
        options = {move: self.narrator.option(state, move) or PASS for move in moves}
        while True:
            self.say(f"{capital(state._question_asked() or 'your move')}?")
            match self.person.reply(options):
                case "look":
                    self._show_all(state)
                case "chances":
                    self._tell_chances(state, options, script)
                case "undo" if self.answers:
                    raise Undo
                case "undo":
                    self.say("You have made no choice yet.")
                case "quit":
                    raise Quit
                case move:
                    return int(move)

    def _show_all(self, state: Any) -> None:
        self.is_live, seat = True, self.person.seat
        self.seen = view = seat_view(self.match, state, seat)
        role = f", as {state.role[seat]}" if state.role[seat] else ""
        self.say("")
        self.say(f"Turn {state.turns}. You are {self.names[seat]}{role}.")
        empty = blank(type(state), state.players)
        for line in self.narrator._view(empty, view.state, view.secrets):
            self.say(INDENT + line)

    def _tell_news(self, state: Any) -> None:
        """With secrets, tell just how the seat's view has changed, as a narrator may tell all."""
        if self.seen and self.game.has_secrets:
            before, self.seen = self.seen, seat_view(self.match, state, self.person.seat)
            secrets = self.seen.secrets | before.secrets
            lines = self.narrator._changes(before.state, self.seen.state, secrets=secrets)
            for name in sorted(before.secrets - self.seen.secrets):
                lines.append(f"{name} can now be seen: type look.")
            for line in lines:
                self.say(INDENT + line)

    def _tell_chances(self, state: Any, options: Mapping[int, str], script: Any) -> None:
        """Tell each option's chance of winning, on what the seat knows."""
        match = replace(self.match, strategies=tuple(c.rollout or c for c in self.match.strategies))
        try:
            check_secrets(match, "playouts")
        except InputError as refusal:
            self.say(f"There are no chances, because {refusal}.")
            return
        inspector = self.runner.devices.inspector(match, traces=False, plays_out=True)
        game, positions = (
            InspectedGame(inspector, match, self.seed, self.number),
            room(type(state), 1),
        )
        positions[0] = state
        starts = [(0, place, 0) for place in range(len(options))]
        worths = game.worth(game.play_out(positions, starts, range(PLAYOUTS), script), state.seat)
        for name, own in zip(options.values(), worths, strict=True):
            chance = score(own.mean(), own.var(), PLAYOUTS, (0, 1), Z)
            self.say(f"{INDENT}{name}: {chance.mean:.0%} ({chance.low:.0%} to {chance.high:.0%})")
        labels = " and ".join(dict.fromkeys(choice.label for choice in match.strategies))
        self.say(f"{INDENT}From {PLAYOUTS:,} games each, played on by {labels}.")

    def _say(self, line: str) -> None:
        if self.is_live:
            self.person.say(line)

    def _announce_turn(self, state: Any) -> None:
        self._tell_news(state)
        super()._announce_turn(state)

    def _tell_answer(self, state: Any, options: list[int], answer: int) -> None:
        if not state._asking.is_at_once:
            super()._tell_answer(state, options, answer)

    def _tell_lines(self, lines: list[str], indent: str = INDENT) -> None:
        if not self.game.has_secrets:
            super()._tell_lines(lines, indent)

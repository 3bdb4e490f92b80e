"""Real games, played just as a run plays them, but with a pause after every turn."""

from collections.abc import Callable
from typing import Any

from ..model.game import Game
from ..parts.drawing import NOWHERE
from ..primitives.moves import Moves
from ..primitives.records import Column, Int8, Int32, Record, copy, read_only
from ..support.faults import Fault, Line
from .agents.memory import AgentMemory
from .bans import Ban, option_test
from .codegen import switch
from .playout import Batch, game_starter
from .script import Script
from .seats import Chooser, GameContext, Seat
from .strategy_calls import role_finder
from .turn_loop import Watch, turn_loop

OFFERED, TAKEN = 1, 2  # an option counts as offered only beside some other move


class Trace(Record):
    """What to note of real games as they are played, with room for the notes.

    Each game has a subclass that adds `kept` and `choice_states`, which are Columns of its states.
    """

    memory: AgentMemory
    played: int  # games so far
    squares: int  # on the board; 0 to count no maps
    counts: Column[Int32]  # by game, map and square

    bans: Column[Ban]  # the options to watch
    met: Column[Int8]  # by game, seat and option: OFFERED, with or without TAKEN
    roles: Column[Int8]  # by game and seat, if options are watched

    # The turns after which to put each game's state in `kept`, in order. Past its end, its last.
    wanted: Column[int]

    # For a batch of one game
    choices: int  # how many turns have had more than one option
    last_choice: int  # the latest such turn
    probed: int  # which of those turns, from 1, is to have its states put in `choice_states`
    decisions: int  # how many that turn has had
    options: Column[int]  # how many moves each of them offered, as far as there is room
    probed_script: Script
    turns_out: int  # turns spent knocked out, added up over the seats

    @property
    def script(self) -> Script:
        """That of the turn in hand."""
        return self.memory.script


def tracer(
    game: Game, choose: Chooser, watches_options: bool, is_plain: bool = False
) -> Callable[..., None]:
    """The kernel that fills in a `Trace`. It takes what a playout takes, and then the trace.

    `is_plain` is for a kernel that will run in plain Python, where a faulty map can be named.
    """
    begin, count, takes = game_starter(game), _map_counter(game, is_plain), option_test(game)
    role_of = role_finder(game.roles)

    def note_options(rules: Any, state: Any, moves: Moves, chosen: int, trace: Any) -> None:
        first = (trace.played * state.players + state.seat) * len(trace.bans)
        for place, ban in enumerate(trace.bans):
            taking = 0
            for move in moves:
                if takes(rules, state, move, ban):
                    taking += 1
                    trace.met[first + place] |= TAKEN * (move == chosen)
            trace.met[first + place] |= OFFERED * (0 < taking < len(moves))

    def note_and_choose(rules: Any, state: Any, moves: Moves, seat: Seat, trace: Any) -> int:
        trace.choices += trace.last_choice != state.turns
        trace.last_choice = state.turns
        if trace.choices == trace.probed:
            if trace.decisions < len(trace.options):
                trace.choice_states[trace.decisions] = state
                trace.options[trace.decisions] = len(moves)
            trace.decisions += 1
        move = choose(rules, state, moves, seat, trace.memory)
        if watches_options:
            note_options(rules, state, moves, move, trace)
        return move

    play_on = turn_loop(game, note_and_choose, watch=Watch(keeps_script=True))

    def trace_batch(rules: Any, batch: Batch, blank: Any, trace: Any) -> None:
        moves, context, now, before = Moves(), GameContext(), copy(blank), copy(blank)
        while batch.played < batch.games:
            now[0] = blank[0]
            state = now[0]
            trace.played = batch.played
            trace.memory.past.forget()
            begin(read_only(rules), state, context, batch, batch.played)
            for seat in range(state.players if watches_options and len(trace.roles) else 0):
                trace.roles[batch.played * state.players + seat] = role_of(state, seat)
            found, looks = 0, len(trace.wanted)
            while True:
                has_stopped = state.over or state._mid_turn or state.turns >= batch.max_turns
                while found < looks and (has_stopped or trace.wanted[found] == state.turns):
                    trace.kept[batch.played * looks + found] = state
                    found += 1
                if has_stopped:
                    break
                trace.turns_out += state.players - state.seats_in()
                before[0] = state
                play_on(read_only(rules), state, moves, context, trace, state.turns + 1)
                if trace.choices == trace.probed and trace.last_choice == state.turns:
                    spare = copy(trace.probed_script)
                    trace.probed_script = trace.memory.script
                    trace.memory.script = spare
                count(read_only(rules), read_only(before[0]), read_only(state), trace, batch.played)
            batch.played += 1
        blank[0] = now[0]

    return trace_batch


def _map_counter(game: Game, is_plain: bool) -> Callable[..., None]:
    """A function that adds a turn to the count of each of the game's maps."""
    functions = [_checked_map(given) if is_plain else given for given in game.maps.values()]
    more = ", squares" if is_plain else ""
    calls = {place: f"map_{place}(rules, before, after{more})" for place in range(len(functions))}
    known = {f"map_{place}": function for place, function in enumerate(functions)}
    header, maps = "square_of(case, rules, before, after, squares)", len(calls)
    square_of = switch(header, calls, on="case", **known)

    def count(rules: Any, before: Any, after: Any, trace: Trace, game: int) -> None:
        for place in range(maps if trace.squares else 0):
            square = square_of(place, rules, before, after, trace.squares)
            if not NOWHERE <= square < trace.squares:
                raise ValueError("a map leaves the board")
            if square != NOWHERE:
                trace.counts[(game * maps + place) * trace.squares + square] += 1

    return count


def _checked_map(function: Callable[..., int]) -> Callable[..., int]:
    """A map's function for plain Python, which is blamed by name if it gives no square."""

    def checked(rules: Any, before: Any, after: Any, squares: int) -> int:
        square = function(rules, before, after)
        if not isinstance(square, int) or not NOWHERE <= square < squares:
            cause = f"gives {square!r}; give a square from 0 to {squares - 1}, or NOWHERE"
            raise Fault(f"the map `{function.__name__}` {cause}", Line.of(function))
        return square

    return checked

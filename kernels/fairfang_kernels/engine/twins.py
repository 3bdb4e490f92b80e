"""Playing one turn again and again in plain Python, to see what follows from its secrets."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..model.game import Game
from ..model.table import EVERYBODY, blank
from ..play.playout import Batch, game_starter
from ..play.seats import GameContext, Player
from ..play.turn_loop import turn_loop
from ..primitives.callbacks import overheard
from ..primitives.dice import Dice
from ..primitives.in_numpy import column
from ..primitives.moves import Moves
from ..primitives.records import Int8, Record, copy
from .line_ups import LineUps


@dataclass(frozen=True)
class Sitting:
    """A game under one set of rules, with so many players, whoever they are."""

    game: Game
    players: int
    line_ups: LineUps | None
    rules_digest: str
    rules: Record = field(compare=False)


class Stop(NamedTuple):
    """A choice in a turn; or with no options, the moment before all seats choose at once."""

    state: Any
    dice: Dice
    options: list[int]
    answer: int


class PlayedTurn(NamedTuple):
    """One turn, as far as it went. It has no `end` if it was cut short, or met a fault."""

    start: Any
    seed: int  # of its dice
    stops: list[Stop]
    end: Any


class CutShort(Exception):
    """Raised in place of an answer, to play no more of a turn."""


# (the stop's place in its turn, the state, the rules' dice, the options) -> an answer
Responder = Callable[[int, Any, Dice, list[int]], int]


class TurnReplayer:
    """Sets games up, and plays single turns of them with any dice and answers."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, game = sitting, sitting.game
        self.dice = Dice()  # for its own guesses
        self.dice.start(1, 0, 0)
        self._context, self._moves = GameContext(), Moves()
        self._begin = game_starter(game)
        heard = replace(game, turn=self._turn) if game.turn else game
        self._play_on = turn_loop(heard, lambda rules, state, moves, *_: self._stop(state, moves))

    def set_up(self, number: int) -> Any:
        """The state of the game with this number, after its `setup`."""
        own, numbers = self.sitting, range(number, number + 1)
        roles = column(Int8, own.line_ups.deal(1, numbers) if own.line_ups else [])
        batch = Batch(seed=1, first=number, strategies=[Player()] * own.players, roles=roles)
        state = blank(own.game.state, own.players)
        self._begin(own.rules, state, self._context, batch, 0)
        return state

    def play(self, start: Any, seed: int, respond: Responder) -> PlayedTurn:
        """Play the turn that follows a state. A fault in it is for a real game to find."""
        state, self._stops, self._respond = copy(start), list[Stop](), respond
        self._context.dice.start(seed, 0, 0)
        with suppress(Exception):
            rules, last_turn = self.sitting.rules, start.turns + 1
            self._play_on(rules, state, self._moves, self._context, None, last_turn)
            return PlayedTurn(start, seed, self._stops, state)
        return PlayedTurn(start, seed, self._stops, None)

    def play_at_random(self, number: int, most_stops: int) -> list[PlayedTurn]:
        """The turns of one game between random players, up to so many stops and turns."""
        turns, left = list[PlayedTurn](), most_stops

        def respond(place: int, state: Any, dice: Dice, options: list[int]) -> int:
            if place > left:
                raise CutShort
            return self.any_of(options)

        with suppress(Exception):
            state = self.set_up(number)
            while state is not None and not state.over and left > 0:
                turns.append(self.play(state, self.dice.word(), respond))
                state, left = turns[-1].end, left - max(len(turns[-1].stops), 1)
        return turns

    def any_of(self, options: list[int], liked: int | None = None) -> int:
        """The `liked` option if it is among these, or else one at random."""
        if liked is not None and liked in options:
            return liked
        return options[self.dice.below(len(options))] if options else 0

    def _turn(self, rules: Any, state: Any, dice: Dice) -> None:
        def relay(seat: int, options: list[int], ask: Callable[[], int]) -> int:
            answer = ask()
            # The rules warn twice: before the options are worked out, and after.
            counts = [stop.state._asking.count for stop in self._stops[-1:] if not stop.options]
            if seat == EVERYBODY and state._asking.count not in counts:
                self._stop(state, [])
            return answer

        assert self.sitting.game.turn
        overheard(relay, self.sitting.game.turn, rules, state, dice)

    def _stop(self, state: Any, moves: Any) -> int:
        dice, options = self._context.dice, list(moves)
        self._stops.append(stop := Stop(copy(state), copy(dice), options, 0))
        answer = self._respond(len(self._stops) - 1, state, dice, options)
        self._stops[-1] = stop._replace(answer=answer)
        return answer

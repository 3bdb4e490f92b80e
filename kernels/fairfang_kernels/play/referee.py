"""Watching a game that is played in Python, to name the function that breaks a rule of play."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from ..model.game import Game
from ..model.strategies import Strategy
from ..model.table import CALLED_OFF, EVERYBODY
from ..primitives.callbacks import overheard
from ..primitives.dice import Dice
from ..primitives.moves import PASS, Moves
from ..primitives.records import copy
from ..support.faults import Fault, Line
from .secrets.dealing import Dealing
from .secrets.redealing import redealer

KEPT_POSITIONS = 500
ILLEGAL_REMEDIES = {
    float: "; a move is no fraction, so use `int`",
    type(None): "; a strategy returns one of its moves, such as PASS",
}


class Position(NamedTuple):
    """A choice in a real game, with all that a redeal of it needs."""

    rules: Any
    state: Any
    dealing: Dealing


class Referee:
    """Wraps a game's functions in checks that raise a Fault, and notes what it sees in play."""

    def __init__(self, game: Game, redeals: int = 0) -> None:
        """To catch peeking, a strategy is asked again at each choice, after each of `redeals`."""
        self.game = game
        self.redeals = redeals if game.has_secrets else 0
        self.redeal, self.dealing = redealer(game), Dealing()  # the caller gives it a match's
        self.steps = 0  # calls of the rules, as a measure of the work done
        self.movers: set[int] = set()  # the seats that have been offered a move
        self.questions: set[str] = set()  # that have been asked
        self.has_redealt_roles = False  # whether a redeal has changed a role
        self.stages = 0  # the most that one game has ended
        self.positions: list[Position] = []  # of its first redeals
        self.dice, self.moves = Dice(), Moves()  # for its own redeals

    def watched(self, notes_questions: bool = False) -> Game:
        """A copy of the game whose rules and strategies are checked each time they are called."""
        game = self.game
        turn = self._counted(game.turn) if game.turn and notes_questions else game.turn
        steps: dict[str, Any] = {"turn": turn and self._watched_step(turn)}
        if not game.turn:
            steps["begin_turn"] = self._watched_step(game.begin_turn)
            steps["apply"] = self._watched_step(game.apply)
            steps["legal"] = lambda rules, state, moves: self._legal(rules, state, moves)
        strategies = list(map(self._watched_strategy, game.strategies))
        return replace(game, setup=self._watched_step(game.setup), strategies=strategies, **steps)

    def _counted(self, turn: Callable[..., None]) -> Callable[..., None]:
        """A game's `turn`, with a note of each question that it asks."""

        @functools.wraps(turn)
        def counted(rules: Any, state: Any, dice: Dice) -> None:
            def relay(seat: int, options: list[int], ask: Callable[[], int]) -> int:
                if seat != EVERYBODY:
                    self.steps += 1
                    self.movers.add(seat)
                    self.questions.add(state._question)
                return ask()

            overheard(relay, turn, rules, state, dice)

        return counted

    def _watched_step(self, function: Callable[..., None]) -> Callable[..., None]:
        """A function that changes the state, followed by checks on the state that it leaves."""

        def step(rules: Any, state: Any, *more: Any) -> None:
            counts = state.turns, state.players
            function(rules, state, *more)
            self.steps += 1
            self.stages = max(self.stages, state._stages)
            if slip := self._slip(state, counts):
                raise Fault(f"`{function.__name__}` {slip}", Line.of(function))
            self._test_invariants(rules, state, function)

        return step

    def _slip(self, state: Any, counts: tuple[int, int]) -> str | None:
        """What a step has done wrong, if anything. `counts` are the turns and players before it."""
        if (state.turns, state.players) != counts:
            return "changes state.turns or state.players, which fairfang keeps"
        if not state.over and not 0 <= state.seat < state.players:
            return f"leaves state.seat at {state.seat}, which is not at the table"
        if self.game.sides and (strays := [r for r in state.role if r not in self.game.roles]):
            known = ", ".join(f'"{role}"' for role in self.game.roles)
            return f'leaves "{strays[0]}" in state.role; give each seat one of {known}'
        if state.over and not state.ending:
            return "sets state.over itself; call state.win, state.lose or state.tie"
        if state.over and state.ending not in (*self.game.endings, CALLED_OFF):
            known = ", ".join(f'"{name}"' for name in self.game.endings)
            return f'ends the game as "{state.ending}", but its `endings` are {known}'
        return None

    def _test_invariants(self, rules: Any, state: Any, after: Callable[..., None]) -> None:
        shown: Any = b""
        for invariant in self.game.invariants:
            if bytes(shown) != bytes(state):  # they share a copy, until one of them changes it
                shown = copy(state)
            if not (answer := invariant(rules, shown)):
                when = f"after `{after.__name__}`, on turn {state.turns}"
                fault = "should return True or False" if answer is None else f"is broken {when}"
                raise Fault(f"the invariant `{invariant.__name__}` {fault}", Line.of(invariant))

    def _legal(self, rules: Any, state: Any, moves: Moves) -> None:
        """Call the game's `legal`, which must offer a move."""
        self.game.legal(rules, state, moves)
        self.movers.add(state.seat)
        if not moves:
            raise Fault(
                f"{_moment(state)} has no legal move, but the game is not over; call moves.add for "
                "each, add a move to pass, or end the game",
                Line.of(self.game.legal),
            )

    def _watched_strategy(self, strategy: Strategy) -> Strategy:
        """A strategy, with checks that it picks a legal move, alters none and does not peek."""

        @functools.wraps(strategy)
        def choose(rules: Any, state: Any, moves: Moves, dice: Dice, **values: Any) -> int:
            dice_before = copy(dice) if self.redeals else dice
            offered = moves.copy()
            try:
                move = strategy(rules, state, moves, dice, **values)
            except Exception as error:
                if question := state._question_asked():
                    error.add_note(f'It was asked "{question}", with the options {_listed(moves)}.')
                raise
            if moves.copy() != offered:
                cause = f"`{strategy.__name__}` changes `moves`, which only `legal` may do"
                raise Fault(cause, Line.of(strategy))
            if not hasattr(move, "__index__") or move not in offered:
                raise Fault(
                    f"`{strategy.__name__}` chose {move!r}, which is not legal: {_moment(state)} "
                    f"has the moves {_listed(moves)}" + ILLEGAL_REMEDIES.get(type(move), ""),
                    Line.of(strategy),
                )
            if self.redeals and len(self.positions) < KEPT_POSITIONS:
                self.positions.append(Position(rules, copy(state), self.dealing))
            for _ in range(self.redeals):
                twin = self._redealt(rules, state, moves)
                other = strategy(rules, twin, self.moves, copy(dice_before), **values)
                if other != move:
                    first, second = ("PASS" if m == PASS else f"move {m}" for m in (move, other))
                    raise Fault(
                        f"`{strategy.__name__}` peeks at secrets: {_moment(state)} chose {first}, "
                        f"but {second} once all that it cannot see was dealt again",
                        Line.of(strategy),
                    )
            return move

        return choose

    def _redealt(self, rules: Any, state: Any, moves: Moves) -> Any:
        """A copy of the state with all that the mover cannot see dealt again.

        It must offer the same moves, which are left in `self.moves`.
        """
        twin = copy(state)
        self.redeal(rules, twin, state.seat, self.dice, self.dealing)
        self.steps += 1
        self.has_redealt_roles |= list(twin.role) != list(state.role)
        self.moves.clear()
        if self.game.turn:  # whose invariants hold only between turns
            for move in moves:
                self.moves._offer(move)
            return twin
        if self.game.redeal:
            self._test_invariants(rules, twin, self.game.redeal)
        self.game.legal(rules, twin, self.moves)
        if list(self.moves) != list(moves):
            raise Fault(
                f"{_moment(state)} has the moves {moves}, but {self.moves} after a redeal: either "
                "`legal` peeks at secrets, or `redeal` changes what the seat can see",
                Line.of(self.game.legal),
            )
        return twin


def _moment(state: Any) -> str:
    asked = f', asked "{question}",' if (question := state._question_asked()) else ""
    return f"on turn {state.turns}, seat {state.seat + 1}{asked}"


def _listed(moves: Moves) -> str:
    return str(moves).replace(str(PASS), "PASS")

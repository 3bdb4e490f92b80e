"""Watching a game that is played in Python, to name the function that breaks a rule of play."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..model.game import Game
from ..model.strategies import Strategy
from ..model.table import CALLED_OFF
from ..primitives.dice import Dice
from ..primitives.moves import Moves
from ..primitives.records import copy
from ..support.faults import Fault, Line

KEPT_POSITIONS = 500


class Referee:
    """Wraps a game's functions in checks that raise a Fault, and notes what it sees in play."""

    def __init__(self, game: Game, redeals: int = 0) -> None:
        """To catch peeking, a strategy is asked again at each choice, after each of `redeals`."""
        self.game = game
        self.redeals = redeals if game.redeal else 0
        self.steps = 0  # calls of the rules, as a measure of the work done
        self.movers: set[int] = set()  # the seats that have been offered a move
        self.has_redealt_roles = False  # whether a redeal has changed a role
        self.stages = 0  # the most that one game has ended
        self.positions: list[tuple[Any, Any]] = []  # the rules and state of its first redeals
        self.dice, self.moves = Dice(), Moves()  # for its own redeals

    def watched(self) -> Game:
        """A copy of the game whose rules and strategies are checked each time they are called."""
        return replace(
            self.game,
            setup=self._watched_step(self.game.setup),
            begin_turn=self._watched_step(self.game.begin_turn),
            apply=self._watched_step(self.game.apply),
            legal=lambda rules, state, moves: self._legal(rules, state, moves),
            strategies=list(map(self._watched_strategy, self.game.strategies)),
        )

    def _watched_step(self, function: Callable[..., None]) -> Callable[..., None]:
        """`setup`, `begin_turn` or `apply`, followed by checks on the state that it leaves."""

        def step(rules: Any, state: Any, *more: Any) -> None:
            counts = state.turns, state.players
            function(rules, state, *more)
            self.steps += 1
            self.stages = max(self.stages, state._stages)
            if slip := self._slip(state, counts):
                raise Fault(f"`{function.__name__}` {slip}", Line.of(function))
            when = f"after `{function.__name__}`, on turn {state.turns}"
            self._test_invariants(rules, state, when)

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

    def _test_invariants(self, rules: Any, state: Any, when: str) -> None:
        for invariant in self.game.invariants:
            if not (answer := invariant(rules, copy(state))):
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
            dice_before = copy(dice)
            offered = list(moves)
            move = strategy(rules, state, moves, dice, **values)
            if list(moves) != offered:
                cause = f"`{strategy.__name__}` changes `moves`, which only `legal` may do"
                raise Fault(cause, Line.of(strategy))
            if not hasattr(move, "__index__") or not moves.has(move):
                raise Fault(
                    f"`{strategy.__name__}` chose {move!r}, which is not legal: {_moment(state)} "
                    f"has the moves {moves}"
                    + ("; a move is no fraction, so use `int`" if isinstance(move, float) else ""),
                    Line.of(strategy),
                )
            if self.redeals and len(self.positions) < KEPT_POSITIONS:
                self.positions.append((rules, copy(state)))
            for _ in range(self.redeals):
                twin = self._redealt(rules, state, moves)
                other = strategy(rules, twin, self.moves, copy(dice_before), **values)
                if other != move:
                    raise Fault(
                        f"`{strategy.__name__}` peeks at secrets: {_moment(state)} chose move "
                        f"{move}, but move {other} once all that it cannot see was dealt again",
                        Line.of(strategy),
                    )
            return move

        return choose

    def _redealt(self, rules: Any, state: Any, moves: Moves) -> Any:
        """A copy of the state with all that the mover cannot see dealt again.

        It must offer the same moves, which are left in `self.moves`.
        """
        assert self.game.redeal
        twin = copy(state)
        self.game.redeal(rules, twin, state.seat, self.dice)
        self.steps += 1
        self.has_redealt_roles |= list(twin.role) != list(state.role)
        when = f"after `{self.game.redeal.__name__}`, on turn {state.turns}"
        self._test_invariants(rules, twin, when)
        self.moves.clear()
        self.game.legal(rules, twin, self.moves)
        if list(self.moves) != list(moves):
            raise Fault(
                f"{_moment(state)} has the moves {moves}, but {self.moves} after a redeal: either "
                "`legal` peeks at secrets, or `redeal` changes what the seat can see",
                Line.of(self.game.legal),
            )
        return twin


def _moment(state: Any) -> str:
    return f"on turn {state.turns}, seat {state.seat + 1}"

"""Keeping a learner from the cards or actions that it is to play without."""

from collections.abc import Callable
from typing import Any

from ..model.game import MOVES, Game
from ..primitives.dice import Dice
from ..primitives.moves import Moves
from ..primitives.records import Column, Record, copy
from .codegen import switch
from .usage import count_of


class Ban(Record):
    """One kind in one of a game's `option_tables`."""

    table: int
    kind: int


def option_test(game: Game) -> Callable[[Any, Any, int, Ban], bool]:
    """A function `(rules, state, move, ban)` that tells whether a move takes what a ban names.

    A game's `choices` say so themselves. A named move or option is known by its number. Any other
    move is tried, to see what it counts.
    """
    tables = dict(enumerate(game.usage_tables()))
    questions = tuple(usage.question for usage in tables.values()) or ("",)
    fields = {n: count_of(game, u, u.field) for n, u in tables.items() if u.field != MOVES}
    tries_moves, first_named = bool(fields) and not game.turn, len(fields)
    times, apply = switch("times(case, state, seat, kind)", fields), game.apply

    def counts_towards(rules: Any, state: Any, move: int, ban: Ban) -> bool:
        trial, seat = copy(state), state.seat
        apply(rules, trial, move, Dice())
        before: int = times(ban.table, state, seat, ban.kind)
        return before < int(times(ban.table, trial, seat, ban.kind))

    def takes(rules: Any, state: Any, move: int, ban: Ban) -> bool:
        if tries_moves and ban.table < first_named:
            return counts_towards(rules, state, move, ban)
        question = questions[ban.table]
        return move == ban.kind and (question == "" or question == state._question_asked())

    return _test_by_choices(game) if game.choices else takes


def _test_by_choices(game: Game) -> Any:
    own = {f"choice_{n}": function for n, function in enumerate(game.choices)}
    cases = {n: f"is_kind({name}(rules, state, move), ban.kind)" for n, name in enumerate(own)}
    return switch("takes(rules, state, move, ban)", cases, "ban.table", is_kind=_is_kind, **own)


def _is_kind(given: Any, kind: int) -> bool:
    """Whether one of a game's `choices` gave this kind. True is the first, and False is none."""
    if given is None:
        return False
    return kind == 0 if given is True else given is not False and bool(given == kind)


def ban_filter(game: Game) -> Callable[[Any, Any, Moves, Column[Ban], Moves], None]:
    """A function that adds to a further set the moves that no ban forbids; all, if none is left."""
    takes = option_test(game)

    def keep_allowed(rules: Any, state: Any, moves: Moves, bans: Column[Ban], kept: Moves) -> None:
        for move in moves:
            forbidding = 0
            for ban in bans:
                forbidding += takes(rules, state, move, ban)
            if not forbidding:
                kept._offer(move)
        for place in range(0 if len(kept) else len(moves)):
            kept._offer(moves[place])

    return keep_allowed

"""From settings to the tables that the kernels read."""

from functools import lru_cache

import numpy as np

from fairfang_kernels import Column, Die, InputError, Int8, Int16, column, within

from .board import SEATS
from .routes import plan_routes
from .settings import VampireSettings
from .state import NOWHERE, Faces, Rules


def prepare(settings: VampireSettings, players: int) -> Rules:
    board = settings.board
    if players > len(board.homes):
        raise InputError(
            f"board: {board.source} has {len(board.homes)} homes, too few for {players} players; "
            "add homes, or set `players`"
        )
    bat_on = {square: bat for bat, square in enumerate(board.circuit)}
    rules = Rules(
        routes=plan_routes(board, max(settings.player_die.faces), settings.exact_home),
        castle=board.castle,
        home=board.homes,
        spaces=len(board.garlic),
        garlic_square=(NOWHERE, *board.garlic),
        bats=len(board.circuit),
        circuit=column(Int16, board.circuit),
        bat_on=column(Int16, [bat_on.get(square, NOWHERE) for square in range(len(board.names))]),
        first_bat=bat_on.get(_start(settings), NOWHERE),
        player_die=_faces(settings.player_die),
        princesses_to_win=settings.princesses_to_win,
        bites_to_lose=settings.bites_to_lose,
        max_consecutive_turns=settings.max_consecutive_turns,
        garlic_per_space=settings.garlic_per_space,
        may_stay=settings.may_stay,
        bitten_stays=settings.bitten_player == "stays",
        again_after_bite=settings.extra_turn != "never",
        again_after_save=settings.extra_turn == "attack",
    )
    for still_in in range(2, SEATS + 1):
        die = settings.vampire_die[str(still_in)]
        rules.vampire_die[still_in] = _faces(die)
        rules.reach[still_in] = reach(die, still_in - 1, len(board.circuit))
    return rules


@lru_cache(maxsize=256)
def reach(die: Die, flights: int, bats: int) -> Column[float]:
    """The chance that this many flights carry the Vampire at least 0, 1, ... `bats` squares."""
    one, total = np.bincount(die.faces), np.ones(1, np.int64)
    for _ in range(flights):
        total = np.convolve(total, one)
    at_least = np.pad(total, (0, bats))[::-1].cumsum()[::-1]
    return column(float, at_least[: bats + 1] / total.sum())


def _start(settings: VampireSettings) -> int:
    if settings.vampire_start == "random":
        return NOWHERE
    if settings.vampire_start == "board":
        return settings.board.vampire_start
    with within("vampire_start"):
        return settings.board.bat_square(settings.vampire_start, ("board", "random"))


def _faces(die: Die) -> Faces:
    return Faces(count=len(die.faces), values=column(Int8, die.faces))

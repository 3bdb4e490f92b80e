"""From settings to the tables that the kernels read."""

from functools import lru_cache

import numpy as np

from fairfang_kernels import Column, Die, InputError, Int16, column, values_by_seat

from .board import SEATS
from .forecasts import plan_flights
from .routes import plan_routes
from .settings import VampireSettings, start_square
from .state import NOWHERE, STEERING, Rules


def prepare(settings: VampireSettings, players: int) -> Rules:
    """Check the settings against each other, and work out the tables that the rules read."""
    board = settings.board
    if players > len(board.homes):
        raise InputError(
            f"board: {board.source} has {len(board.homes)} homes, too few for {players} players; "
            "add homes, or set `players`"
        )
    head_start = values_by_seat(settings, "head_start", players)
    extra = -(-max(head_start) // 6) * 6  # rounded up, so that similar head starts share routes
    longest_roll = max(settings.player_die.faces) + extra
    longest_flight = max(max(die.faces) for die in settings.vampire_die.values())
    bat_on = {square: bat for bat, square in enumerate(board.circuit)}
    rules = Rules(
        routes=plan_routes(
            board, longest_roll, settings.exact_home, settings.may_turn_back, settings.may_stay
        ),
        castle=board.castle,
        home=board.homes,
        spaces=len(board.garlic),
        garlic_square=(NOWHERE, *board.garlic),
        bats=len(board.circuit),
        circuit=column(Int16, board.circuit),
        bat_on=column(Int16, [bat_on.get(square, NOWHERE) for square in range(len(board.names))]),
        longest_flight=longest_flight,
        flights=plan_flights(board, longest_flight),
        first_bat=bat_on.get(start_square(settings), NOWHERE),
        player_die=settings.player_die.for_kernels(),
        princesses_to_win=settings.princesses_to_win,
        bites_to_lose=settings.bites_to_lose,
        max_consecutive_turns=settings.max_consecutive_turns,
        garlic_per_space=settings.garlic_per_space,
        head_start=head_start,
        first_garlic=_first_garlic(settings, players),
        finish_round=settings.finish_round,
        steering=STEERING.index(settings.steer_vampire),
        may_stay=settings.may_stay,
        bitten_stays=settings.bitten_player == "stays",
        again_after_bite=settings.extra_turn != "never",
        again_after_save=settings.extra_turn == "attack",
    )
    for still_in in range(2, SEATS + 1):
        die = settings.vampire_die[str(still_in)]
        rules.vampire_die[still_in] = die.for_kernels()
        rules.reach[still_in] = reach(die, still_in - 1, len(board.circuit), settings.steer_vampire)
    return rules


@lru_cache(maxsize=256)
def reach(die: Die, flights: int, bats: int, steering: str) -> Column[float]:
    """The chance that this many flights can bring the Vampire 0, 1, ... `bats` squares on."""
    one, total = np.bincount(die.faces).astype(float), np.ones(1)
    if steering == "two_dice":  # the higher of the two
        one = np.diff(one.cumsum() ** 2, prepend=0)
    for _ in range(flights):
        total = np.convolve(total, one)
    at_least = np.pad(total, (0, bats))[::-1].cumsum()[::-1][: bats + 1]
    if steering == "either_direction":
        at_least[1:-1] = np.maximum(at_least, at_least[::-1])[1:-1]
    return column(float, at_least / total.sum())


def _first_garlic(settings: VampireSettings, players: int) -> list[int]:
    """The space that each seat's first card comes from, or 0. The spaces give them in turn."""
    wanted, spaces = (
        values_by_seat(settings, "starting_garlic", players),
        len(settings.board.garlic),
    )
    if sum(wanted) > (cards := spaces * settings.garlic_per_space):
        raise InputError(
            f"starting_garlic: takes {sum(wanted)} of the board's cards, and there are {cards}; "
            "raise garlic_per_space, or give fewer"
        )
    return [sum(wanted[:seat]) % spaces + 1 if wants else 0 for seat, wants in enumerate(wanted)]

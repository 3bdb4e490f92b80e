"""What a report marks on the board, turn by turn."""

from .state import NOWHERE, Rules, State


def bitten_on(rules: Rules, before: State, after: State) -> int:
    """The square on which this turn's bite happened, or NOWHERE."""
    return after.vampire if sum(after.bites) > sum(before.bites) else NOWHERE


def walked_to(rules: Rules, before: State, after: State) -> int:
    """The square on which this turn's walk ended; NOWHERE if a last bite ended the game first."""
    return NOWHERE if after.still_in == 1 else after.square[before.seat]

"""A player's option, as the one number that a move is."""

AS_ROLLED, OTHER_FLIGHT = range(2)  # the moves while a player steers


def option(square: int, space: int) -> int:
    """The square to end on, and the garlic space to take a card from (0 for none)."""
    return square << 4 | space


def end_of(move: int) -> int:
    return move >> 4


def space_of(move: int) -> int:
    return move & 15

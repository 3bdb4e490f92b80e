"""A player's option, as the one number that a move is."""

AS_ROLLED, OTHER_FLIGHT = range(2)  # the moves while a player steers


def option(square: int, space: int) -> int:
    """The move that ends on `square`, with a card from the garlic `space` (0 for none)."""
    return square << 4 | space


def end_of(move: int) -> int:
    """The square that a move ends on."""
    return move >> 4


def space_of(move: int) -> int:
    """The garlic space that a move takes a card from, counted from 1; or 0 for none."""
    return move & 15

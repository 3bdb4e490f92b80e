"""Dusk and dawn: each round, one line of locations turns over."""

from fairfang_kernels import Dice

from .board import LINE, LINES
from .goods import resolve
from .printed import NO_SPACE, PRIMARY, Rules
from .state import State, is_day, side_at


def line_due(state: State) -> int:
    """The set of cells that flip at the end of this round."""
    return (1 << LINE) - 1 << LINE * ((state.round - 1) % LINES)


def icon_side(rules: Rules, state: State, cell: int) -> int:
    """The side whose icon a cell's coming flip will give, as a place in `rules.sides`."""
    return 2 * state.site_at[cell] + (is_day(state, cell) == rules.icons_before_flip)


def flip(rules: Rules, state: State, dice: Dice) -> None:
    """Turn this round's line over. Its vampires get their icons, and spaces on the new sides."""
    line, full = line_due(state), 0
    for seat, vampire in enumerate(state.vampire):
        if line >> vampire.cell & 1:
            resolve(state, seat, rules.sides[icon_side(rules, state, vampire.cell)].icon, dice)
    state.day ^= line
    for place in range(state.players):
        vampire = state.vampire[(state.first + place) % state.players]
        if line >> vampire.cell & 1 and vampire.space != NO_SPACE:
            spaces = side_at(rules, state, vampire.cell).spaces
            space = vampire.space & spaces or spaces
            vampire.space = NO_SPACE if space == PRIMARY and full >> vampire.cell & 1 else space
            full |= int(vampire.space == PRIMARY) << vampire.cell

"""The name of every figure, and the labels of the shape's."""

from .base import Figure

# Figures that every game has, beside its own metrics and endings
SEAT_GAP, WIN_RATE, TURNS = "seat_gap", "win_rate", "turns"
SHARED, DRAWS, UNFINISHED = "shared_rate", "draw_rate", "unfinished_rate"
# And those of some games
TABLE_WINS, LOSSES, SCORE, FACTION_GAP = "table_win_rate", "loss_rate", "score", "faction_gap"
GAPS = SEAT_GAP, FACTION_GAP
# Each of these has a key of its own in a cell
SINGLE = *GAPS, TABLE_WINS, TURNS, SCORE, SHARED, DRAWS, LOSSES, UNFINISHED
CHANGE, SHAPE = "versus_baseline.", "shape."  # in front of a figure's name

LOOKS = 20  # at the chances, in a game
LEAD, SURE, STAKE = 0.15, 0.9, 0.05  # as chances


def _shape(label: str, is_rate: bool, definition: str) -> Figure:
    return Figure(label=label, is_rate=is_rate, definition=definition)


# In the order of a game's readings
SHAPE_FIGURES = {
    f"{SHAPE}lead_changes": _shape(
        "lead changes",
        False,
        "times in a game that the lead passes on, where to lead is to have a chance "
        f"{LEAD * 100:g} points above all others",
    ),
    f"{SHAPE}comebacks": _shape(
        "comeback wins", True, "of the games that are won, those in which another led at halfway"
    ),
    f"{SHAPE}settled": _shape(
        "game played until settled",
        True,
        f"the share of its turns after which the result stays at least {SURE:.0%} sure",
    ),
    f"{SHAPE}choices": _shape(
        "turns with a choice", True, "the share of a game's turns with more than one option"
    ),
    f"{SHAPE}real_choices": _shape(
        "turns with a real choice",
        True,
        f"the share in which two options are {STAKE * 100:g} points apart in their player's chance",
    ),
    f"{SHAPE}sitting_out": _shape(
        "turns sat out", False, "for a player who is knocked out, the turns that the game goes on"
    ),
    f"{SHAPE}time_out": _shape(
        "time spent out", True, "the share of a game for which an average player is knocked out"
    ),
}
DRAMA, REAL_CHOICES = list(SHAPE_FIGURES)[:3], f"{SHAPE}real_choices"

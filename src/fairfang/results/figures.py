"""The name of every figure, how a name is taken apart, and the labels of the shape's figures."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .base import Figure

# Figures that every game has, beside its own metrics and endings
SEAT_GAP, WIN_RATE, TURNS = "seat_gap", "win_rate", "turns"
SHARED, DRAWS, UNFINISHED = "shared_rate", "draw_rate", "unfinished_rate"
# Figures that only some games have
TABLE_WINS, LOSSES, SCORE, FACTION_GAP = "table_win_rate", "loss_rate", "score", "faction_gap"
GAPS = SEAT_GAP, FACTION_GAP
# The figures that are each a field of `Cell`, under the same name
SINGLE = *GAPS, TABLE_WINS, TURNS, SCORE, SHARED, DRAWS, LOSSES, UNFINISHED
SHAPE = "shape"  # the base of the name of each of the shape's figures
_CHANGE = "versus_baseline."


@dataclass(frozen=True)
class FigureName:
    """A figure's name in its parts: `[versus_baseline.]BASE[.PART]`. Nothing else parses one.

    The part is a seat's number, as in "bites.2"; a side or a faction, as in "win_rate.wolves"; a
    percentile, as in "turns.p95"; or one of the shape's figures, as in "shape.comebacks".
    """

    base: str
    part: str = ""
    is_change: bool = False  # it is the figure less the baseline's

    @staticmethod
    @lru_cache(maxsize=2**12)  # each cell of a run asks for the same few
    def parse(text: str) -> "FigureName":
        """Take a name apart. It need not be a figure that any game has."""
        base, _, part = text.removeprefix(_CHANGE).partition(".")
        return FigureName(base, part, text.startswith(_CHANGE))

    def __str__(self) -> str:
        return change_in(self.plain) if self.is_change else self.plain

    @property
    def plain(self) -> str:
        """The name of the figure itself, even if this is the name of its change."""
        return f"{self.base}.{self.part}" if self.part else self.base

    @cached_property
    def seat(self) -> int | None:
        """The seat whose figure this is, counting from 1; None if it is not one seat's."""
        return int(self.part) if self.part.isdecimal() else None

    @cached_property
    def percent(self) -> int | None:
        """Which percentile of the turns, the score or a metric it is, if it is one."""
        if self.base == WIN_RATE:  # a faction may be named "p1"
            return None
        found = re.fullmatch(r"p(\d+)|median", self.part)
        return int(found[1] or 50) if found else None

    @cached_property
    def is_shape(self) -> bool:
        """Whether it is one of the shape's figures. A game's own metric may be named "shape"."""
        return self.base == SHAPE and bool(self.part) and not self.seat


def part_of(base: str, part: object) -> str:
    """The name of a figure's part, as in "win_rate.2" or "shape.comebacks"."""
    return f"{base}.{part}"


def win_rate_of(who: object) -> str:
    """The name of a win rate: a seat's by its number from 1, or a side's or a faction's."""
    return part_of(WIN_RATE, who)


def percentile_of(base: str, percent: int) -> str:
    """The name of a percentile of the turns, of the score or of a metric."""
    return part_of(base, "median" if percent == 50 else f"p{percent}")


def change_in(figure: str) -> str:
    """The name of a figure's change against the baseline."""
    return _CHANGE + figure


LOOKS = 20  # how many times in a game the shape estimates the chances of winning
LEAD = 0.15  # to lead is to have a chance this far above all others
SURE = 0.9  # a game is settled once its result stays this likely
STAKE = 0.05  # a choice is real if two options are this far apart in their player's chance


def _shape(label: str, is_rate: bool, definition: str) -> Figure:
    return Figure(label=label, is_rate=is_rate, definition=definition)


# In the order in which they are stored for each game of the shape's sample
SHAPE_FIGURES = {
    "shape.lead_changes": _shape(
        "lead changes",
        False,
        "times in a game that the lead passes on, where to lead is to have a chance "
        f"{LEAD * 100:g} points above all others",
    ),
    "shape.comebacks": _shape(
        "comeback wins", True, "of the games that are won, those in which another led at halfway"
    ),
    "shape.settled": _shape(
        "game played until settled",
        True,
        f"the share of its turns after which the result stays at least {SURE:.0%} sure",
    ),
    "shape.choices": _shape(
        "turns with a choice", True, "the share of a game's turns with more than one option"
    ),
    "shape.real_choices": _shape(
        "turns with a real choice",
        True,
        f"the share in which two options are {STAKE * 100:g} points apart in their player's chance",
    ),
    "shape.sitting_out": _shape(
        "turns sat out", False, "for a player who is knocked out, the turns that the game goes on"
    ),
    "shape.time_out": _shape(
        "time spent out", True, "the share of a game for which an average player is knocked out"
    ),
}
DRAMA = list(SHAPE_FIGURES)[:3]  # the figures that follow the chances through a whole game
REAL_CHOICES = "shape.real_choices"
FROM_PLAYOUTS = *DRAMA, REAL_CHOICES  # the figures that need chances, which an agent has none of

"""A Monte Carlo balance analyzer for tabletop games."""

from fairfang_kernels import (
    NO_ROUTE,
    Array,
    Board,
    Card,
    Cards,
    Column,
    Deck,
    Dice,
    Die,
    Game,
    InputError,
    Int8,
    Int16,
    Int32,
    MenuMaker,
    Menus,
    Metric,
    Moves,
    Narrator,
    PerSeat,
    Pile,
    Record,
    Settings,
    Table,
    cheapest,
    copy,
    house_rule,
    out_of_line,
    random,
    rule,
    ruling,
    seldom,
    stand_in,
)
from fairfang_kernels.faults import GameError

from .analysis import Interrupted, run
from .checking import Check, check
from .contests import Ladder, Tournament
from .doubting import sensitivity
from .findings import Sensitivity, Tuning
from .raw import RawGames, raw_games
from .reports.pages import show
from .result import Cell, Estimate, Result
from .retelling import replay
from .runner import Progress
from .skill.ladder import ladder
from .skill.tournament import tournament
from .tuning import tune

__all__ = [
    "NO_ROUTE",
    "Array",
    "Board",
    "Card",
    "Cards",
    "Cell",
    "Check",
    "Column",
    "Deck",
    "Dice",
    "Die",
    "Estimate",
    "Game",
    "GameError",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Interrupted",
    "Ladder",
    "MenuMaker",
    "Menus",
    "Metric",
    "Moves",
    "Narrator",
    "PerSeat",
    "Pile",
    "Progress",
    "RawGames",
    "Record",
    "Result",
    "Sensitivity",
    "Settings",
    "Table",
    "Tournament",
    "Tuning",
    "cheapest",
    "check",
    "copy",
    "house_rule",
    "ladder",
    "out_of_line",
    "random",
    "raw_games",
    "replay",
    "rule",
    "ruling",
    "run",
    "seldom",
    "sensitivity",
    "show",
    "stand_in",
    "tournament",
    "tune",
]

"""A Monte Carlo balance analyzer for tabletop games."""

from fairfang_kernels import (
    NO_ROUTE,
    NOWHERE,
    Array,
    Bag,
    Board,
    Card,
    Cards,
    Column,
    Deck,
    Dice,
    Die,
    Drawing,
    Game,
    InputError,
    Int8,
    Int16,
    Int32,
    Links,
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
    Usage,
    cheapest,
    copy,
    from_data,
    from_settings,
    house_rule,
    limit,
    out_of_line,
    preset,
    random,
    rule,
    ruling,
    seldom,
    stand_in,
)
from fairfang_kernels.support.faults import GameError

from .analysis import Interrupted, run
from .changes import compare
from .checking import Check, check
from .contests import Ladder, Tournament
from .doubting import sensitivity
from .findings import Changes, Sensitivity, Tuning
from .raw import RawGames, raw_games
from .reports.output import save
from .reports.pages import show
from .result import Cell, Estimate, Result
from .retelling import replay
from .runner import Progress
from .saved import load
from .skill.ladder import ladder
from .skill.tournament import tournament
from .stories import Story
from .storytelling import story
from .tuning import tune

__all__ = [
    "NOWHERE",
    "NO_ROUTE",
    "Array",
    "Bag",
    "Board",
    "Card",
    "Cards",
    "Cell",
    "Changes",
    "Check",
    "Column",
    "Deck",
    "Dice",
    "Die",
    "Drawing",
    "Estimate",
    "Game",
    "GameError",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Interrupted",
    "Ladder",
    "Links",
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
    "Story",
    "Table",
    "Tournament",
    "Tuning",
    "Usage",
    "cheapest",
    "check",
    "compare",
    "copy",
    "from_data",
    "from_settings",
    "house_rule",
    "ladder",
    "limit",
    "load",
    "out_of_line",
    "preset",
    "random",
    "raw_games",
    "replay",
    "rule",
    "ruling",
    "run",
    "save",
    "seldom",
    "sensitivity",
    "show",
    "stand_in",
    "story",
    "tournament",
    "tune",
]

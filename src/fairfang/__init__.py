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

from .analyses.check import check
from .analyses.compare import compare
from .analyses.raw_games import RawGames, raw_games
from .analyses.replay.replay import replay
from .analyses.replay.story import story
from .analyses.run import run
from .analyses.sensitivity.sensitivity import sensitivity
from .analyses.session import Interrupted
from .analyses.skill.ladder import ladder
from .analyses.skill.tournament import tournament
from .analyses.tune.tune import tune
from .execution.progress import Progress
from .reports import notebook
from .reports.output import save, show
from .results.base import RENDERERS, Estimate
from .results.check import Check
from .results.compare import Changes
from .results.run import Cell, Result
from .results.saved import load
from .results.sensitivity import Sensitivity
from .results.skill import Ladder, Tournament
from .results.story import Story
from .results.tune import Tuning

RENDERERS.update(html=notebook.as_html, text=notebook.as_text)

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

"""A Monte Carlo balance analyzer for tabletop games."""

from . import early_stop  # noqa: F401 - ahead of all that is slow to import

# isort: split
from fairfang_kernels import (
    NO_ROUTE,
    NOWHERE,
    PASS,
    Array,
    Bag,
    Board,
    BoardSquare,
    BoardSquares,
    Card,
    Cards,
    Column,
    Deck,
    Dice,
    Die,
    DieFaces,
    Drawing,
    Game,
    Hidden,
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
    Private,
    Record,
    SettingGroup,
    Settings,
    Table,
    Usage,
    as_written,
    cheapest,
    column,
    copy,
    did_you_mean,
    errors_in,
    from_data,
    from_settings,
    house_rule,
    limit,
    number_or,
    out_of_line,
    preset,
    random,
    read_die,
    rule,
    ruling,
    seldom,
    stand_in,
    unknown_name,
    values_by_seat,
)
from fairfang_kernels.support.faults import GameError

from .analyses.check import check
from .analyses.compare import compare
from .analyses.raw_games import RawGames, raw_games
from .analyses.replay.play import play
from .analyses.replay.replay import replay
from .analyses.replay.story import story
from .analyses.run import run
from .analyses.sensitivity.sensitivity import sensitivity
from .analyses.session import Interrupted
from .analyses.skill.ladder import ladder
from .analyses.skill.learn import learn
from .analyses.skill.tournament import tournament
from .analyses.tune.tune import tune
from .analyses.worth.worth import worth
from .execution.progress import Progress
from .reports import notebook
from .reports.output import save, show
from .results.base import RENDERERS, Estimate
from .results.check import Check
from .results.compare import Changes
from .results.learning import Learning
from .results.run import Cell, Result
from .results.saved import load
from .results.sensitivity import Sensitivity
from .results.skill import Ladder, Tournament
from .results.story import Story
from .results.tune import Tuning
from .results.worth import Worth

RENDERERS.update(html=notebook.as_html, text=notebook.as_text, check=notebook.check_as_text)

__all__ = [
    "NOWHERE",
    "NO_ROUTE",
    "PASS",
    "Array",
    "Bag",
    "Board",
    "BoardSquare",
    "BoardSquares",
    "Card",
    "Cards",
    "Cell",
    "Changes",
    "Check",
    "Column",
    "Deck",
    "Dice",
    "Die",
    "DieFaces",
    "Drawing",
    "Estimate",
    "Game",
    "GameError",
    "Hidden",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Interrupted",
    "Ladder",
    "Learning",
    "Links",
    "MenuMaker",
    "Menus",
    "Metric",
    "Moves",
    "Narrator",
    "PerSeat",
    "Pile",
    "Private",
    "Progress",
    "RawGames",
    "Record",
    "Result",
    "Sensitivity",
    "SettingGroup",
    "Settings",
    "Story",
    "Table",
    "Tournament",
    "Tuning",
    "Usage",
    "Worth",
    "as_written",
    "cheapest",
    "check",
    "column",
    "compare",
    "copy",
    "did_you_mean",
    "errors_in",
    "from_data",
    "from_settings",
    "house_rule",
    "ladder",
    "learn",
    "limit",
    "load",
    "number_or",
    "out_of_line",
    "play",
    "preset",
    "random",
    "raw_games",
    "read_die",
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
    "unknown_name",
    "values_by_seat",
    "worth",
]

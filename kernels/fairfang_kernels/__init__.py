"""The names that a game is written with. `fairfang` exports each of them too."""

from .model.game import Game
from .model.metrics import Metric
from .model.narrator import Narrator
from .model.rules_record import from_settings
from .model.setting_checks import number_or, values_by_seat
from .model.settings import (
    SettingGroup,
    Settings,
    from_data,
    house_rule,
    limit,
    rule,
    ruling,
    stand_in,
)
from .model.strategies import preset
from .model.table import Table
from .model.usage import Usage
from .parts.bag import Bag
from .parts.board import Board
from .parts.cards import Card, Cards
from .parts.die import Die, DieFaces, read_die
from .parts.drawing import NOWHERE, Drawing, Links
from .parts.paths import NO_ROUTE
from .parts.piles import Deck, Pile
from .parts.secrets import Hidden, Private
from .parts.square_keys import BoardSquare, BoardSquares
from .primitives.dice import Dice
from .primitives.in_numpy import column
from .primitives.intrinsics import out_of_line, seldom
from .primitives.menus import MenuMaker, Menus
from .primitives.moves import PASS, Moves, cheapest, random
from .primitives.records import Array, Column, Int8, Int16, Int32, PerSeat, Record, copy
from .support.inputs import InputError, as_written, did_you_mean, errors_in, unknown_name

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
    "Column",
    "Deck",
    "Dice",
    "Die",
    "DieFaces",
    "Drawing",
    "Game",
    "Hidden",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Links",
    "MenuMaker",
    "Menus",
    "Metric",
    "Moves",
    "Narrator",
    "PerSeat",
    "Pile",
    "Private",
    "Record",
    "SettingGroup",
    "Settings",
    "Table",
    "Usage",
    "as_written",
    "cheapest",
    "column",
    "copy",
    "did_you_mean",
    "errors_in",
    "from_data",
    "from_settings",
    "house_rule",
    "limit",
    "number_or",
    "out_of_line",
    "preset",
    "random",
    "read_die",
    "rule",
    "ruling",
    "seldom",
    "stand_in",
    "unknown_name",
    "values_by_seat",
]

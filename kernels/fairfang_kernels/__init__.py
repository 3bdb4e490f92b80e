"""The names that a game is written with."""

from .model.game import Game
from .model.metrics import Metric
from .model.narrator import Narrator, Piece
from .model.provenance import Source
from .model.rules_record import from_settings
from .model.settings import (
    Settings,
    board_by_name,
    by_seat,
    from_data,
    house_rule,
    limit,
    number_or,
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
from .parts.die import Die, Faces, read_die
from .parts.drawing import NOWHERE, Drawing, Links, Place, Places, read_places
from .parts.paths import MAX_LINKS, NO_ROUTE, Name, Names, Paths, steps_from
from .parts.piles import Deck, Pile
from .primitives.dice import Dice
from .primitives.intrinsics import out_of_line, seldom
from .primitives.menus import MenuMaker, Menus
from .primitives.moves import Moves, cheapest, random
from .primitives.records import Array, Column, Int8, Int16, Int32, PerSeat, Record, column, copy
from .support.inputs import (
    Form,
    InputError,
    fill,
    locate,
    read_toml,
    shown,
    suggestion,
    unknown,
    within,
)

__all__ = [
    "MAX_LINKS",
    "NOWHERE",
    "NO_ROUTE",
    "Array",
    "Bag",
    "Board",
    "Card",
    "Cards",
    "Column",
    "Deck",
    "Dice",
    "Die",
    "Drawing",
    "Faces",
    "Form",
    "Game",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Links",
    "MenuMaker",
    "Menus",
    "Metric",
    "Moves",
    "Name",
    "Names",
    "Narrator",
    "Paths",
    "PerSeat",
    "Piece",
    "Pile",
    "Place",
    "Places",
    "Record",
    "Settings",
    "Source",
    "Table",
    "Usage",
    "board_by_name",
    "by_seat",
    "cheapest",
    "column",
    "copy",
    "fill",
    "from_data",
    "from_settings",
    "house_rule",
    "limit",
    "locate",
    "number_or",
    "out_of_line",
    "preset",
    "random",
    "read_die",
    "read_places",
    "read_toml",
    "rule",
    "ruling",
    "seldom",
    "shown",
    "stand_in",
    "steps_from",
    "suggestion",
    "unknown",
    "within",
]

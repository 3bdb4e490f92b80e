"""The names that a game is written with."""

from .dice import Dice
from .game import Game
from .hints import out_of_line, seldom
from .inputs import Form, InputError, fill, locate, read_toml, shown, suggestion, unknown, within
from .marks import Source
from .menus import MenuMaker, Menus
from .metric import Metric
from .moves import Moves, cheapest, random
from .narrator import Narrator, Piece
from .parts.bag import Bag
from .parts.board import Board
from .parts.cards import Card, Cards
from .parts.die import Die, Faces, read_die
from .parts.drawing import NOWHERE, Drawing, Links, Place, Places, read_places
from .parts.paths import MAX_LINKS, NO_ROUTE, Name, Names, Paths, steps_from
from .parts.piles import Deck, Pile
from .records import Array, Column, Int8, Int16, Int32, PerSeat, Record, column, copy
from .rulebook import from_settings
from .settings import (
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
from .strategies import preset
from .table import Table
from .usage import Usage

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

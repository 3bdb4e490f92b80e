"""The names that a game is written with."""

from .dice import Dice
from .die import Die, DieSetting, read_die
from .game import Game, Metric, Narrator
from .inputs import Form, InputError, fill, locate, read_toml, shown, suggestion, unknown, within
from .moves import Moves, cheapest, random
from .records import Array, Column, Int8, Int16, Int32, PerSeat, Record, column
from .settings import Settings, Source, house_rule, rule, ruling, stand_in
from .table import Table

__all__ = [
    "Array",
    "Column",
    "Dice",
    "Die",
    "DieSetting",
    "Form",
    "Game",
    "InputError",
    "Int8",
    "Int16",
    "Int32",
    "Metric",
    "Moves",
    "Narrator",
    "PerSeat",
    "Record",
    "Settings",
    "Source",
    "Table",
    "cheapest",
    "column",
    "fill",
    "house_rule",
    "locate",
    "random",
    "read_die",
    "read_toml",
    "rule",
    "ruling",
    "shown",
    "stand_in",
    "suggestion",
    "unknown",
    "within",
]

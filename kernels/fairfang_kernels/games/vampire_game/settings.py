"""The Vampire Game's settings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    field_validator,
)

from fairfang_kernels import (
    Die,
    Drawing,
    InputError,
    Settings,
    as_written,
    errors_in,
    house_rule,
    read_die,
    rule,
    ruling,
    stand_in,
)

from .board import SEATS, START, VampireBoard
from .state import NOWHERE

RULEBOOK_DICE = {"2": "d8", "3": "d6", "4": "d4"}


def _read_die(value: Any) -> Die:
    return read_die(value).check_range(0, 100)


def _read_dice(value: Any) -> dict[str, Die]:
    if isinstance(value, list) and any(isinstance(die, str) for die in value):
        raise InputError('give a die for each number of players as {2 = "d8", 3 = "d6", 4 = "d4"}')
    if not isinstance(value, Mapping):
        return dict.fromkeys(RULEBOOK_DICE, _read_die(value))
    dice = {}
    for count, die in {**RULEBOOK_DICE, **value}.items():
        if count not in RULEBOOK_DICE:
            raise InputError(f"{as_written(count)} is not a number of players; use 2, 3 or 4")
        with errors_in(count):
            dice[count] = _read_die(die)
    return dice


def _write_dice(dice: dict[str, Die]) -> Any:
    if len(set(dice.values())) == 1:
        return dice["2"].written()
    return {count: die.written() for count, die in dice.items()}


DiceByCount = Annotated[dict[str, Die], PlainValidator(_read_dice), PlainSerializer(_write_dice)]


class VampireSettings(Settings):
    """The values that a scenario may change: the rulebook's, house rules and our guesses."""

    board: VampireBoard = stand_in(
        "lanes",
        '"lanes" (gentle), "gauntlet" (harsh), "generated-1" and up, or a board file.',
        ["gauntlet", *(f"generated-{number}" for number in range(1, 201))],
    )
    vampire_start: Annotated[str, PlainValidator(str)] = stand_in(
        "board",
        "The board's own start, a bat square's name, a share of the circuit such as \"25%\", or "
        '"random" for each game.',
        [f"{share}%" for share in range(0, 100, 5)],
    )
    vampire_die: DiceByCount = rule(
        RULEBOOK_DICE, "The Vampire's die by the number of players still in, or one die for all."
    )
    player_die: Die = rule("d6", "The red die, which moves the player.")
    princesses_to_win: int = rule(2, "Rescues that win the game.", ge=1, le=1000)
    bites_to_lose: int = rule(3, "Bites that put a player out.", ge=1, le=1_000_000)
    max_consecutive_turns: int = rule(3, "The most goes in a row.", ge=1, le=1_000_000)
    garlic_per_space: int = rule(2, "Cards on each garlic space at the start.", ge=0, le=1000)
    may_stay: bool = rule(True, "A player may move only the Vampire.")
    head_start: list[Annotated[StrictInt, Field(ge=0, le=100)]] = house_rule(
        [0] * SEATS, "Extra steps on each seat's first roll.", examples=[[0, 1, 2, 3]]
    )
    starting_garlic: list[Annotated[int, Field(ge=0, le=1)]] = house_rule(
        [0] * SEATS,
        "1 for each seat that starts with one of the board's garlic cards.",
        examples=[[0, 1, 1, 1]],
    )
    finish_round: bool = house_rule(
        False, "The last round is played out, and all who finish share the win."
    )
    steer_vampire: Literal["no", "either_direction", "two_dice"] = house_rule(
        "no",
        'The player flies the Vampire in "either_direction", or picks one of '
        '"two_dice" for it; or "no".',
    )
    bitten_player: Literal["home", "stays"] = ruling(
        "home", 'A bitten player goes "home", or "stays" under the Vampire.', ["stays"]
    )
    extra_turn: Literal["bite", "attack", "never"] = ruling(
        "bite",
        'Another go follows a "bite", any "attack" (a garlic save too), or "never".',
        ["attack"],  # the rulebook does grant another go, so "never" is no reading of it
    )
    exact_home: bool = ruling(False, "Getting home takes an exact roll.", [True])
    may_turn_back: bool = ruling(False, "A piece may turn round in the middle of a walk.", [True])

    @field_validator("player_die")
    @classmethod
    def _always_moves(cls, die: Die) -> Die:
        if 0 in _read_die(die).faces:
            raise InputError("only the Vampire's die may roll 0; give this one faces from 1 up")
        return die

    def __guesses__(self) -> dict[str, Any]:
        """The guessed settings. A board that is no stand-in is no guess, and nor is its start."""
        guesses = super().__guesses__()
        if not self.board.stand_in:
            del guesses["board"], guesses["vampire_start"]
        return guesses

    def __drawing__(self) -> Drawing:
        """The board with the start that is played, and no start if that is random."""
        drawing, start = self.board.drawing(), start_square(self)
        groups = {name: own for name, own in drawing.groups.items() if name != START}
        return replace(drawing, groups=groups if start == NOWHERE else groups | {START: [start]})


def start_square(settings: VampireSettings) -> int:
    """The square that the Vampire starts on; NOWHERE if each game draws one."""
    board, start = settings.board, settings.vampire_start
    if start == "random":
        return NOWHERE
    if start == "board":
        return board.vampire_start
    if (
        share := re.fullmatch(r"(\d{1,2}(?:\.\d{1,9})?|100) ?%", start)
    ) and start not in board.names:
        return board.circuit[len(board.circuit) * Fraction(share[1]) // 100 % len(board.circuit)]
    with errors_in("vampire_start"):
        return board.bat_square(start, ("board", "random", "25%"))

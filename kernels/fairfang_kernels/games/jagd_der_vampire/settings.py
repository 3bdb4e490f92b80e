"""The settings of Jagd der Vampire. Their values are in data.toml."""

from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, StrictInt, field_validator

from fairfang_kernels import (
    Die,
    InputError,
    Settings,
    as_written,
    errors_in,
    from_data,
    house_rule,
    limit,
    number_or,
    unknown_name,
)

from .board import JagdBoard
from .cards import MAX_COPIES, MAX_FATE_CARDS, SPELLS, fate_name, read_fate

SEATS, MAX_TOWERS = 6, 12
NONE = "none"


def _read_deck(value: Any) -> dict[str, int]:
    if not isinstance(value, dict):
        raise InputError(f"should be a table such as {{glove = 4}}, not {as_written(value)}")
    for name, copies in value.items():
        if name not in SPELLS:
            raise unknown_name("spell", name, SPELLS)
        if type(copies) is not int or not 0 <= copies <= MAX_COPIES:
            raise InputError(f"{name}: should be from 0 to {MAX_COPIES}, not {as_written(copies)}")
    if missing := [name for name in SPELLS if name not in value]:
        raise InputError(f"{missing[0]}: is missing; give every spell its copies, if only 0")
    return {name: value[name] for name in SPELLS}


def _read_stacks(value: Any) -> dict[str, list[str]]:
    if not isinstance(value, dict):
        raise InputError(f"should be a table with a list for each colour, not {as_written(value)}")
    stacks = {}
    for colour, cards in value.items():
        with errors_in(colour):
            if not isinstance(cards, list | tuple) or not 1 <= len(cards) <= MAX_FATE_CARDS:
                raise InputError(f'should list 1 to {MAX_FATE_CARDS} cards, as in ["flight", ...]')
            stacks[colour] = [fate_name(read_fate(card)) for card in cards]
    return stacks


def _read_spell(value: Any) -> str:
    if value not in (NONE, *SPELLS):
        raise unknown_name("spell", str(value), (NONE, *SPELLS))
    return str(value)


class JagdSettings(Settings):
    """The values that a scenario may change: the rule text's, house rules and our guesses."""

    data_file = "data.toml"

    towers: int = from_data("One hides the tomato, and the rest onions.", ge=1, le=MAX_TOWERS)
    bridges: int = from_data("Bridges in the box.", ge=1, le=4)
    bottles: int = from_data("Ketchup bottles in the box.", ge=1, le=1000)
    start_bottles: int = from_data("Each player's, at the start.", ge=0, le=100)
    start_spells: int = from_data("Each player's, at the start.", ge=0, le=100)
    max_bottles: int = from_data("The most that a player may hold.", ge=1, le=100)
    max_spells: int = from_data("The most that a player may hold.", ge=1, le=100)
    spells_per_turn: int = from_data("The most plays, not counting duel cards.", ge=1, le=100)
    spell_cards: Annotated[dict[str, int], PlainValidator(_read_deck)] = from_data(
        "The copies of each spell."
    )
    flight_moves: bool = from_data("The flight card may move a vampire; or else it only peeks.")
    one_fate_card: bool = from_data(
        "The translator's first house rule: a turn ends with its one fate card. As printed, a "
        "flight draws again where it lands, and spells may follow."
    )
    refill_after_all_picks: bool = from_data(
        "The translator's second house rule: the display refills only when a player has finished "
        "picking. As printed, it refills after each pick."
    )

    duel_card_forced: bool = from_data("A duellist who holds a duel card must play one.")
    duel_cards_last: bool = from_data("After a tie, the duel cards played so far still count.")
    max_duel_rolls: int = from_data("Ties after which the defender wins by 1.", ge=1, le=1000)
    max_fate_draws: int = from_data("The most in a turn, without one_fate_card.", ge=1, le=100)
    resupply_extras: Literal["when_full", "both_full", "always"] = from_data(
        'A fate card and discards may follow a resupply "when_full" of bottles or of spells, only '
        'with "both_full", or "always".'
    )

    board: JagdBoard = from_data('"stand-in", "winding", "compact", "far-gate" or a board file.')
    red_die: Die = from_data("The attacker's die.")
    black_die: Die = from_data("The defender's die. Both together pay tolls and buy supplies.")
    fate_cards: Annotated[dict[str, list[str]], PlainValidator(_read_stacks)] = from_data(
        "The stack of each colour."
    )
    duel_debt: Annotated[int | str, number_or("margin", 0, 100)] = from_data(
        'The bottles that a duel\'s loser pays the winner: the "margin", or a number.'
    )
    duel_prize_spells: int = from_data("The winner's picks from the display.", ge=0, le=100)
    duel_retreat: int = from_data("The loser's steps towards the start.", ge=0, le=1000)
    dungeon_fee: int = from_data("Bottles that buy a way out.", ge=0, le=100)
    dungeon_doubles: bool = from_data("A prisoner may roll both dice, and leave on a double.")

    extra_bottles: list[Annotated[StrictInt, Field(ge=0, le=100)]] = house_rule(
        [0] * SEATS, "More at the start, by seat.", examples=[[0, 0, 1, 1, 2, 2]]
    )
    extra_spell: list[Annotated[str, PlainValidator(_read_spell)]] = house_rule(
        [NONE] * SEATS,
        "One more at the start, by seat, taken from the deck before it is shuffled.",
        examples=[["none", "bridge"]],
    )
    max_rounds: int = limit(
        200, "A game still undecided after this many rounds is unfinished.", ge=1, le=100_000
    )

    @field_validator("red_die", "black_die")
    @classmethod
    def _has_small_faces(cls, die: Die) -> Die:
        return die.check_range(0, 100)

    def __notices__(self) -> list[str]:
        """A warning for each die with a face that no player could pay as a toll."""
        highest = {"red_die": max(self.red_die.faces), "black_die": max(self.black_die.faces)}
        return [
            f"Check {name}: it has a face of {face}, a toll that nobody can pay."
            for name, face in highest.items()
            if face > self.max_bottles
        ]

"""Nosferatu's settings. Their values are in data.toml."""

from typing import Annotated, Literal

from pydantic import Field

from fairfang_kernels import (
    InputError,
    Settings,
    from_data,
    from_settings,
    house_rule,
    limit,
    number_or,
)

from .state import MAX_COPIES, Rules

Chance = Annotated[float, Field(ge=0.0001, le=0.9999)]


class NosferatuSettings(Settings):
    """The values that a scenario may change: the cards, our rulings and the table's beliefs."""

    data_file = "data.toml"

    rumors: int = from_data("Rumor cards.", ge=0, le=MAX_COPIES)
    components: int = from_data("Component cards.", ge=0, le=MAX_COPIES)
    bites: int = from_data("Bite cards.", ge=0, le=MAX_COPIES)
    nights: int = from_data("Night cards, in the clock and the library.", ge=0, le=MAX_COPIES)
    hand_size: int = from_data("Cards dealt to each suspect.", ge=1, le=20)
    clock_nights: Annotated[int | str, number_or("players", 0, MAX_COPIES)] = from_data(
        'Nights in the clock at the start: a number, or one for each of the "players".'
    )
    darkness_reveals: bool = from_data(
        "A pass through the library with no bite makes the holder reveal a character."
    )
    max_bites_each: int = from_data("The most bites on one seat.", ge=1, le=20)
    bites_to_win: int = from_data("Bites that win the game for the vampire.", ge=1, le=100)

    healed_bites_count: bool = from_data("A bite still counts towards the win once it is healed.")
    vampire_may_stake: bool = from_data("A vampire who holds the stake at dawn may use it.")
    empty_library: Literal["round_goes_on", "ends_round"] = from_data(
        'The "round_goes_on", and the darkness card is read after the pile. Or it "ends_round" '
        "after this turn, and the card is read at once."
    )

    night_stake_passer: Literal["renfield", "holder"] = from_data(
        'Who passes the stake when there is no dawn: "renfield" or the "holder".'
    )
    mirror_chooser: Literal["renfield", "holder"] = from_data(
        'Who picks the seat that the mirror reveals: "renfield" or the "holder".'
    )
    bite_loss: Literal["chosen", "random"] = from_data(
        'The card that a bite costs is "chosen" by the victim, or "random".'
    )
    pile_shown: Literal["all", "announced"] = from_data(
        'The pile is shown to "all"; or its bites, its nights and any ritual are only "announced".'
    )
    assumed_bite_rate: Chance = from_data("How often the table expects the vampire to give a bite.")
    forced_bite_rate: list[Chance] = from_data(
        "The same for a hunter who has 0, 1, or 2 and more bites.", min_length=1, max_length=21
    )
    bite_discard_factor: float = from_data(
        "What a discarded bite does to a seat's weight, for discard_reader.", ge=0.01, le=100
    )
    other_discard_factor: float = from_data("The same for any other card.", ge=0.01, le=100)

    blank_ritual: Literal["none", "mirror", "transfusion", "distortion"] = house_rule(
        "none", 'The "mirror", "transfusion" or "distortion" does nothing, to measure its worth.'
    )
    max_rounds: int = limit(
        60, "A game still undecided after this many rounds is unfinished.", ge=1, le=100_000
    )


def prepare(settings: NosferatuSettings, players: int) -> Rules:
    """Check the settings against each other and the player count, and make the rules' record."""
    suspects = players - 1
    clock = players if settings.clock_nights == "players" else int(settings.clock_nights)
    if settings.max_bites_each > settings.hand_size:
        raise InputError(
            f"max_bites_each: each bite costs a card, so it may be at most hand_size, "
            f"{settings.hand_size}"
        )
    if clock > settings.nights:
        raise InputError(
            f"clock_nights: with {players} players the clock takes {clock} nights, "
            f"but nights is {settings.nights}"
        )
    if settings.bites_to_win > (room := settings.max_bites_each * (suspects - 1)):
        raise InputError(
            f"bites_to_win: with {players} players the hunters have room for only {room} bites; "
            "lower it, or raise max_bites_each"
        )
    cards = settings.rumors + settings.components + settings.bites
    if cards < (needed := (settings.hand_size + 1) * suspects + settings.bites_to_win + 2):
        raise InputError(
            f"rumors, components and bites: they add up to {cards} cards, but with {players} "
            f"players a draw can fail with fewer than {needed}"
        )
    return from_settings(Rules, settings, clock_nights=clock)

"""Spell cards and fate cards, as numbers and as owners write them."""

import re
from typing import Any

from fairfang_kernels import InputError, as_written

SPELLS = (
    *("elixir_1", "elixir_2", "elixir_3"),
    *("glove", "speed", "bridge"),
    *("duel_1", "duel_2", "duel_3"),
)
ELIXIR_1, ELIXIR_2, ELIXIR_3, GLOVE, SPEED, BRIDGE, DUEL_1, DUEL_2, DUEL_3 = range(len(SPELLS))
MAX_COPIES = 20

# A fate card is its kind times SPAN, plus how many it gives or takes.
FLIGHT, GAIN_BOTTLES, LOSE_BOTTLES, GAIN_SPELLS, LOSE_SPELLS = range(5)
SPAN = 16
MAX_FATE_CARDS = 20  # in a stack
SIGNS = {"+ bottle": GAIN_BOTTLES, "- bottle": LOSE_BOTTLES}
SIGNS |= {"+ spell": GAIN_SPELLS, "- spell": LOSE_SPELLS}


def read_fate(text: Any) -> int:
    """The number of a fate card that is written as "flight", "+2 spells" or "-1 bottle"."""
    plain = str(text).strip().casefold().replace("\u2212", "-").replace("\u2013", "-")
    if plain == "flight":
        return FLIGHT * SPAN
    if not (found := re.fullmatch(r"([+-])\s*([1-9])\s*(bottle|spell)s?", plain)):
        raise InputError(
            f"{as_written(text)} is no fate card; "
            'write "flight", or as in "+2 spells" or "-1 bottle"'
        )
    return SIGNS[f"{found[1]} {found[3]}"] * SPAN + int(found[2])


def fate_name(card: int) -> str:
    """A fate card in words, as `read_fate` reads it."""
    kind, amount = divmod(card, SPAN)
    names = [sign.replace(" ", f"{amount} ") for sign in SIGNS if SIGNS[sign] == kind]
    if not names:
        return "flight"
    return f"{names[0]}s" if amount > 1 else names[0]

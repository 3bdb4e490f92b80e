"""Jagd der Vampire: race to the castle, pay its toll in ketchup, and find the tomato."""

from fairfang_kernels import Game, Metric

from .board import BUNDLED
from .cards import SPELLS
from .invariants import (
    bottles_are_conserved,
    fate_cards_are_conserved,
    limits_hold,
    only_duellists_share_a_space,
    opened_towers_held_onions,
    spells_are_conserved,
    the_display_is_stocked,
)
from .legal_moves import legal, spell_taken
from .narrator import JagdNarrator
from .prepare import prepare
from .rules import apply, begin_turn, setup
from .secrets import redeal
from .settings import SEATS, JagdSettings
from .state import State
from .strategies import brawler, card_counter, hoarder, runner

GAME = Game(
    title="Jagd der Vampire",
    players=range(2, SEATS + 1),
    settings=JagdSettings,
    state=State,
    prepare=prepare,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    invariants=(
        spells_are_conserved,
        bottles_are_conserved,
        fate_cards_are_conserved,
        limits_hold,
        the_display_is_stocked,
        only_duellists_share_a_space,
        opened_towers_held_onions,
    ),
    strategies=(runner, hoarder, card_counter, brawler),
    endings={"tomato": "games won with the tomato"},
    metrics=(
        Metric("rounds", "rounds"),
        Metric("winner_flew", "games whose winner flew"),
        Metric("first_opener_won", "games won by the first to open a tower"),
        Metric("towers_opened", "towers opened"),
        Metric("extra_fate_cards", "fate cards after a turn's first"),
        Metric("flights", "flights per player"),
        Metric("peeks", "peeks per player"),
        Metric("duels", "duels started per player"),
        Metric("duels_won", "attacks won per player"),
        Metric("tolls_failed", "tolls failed per player"),
        Metric("dungeon_turns", "dungeon turns per player"),
        Metric("resupplies", "resupplies per player"),
    ),
    choices={spell_taken: SPELLS},
    narrator=JagdNarrator,
    rulings=(
        "A turn is an onion's pick, spells, and one action. A spell just gained may be played.",
        "A move takes a shortest route to another space, and never crosses the yard or the start.",
        "A gap holds one bridge, and none is laid at the start. A moved bridge changes gaps.",
        "Fate stacks are shuffled once. A player picks which spells to lose, and may take fewer.",
        "Each duellist may play one card for each roll, the attacker first.",
        "After a resupply the fate card and the discards are each optional. The start has no fate.",
        "A player who is short of the toll loses every bottle. An opened tower stays open.",
        "Prisoners play spells, use onions and can be robbed.",
        "When the deck is empty the display stays short, until cards return.",
    ),
    starter_files={"board": BUNDLED / "stand-in.toml"},
)

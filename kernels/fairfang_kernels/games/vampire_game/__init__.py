"""The Vampire Game: race to rescue princesses, while every turn moves the Vampire."""

from fairfang_kernels import Game, Metric, random

from .board import BUNDLED, SEATS
from .legal_moves import garlic_taken, legal
from .maps import bitten_on, walked_to
from .move_codes import end_of, space_of
from .narrator import VampireNarrator
from .prepare import prepare
from .rules import apply, begin_turn, setup
from .settings import VampireSettings
from .state import State
from .strategies import cautious, garlic, hunt, prudent, runner, steps_left

__all__ = ["GAME", "end_of", "hunt", "space_of", "steps_left"]  # for strategies from a file

GAME = Game(
    title="The Vampire Game",
    players=range(2, SEATS + 1),
    settings=VampireSettings,
    state=State,
    prepare=prepare,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    strategies=(runner, random, garlic, cautious, prudent),
    sensible_play=("runner", "garlic", "cautious(caution=0.5)", "cautious"),
    endings={"rescue": "games won by rescue", "survival": "games won by survival"},
    metrics=(
        Metric("bites", "bites per player"),
        Metric("saves", "garlic saves per player"),
        Metric("lost", "princesses lost per player"),
        Metric("eliminated", "players eliminated"),
        Metric("eliminated_turn", "turn of elimination", among="eliminated"),
        Metric("first_bite_turn", "turn of first bite", among="bites"),
    ),
    choices={garlic_taken: ["garlic"]},
    maps={"Where bites happen": bitten_on, "Where pieces end their moves": walked_to},
    narrator=VampireNarrator,
    rulings=(
        "A piece walks the whole roll.",
        "A piece never enters another seat's home, used or not.",
        "A player with no garlic always takes a card from the first stocked space entered.",
        "The princesses never run out.",
        "A piece with no option at all stays where it is.",
    ),
    starter_files={"board": BUNDLED / "lanes.toml"},
    introductory=True,
)

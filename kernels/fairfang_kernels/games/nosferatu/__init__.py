"""Nosferatu: hunters seek the vampire among them, while Renfield covers for it."""

from fairfang_kernels import Game, Metric

from .invariants import (
    bites_are_within_limits,
    cards_are_conserved,
    each_bite_costs_a_card,
    suspicion_fits_the_reveals,
)
from .legal_moves import legal
from .narrator import NosferatuNarrator
from .rules import apply, begin_turn, setup
from .secrets import redeal
from .settings import NosferatuSettings, prepare
from .state import State
from .strategies import (
    careful,
    discard_reader,
    greedy,
    hasty,
    lurker,
    pile_reader,
    poker_face,
    schemer,
)

GAME = Game(
    title="Nosferatu",
    players=range(5, 9),
    sides={"hunters": ["hunter"], "vampire": ["vampire", "renfield"]},
    settings=NosferatuSettings,
    state=State,
    prepare=prepare,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    invariants=(
        cards_are_conserved,
        each_bite_costs_a_card,
        bites_are_within_limits,
        suspicion_fits_the_reveals,
    ),
    role_strategies={
        "hunter": (pile_reader, hasty, discard_reader),
        "vampire": (careful, greedy, lurker),
        "renfield": (schemer, poker_face),
    },
    endings={
        "staked": "games won by staking the vampire",
        "bitten": "games lost to bites",
        "wrong_stake": "games lost by staking a hunter",
    },
    metrics=(
        Metric("rounds", "rounds"),
        Metric("bites", "bites placed"),
        Metric("rituals", "rituals"),
        Metric("mirrors", "mirrors"),
        Metric("transfusions", "transfusions"),
        Metric("distortions", "distortions"),
        Metric("third_ritual", "games with a third ritual"),
        Metric("lone_piles", "one-card piles"),
        Metric("lone_bite", "games where the vampire bit alone"),
        Metric("darkness_reveals", "reveals by darkness"),
        Metric("vampire_revealed", "games with the vampire revealed"),
    ),
    narrator=NosferatuNarrator,
    rulings=(
        "Renfield takes no turn, picks the first holder, and may bite the vampire.",
        "The holder opens each round, and the clock is shuffled for each.",
        "After the turns come the nights, the bites or a ritual, the darkness card and the stake.",
        "The last suspect turns a clock card too, and the winning bite ends the game at once.",
        "A healed seat draws a card. A distorted night is discarded. A ritual may do nothing.",
        "An empty library is refilled from the discards at once.",
        "A revealed seat plays on, and a revealed vampire must still be staked.",
        "The stake goes to another suspect, and each suspect is as likely to be the vampire.",
    ),
    caveats=(
        "Table talk is not modelled: nobody claims, accuses or signals, so these figures are for "
        "silent play, and they depend heavily on how well the hunters reason.",
    ),
)

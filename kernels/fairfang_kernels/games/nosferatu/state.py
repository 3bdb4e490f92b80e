"""The cards on the table, and the rules as kernels read them."""

from typing import Annotated, Literal

from fairfang_kernels import Array, Bag, Column, PerSeat, Pile, Record, Table

CARDS = "rumor", "component", "bite", "night"
RUMOR, COMPONENT, BITE, NIGHT = range(len(CARDS))
RITUALS = "mirror", "transfusion", "distortion"
MIRROR, TRANSFUSION, DISTORTION = range(len(RITUALS))
PASS, STAKE = range(2)
RENFIELD = 0  # his seat; the others are the suspects
NOTHING = -1
MAX_COPIES = 100

CardBag = Annotated[Bag, len(CARDS)]
ByKind = Annotated[Array[int], len(CARDS)]


class Rules(Record):
    """The settings, as the rules read them."""

    rumors: int
    components: int
    bites: int
    nights: int
    hand_size: int
    clock_nights: int
    darkness_reveals: bool
    max_bites_each: int
    bites_to_win: int
    healed_bites_count: bool
    vampire_may_stake: bool
    empty_library: Literal["round_goes_on", "ends_round"]
    night_stake_passer: Literal["renfield", "holder"]
    mirror_chooser: Literal["renfield", "holder"]
    bite_loss: Literal["chosen", "random"]
    pile_shown: Literal["all", "announced"]
    assumed_bite_rate: float
    forced_bite_rate: Column[float]
    bite_discard_factor: float
    other_discard_factor: float
    blank_ritual: Literal["none", "mirror", "transfusion", "distortion"]
    max_rounds: int


class CardMemory(Record):
    """What one seat can tell about the cards that it cannot see."""

    could_draw: ByKind  # the most that the library can hold
    kept_out: ByKind  # the most that the others held when it was last shuffled
    face_down: CardBag  # those of such discards that it is sure of


class State(Table):
    """A game in progress: the step in hand, the secrets, what is in view, and the metrics."""

    # The moves are seats, but for a card at "discard", "give" and "lose", a ritual at "ritual",
    # and PASS or STAKE at "dawn".
    step: Literal[
        "first holder",
        "discard",
        "give",
        "bite",
        "lose",
        "ritual",
        "heal",
        "mirror",
        "darkness",
        "dawn",
        "stake",
        "pass",
    ]

    # Secrets
    vampire: int
    library: Annotated[Pile, len(CARDS) * MAX_COPIES]
    hand: PerSeat[CardBag]
    gift: PerSeat[int]  # each seat's card in the action pile, or NOTHING
    face_down: CardBag  # discards from piles that were only announced
    memory: PerSeat[CardMemory]

    # In plain view
    discards: CardBag
    last_discard: int
    has_drawn: PerSeat[bool]  # since the library was shuffled
    ran_out: bool  # the library did, in this round
    darkness_master: bool
    must_reveal: bool
    holder: int
    clock: int  # its nights
    given: int  # cards in this round's pile
    dawn: bool
    unplaced: int  # bites, from the pile
    bitten: PerSeat[int]
    bite_count: int  # towards the win
    revealed: PerSeat[bool]
    spent: Annotated[Array[bool], len(RITUALS)]
    gave_lone_bite: PerSeat[bool]
    suspicion: PerSeat[float]
    discard_suspicion: PerSeat[float]  # the same, with each turn's discard

    # Metrics
    rounds: int
    bites: int
    rituals: int
    mirrors: int
    transfusions: int
    distortions: int
    lone_piles: int
    darkness_reveals: int
    third_ritual: bool
    vampire_revealed: bool
    lone_bite: bool

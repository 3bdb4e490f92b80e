"""The box as the rules read it. A card is its place in one of these columns."""

from typing import Literal

from fairfang_kernels import Column, Record

from .board import GridPath

NO_SPACE, PRIMARY, SHARED = range(3)
MOST_KINDS, MOST_CARDS = 64, 120  # in a deck
MOST_CHAMBERS, MOST_WINDOWS = 10, 10


class PrintedEffect(Record):
    """One effect of a card or a space, in the numbers of `names.py`."""

    verb: int
    what: int
    amount: int
    when: int


Effects = Column[PrintedEffect]


class PrintedSide(Record):
    """One side of a location: its spaces, what they give, and its icon."""

    spaces: int  # PRIMARY, SHARED or both, as a set
    gives: Column[Effects]  # by space
    icon: Effects


class PrintedOffer(Record):
    """One bundle that Dracula's Castle sells, and its price in coins."""

    price: int
    gives: Effects


class PrintedWindow(Record):
    """One place in the pupil row: the mark of when it is open, and its cost."""

    mark: int
    cost: Effects


class PrintedPrey(Record):
    """One copy of a prey card, since each has its own smudges."""

    kind: int
    rank: int
    dark: int  # as printed
    gives: Effects
    lower: Effects
    smudges: Column[int]  # each a direction


class PrintedHorror(Record):
    """A horror card: ADVANCE, ATTACK or DEFENSE; when it may be played; and its effects."""

    kind: int
    mark: int
    effects: Effects


class PrintedTribute(Record):
    """A tribute card: the good that it asks for, and the reward for each size of bid."""

    asks: int
    bids: Column[int]
    rewards: Column[Effects]


class PrintedChamber(Record):
    """A chamber of the high table: its cost, and the power that it gives."""

    cost: Effects
    power: int


class PowerRate(Record):
    """How a good turns into power."""

    par: int  # hundredths of a power for one, at the best chamber's rate
    lot: int  # how many that chamber takes


class BotGuide(Record):
    """What the bots have worked out from the box, in power."""

    price: Column[float]  # by good
    curves: Column[float]  # the worth of each stock, by round and good
    prey: Column[float]  # by card, hunted
    dig: float
    pupil: Column[float]  # for each round
    attack: Column[float]  # Van Helsing's, by night and by day


class Rules(Record):
    """The settings and the tables that `prepare` works out, as the rules read them."""

    paths: Column[Column[GridPath]]
    sides: Column[PrintedSide]  # by 2 * site + is_day
    layout: Column[int]  # by site
    market: Column[Column[int]]
    castle: Column[PrintedOffer]  # by night and by day
    digs: Column[Effects]  # likewise
    attack_dice: Column[Column[Column[Effects]]]  # likewise; then by die, and by face
    exhume: Effects
    laboratory: Column[Effects]  # by kind of discard
    windows: Column[PrintedWindow]
    midnight_discards: int
    noon_discards: int
    chambers: Column[PrintedChamber]
    fear_tracker: Column[int]
    rates: Column[PowerRate]  # by good
    guide: BotGuide

    prey: Column[PrintedPrey]
    horror_cards: Column[PrintedHorror]
    pupils: Column[Effects]
    dracula_cards: Column[Effects]
    tributes: Column[PrintedTribute]  # every copy
    horror_deck: Column[int]  # likewise
    pupil_deck: Column[int]
    dracula_deck: Column[int]

    start: Effects
    extra_red: Column[int]
    rounds: int
    free_steps: int
    church_influence: int
    van_helsing_toll: int
    bar_choice: Column[Effects]
    most_pupils: int
    prey_slots: int
    used_slots: int
    pair_reward: Effects
    taint: int
    hand_limit: int
    wake_near: int
    wake_far: int
    minion_step: int
    minion_market_fee: int
    tribute_prize: Effects
    to_occupant: int
    to_supply: int
    expulsion_perversion: int
    centre_letters: int
    table_card_cost: int
    fear_penalty: int

    horizontal: Literal["east-west", "north-south"]
    opening_midnight: bool
    blocked_card_is_lost: bool
    attacks_in_place: bool
    icons_before_flip: bool
    shifted_acts: bool
    minions_block: bool
    old_smudges_fire: bool
    prices_reset: bool
    recalls: Column[bool]  # by seat
    table_opener: int
    first_player: Literal["token", "rotates"]
    van_helsing_moves: bool

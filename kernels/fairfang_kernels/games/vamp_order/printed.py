"""The box as the rules read it. A card is its place in one of these columns."""

from typing import Literal

from fairfang_kernels import Column, Record

from .board import Path

NO_SPACE, PRIMARY, SHARED = range(3)
MOST_KINDS, MOST_CARDS = 64, 120  # in a deck
MOST_CHAMBERS, MOST_WINDOWS = 10, 10


class Effect(Record):
    verb: int
    what: int
    amount: int
    when: int


Effects = Column[Effect]


class Side(Record):
    spaces: int  # PRIMARY, SHARED or both, as a set
    gives: Column[Effects]  # by space
    icon: Effects


class Offer(Record):
    price: int
    gives: Effects


class Window(Record):
    mark: int
    cost: Effects


class Prey(Record):
    """One copy, since each has its own smudges."""

    kind: int
    rank: int
    dark: int  # as printed
    gives: Effects
    lower: Effects
    smudges: Column[int]  # each a direction


class Horror(Record):
    kind: int
    mark: int
    effects: Effects


class Tribute(Record):
    asks: int
    bids: Column[int]
    rewards: Column[Effects]


class Chamber(Record):
    cost: Effects
    power: int


class Rate(Record):
    """How a good turns into power."""

    par: int  # hundredths of a power for one, at the best chamber's rate
    lot: int  # how many that chamber takes


class Guide(Record):
    """What the bots have worked out from the box, in power."""

    price: Column[float]  # by good
    curves: Column[float]  # the worth of each stock, by round and good
    prey: Column[float]  # by card, hunted
    dig: float
    pupil: Column[float]  # for each round
    attack: Column[float]  # Van Helsing's, by night and by day


class Rules(Record):
    paths: Column[Column[Path]]
    sides: Column[Side]  # by 2 * site + is_day
    layout: Column[int]  # by site
    market: Column[Column[int]]
    castle: Column[Offer]  # by night and by day
    digs: Column[Effects]  # likewise
    attack_dice: Column[Column[Column[Effects]]]  # likewise; then by die, and by face
    exhume: Effects
    laboratory: Column[Effects]  # by kind of discard
    windows: Column[Window]
    midnight_discards: int
    noon_discards: int
    chambers: Column[Chamber]
    fear_tracker: Column[int]
    rates: Column[Rate]  # by good
    guide: Guide

    prey: Column[Prey]
    horror_cards: Column[Horror]
    pupils: Column[Effects]
    dracula_cards: Column[Effects]
    tributes: Column[Tribute]  # every copy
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

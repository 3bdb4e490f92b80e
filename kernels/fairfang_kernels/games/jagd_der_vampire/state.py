"""The pieces on the table, and the rules as kernels read them."""

from typing import Annotated, Literal

from fairfang_kernels import Array, Bag, Column, DieFaces, Int16, PerSeat, Pile, Record, Table

from .board import MAX_COLOURS
from .cards import MAX_COPIES, MAX_FATE_CARDS, SPELLS
from .routes import BridgeRoutes

DISPLAY = 3  # spells
FREE_STEPS, MOST_PAID, SPEED_STEPS = 1, 2, 3
SPELL_PRICE, MOST_DISCARDS = 2, 3  # in a resupply
DUNGEON = NOBODY = NO_SPELL = BY_MARGIN = -1

STOP = len(SPELLS)  # as a move, among spells or the display's slots
WALK, RESUPPLY, PAY_FEE, ROLL_DOUBLE = range(4)
FLY, PEEK = range(2)
NO, YES = range(2)

Hand = Annotated[Bag, len(SPELLS)]

# Each is one small decision, or one event with a single move. Beside it are its moves.
Step = Literal[
    "cast",  # a spell, or STOP
    "rob whom",  # a seat
    "rob what",  # a spell
    "lift bridge",  # a gap
    "lay bridge",
    "act",  # WALK, RESUPPLY, PAY_FEE or ROLL_DOUBLE
    "walk",  # a space, or the yard
    "attack",  # a duel card, or STOP
    "defend",
    "duel",
    "retreat",
    "fate",
    "pick",  # a slot of the display, or STOP
    "lose",  # a spell
    "flight",  # FLY or PEEK
    "fly",  # a space
    "peek",  # a tower
    "fill up",
    "tempt fate",  # NO or YES
    "discard",  # a spell, or STOP
    "toll",
    "open",  # a tower
    "wind up",  # never asked
]


class Rules(Record):
    """The settings and the tables that `prepare` works out, as the rules read them."""

    routes: BridgeRoutes
    start: int
    duel_free: int
    dungeon_exit: int
    colour_of: Column[Int16]
    spaces_of: Column[Column[Int16]]  # by colour
    spell_cards: Column[int]
    fate_cards: Column[Column[Int16]]  # by colour
    mean_fate: Column[Column[float]]  # what the bots make of each stack
    red_die: DieFaces
    black_die: DieFaces
    towers: int
    bridges: int
    bottles: int
    start_bottles: int
    start_spells: int
    max_bottles: int
    max_spells: int
    spells_per_turn: int
    flight_moves: bool
    one_fate_card: bool
    refill_after_all_picks: bool
    duel_card_forced: bool
    duel_cards_last: bool
    max_duel_rolls: int
    max_fate_draws: int
    resupply_extras: Literal["when_full", "both_full", "always"]
    duel_debt: int  # or BY_MARGIN
    duel_prize_spells: int
    duel_retreat: int
    dungeon_fee: int
    dungeon_doubles: bool
    extra_bottles: Column[int]
    extra_spell: Column[int]
    max_rounds: int


class JagdTurn(Record):
    """What has happened so far in this turn."""

    mover: int
    plays: int  # spells so far
    gloves: int
    speeds: int
    bridges: int
    robbed: int  # a seat
    lifted: int  # a set of gaps, which the bridge in hand may not go back to
    left: int  # picks or losses still to make
    then: Step  # after the picks
    points: int  # of a resupply, still to spend
    discards: int  # still allowed
    fate_draws: int
    red: int  # the last roll
    black: int

    # The duel in hand
    defender: int
    attack: int  # what duel cards add to this roll
    defence: int
    ties: int
    loser: int


class State(Table):
    """A game in progress: the step in hand, the pieces, the secrets and the metrics."""

    step: Step
    turn: JagdTurn
    place: PerSeat[int]  # a space, the yard or DUNGEON
    bottles: PerSeat[int]
    reserve: int  # bottles
    hand: PerSeat[Hand]
    display: Annotated[Pile, DISPLAY]
    bridged: int  # a set of gaps
    onions: PerSeat[int]
    opened: int  # a bit for each tower
    peeked: PerSeat[int]  # likewise; what a peek showed is secret
    first_opener: int

    # Secrets. A used card goes under its stack in plain view, so only the top ones are unseen.
    tomato: int
    deck: Annotated[Pile, len(SPELLS) * MAX_COPIES]
    unseen_spells: int
    fate: Annotated[Array[Annotated[Pile, MAX_FATE_CARDS]], MAX_COLOURS]
    unseen_fate: Annotated[Array[int], MAX_COLOURS]

    # Metrics
    rounds: int
    winner_flew: bool
    first_opener_won: bool
    towers_opened: int
    extra_fate_cards: int
    flights: PerSeat[int]
    peeks: PerSeat[int]
    duels: PerSeat[int]
    duels_won: PerSeat[int]
    tolls_failed: PerSeat[int]
    dungeon_turns: PerSeat[int]
    resupplies: PerSeat[int]


def rival_on(rules: Rules, state: State, seat: int, space: int) -> int:
    """The seat that this one would have to duel on a space, or NOBODY."""
    found = NOBODY
    for other in range(state.players):
        found = other if state.place[other] == space and other != seat else found
    return NOBODY if space == rules.duel_free else found


def fare(steps: int, speeds: int) -> int:
    """The bottles that a move of so many steps costs, after so many speed spells."""
    return max(steps - FREE_STEPS - SPEED_STEPS * speeds, 0)


def closed_towers(rules: Rules, state: State) -> int:
    """The set of towers that nobody has opened."""
    return (1 << rules.towers) - 1 & ~state.opened


def candidates(rules: Rules, state: State, seat: int) -> int:
    """The set of towers that may hide the tomato, for all that this seat has seen."""
    if (state.peeked[seat] | state.opened) >> state.tomato & 1:
        return 1 << state.tomato
    return closed_towers(rules, state) & ~state.peeked[seat]

"""The pieces on the table, and the small steps that play goes by."""

from typing import Annotated, Literal

from fairfang_kernels import Array, Int8, Int16, Int32, PerSeat, Pile, Record, Table

from .board import CELLS, NOWHERE, lowest
from .names import AT_NIGHT, BY_DAY, DEEDS, GOODS, RANKS, TRADED, TRADES
from .printed import MOST_CARDS, MOST_CHAMBERS, MOST_KINDS, MOST_WINDOWS, PrintedSide, Rules

GRID = 16  # prey
EMPTY = NOBODY = CENTRE = -1
BID = -1  # in place of a good, for `most_of`
PASS = 0  # as a move, wherever one may pass or stop

Stack = Annotated[Pile, MOST_CARDS]  # cards are drawn from it at random, so it has no order to hide
SmallPile = Annotated[Pile, 32]  # room for a full hand and the most that one step can draw

# Beside each are its moves. Those with none are events, whose one move is PASS.
Step = Literal[
    "advance",  # PASS, or CARD + a horror card
    "favor",  # PASS, or 1 to pay it
    "go",  # 3 * cell + space, or PASS if there is nowhere to go
    "route",  # a path's place among those to that cell
    "wake",  # PASS or WAKE
    "before acting",  # PASS, WAKE, or CARD + a horror card
    "act",
    "acted",
    "after acting",  # as before acting
    "errand",  # PASS, or 1 + a cell for the minion
    "minion acts",  # PASS, or 1 to act
    # At the locations
    "bar",  # a place in bar_choice
    "trade",  # PASS, 1 + 2 * good to buy, or 2 + 2 * good to sell
    "castle",  # how many
    "hunt",  # 1 + a place in the grid
    "hunt again",  # the same, or PASS
    "hire",  # PASS, or 1 + a window
    "laboratory",  # PASS, or 1 + 4 * card + the kind of discard
    "digs",  # how many
    "dig",
    "keep",  # a place among the cards seen
    "exhume",  # PASS, or 1 + a cell
    # Horror cards
    "aim",  # a cell, or a chamber
    "defend",  # PASS, or CARD + a horror card
    "shift",  # as in "go"
    "next victim",
    # These break in when a player holds too much. The move is a card.
    "discard horror",
    "discard prey",
    "discard pupil",
    # The end of a round
    "van helsing",
    "attacked",
    "frightened",
    "flip",
    "bid",  # how many
    "reveal",
    "dracula",
    "horrors",
    "noon",
    "table card",  # PASS, or CARD + a horror card
    "chamber",  # PASS to go inactive, TO_CENTRE, or CHAMBER + a chamber
    "close table",
    "new round",
    "next turn",
]
WAKE = TO_CENTRE = 1
CARD = CHAMBER = 2


class Minion(Record):
    """A vampire's minion, if it has one."""

    cell: int  # NOWHERE if there is none
    is_active: bool
    is_on_primary: bool
    last_site: int

    def sleeps(self) -> bool:
        """Whether there is a minion, and it needs reactivating."""
        return self.cell != NOWHERE and not self.is_active


class Vampire(Record):
    """One player's goods, cards and pieces."""

    stock: Annotated[Array[int], len(GOODS)]  # secret, but for the PUBLIC goods
    hand: SmallPile  # secret
    buried: Stack  # secret: the horror cards that it has discarded unseen
    bid: int  # secret
    used: SmallPile
    prey: SmallPile
    pupils: SmallPile
    lost_pupils: int  # to Van Helsing, and still to be picked
    cell: int
    space: int
    acts: bool  # this round
    minion: Minion
    chamber: int  # or CENTRE


class OrderTurn(Record):
    """What has happened so far in this turn."""

    # Moving
    extra_steps: int  # free ones
    barred: int  # by Van Helsing, as a set of cells
    feared: int
    red: Annotated[Array[Int8], CELLS]  # the lowest fare to each cell, once any favor is paid
    vigor: Annotated[Array[Int8], CELLS]
    goal: int  # a "go" move
    been: int  # a set of cells, for reactivating a minion

    # The action in hand
    cell: int
    site: int
    is_day: int
    by_minion: bool
    is_doomed: bool  # the minion
    count: int  # of trades or hires so far, or of digs to come
    taken: int  # a set: the first prey's place, or the kinds of discard that a minion has made
    wealth: int  # before it

    # The horror card in hand
    has_played: bool
    card: int
    cost: int
    hits: int
    blocks: int
    then: Step


class State(Table):
    """A game in progress: the step in hand, the players, the board, the decks and the metrics."""

    step: Step
    phase: Literal["move", "act", "minion", "bid", "table"]
    round: int  # from 1
    first: int  # seat, in this round
    first_token: int
    mover: int  # whose turn it is
    waiting: int  # a set of seats: those yet to take a turn, or still active at the high table
    victims: int  # likewise, of a horror card or of Van Helsing
    turn: OrderTurn
    is_crowded: bool  # somebody may hold too many cards
    paused: Step  # for a discard
    paused_seat: int

    vampire: PerSeat[Vampire]
    power: PerSeat[int]  # as in each stock
    site_at: Annotated[Array[int], CELLS]
    cell_of: Annotated[Array[int], CELLS]
    day: int  # a set of cells
    van_helsing: int
    cubes: Annotated[Array[int], TRADED]  # steps from the top
    tribute: int
    dracula: int  # or EMPTY

    grid: Annotated[Array[int], GRID]  # row by row, from the north-west; a card or EMPTY
    tokens: Annotated[Array[int], GRID]
    on_grid: Annotated[Array[int], len(RANKS)]  # a set of places for each rank
    row: Annotated[Array[int], MOST_WINDOWS]  # a pupil or EMPTY
    prey_deck: Stack
    graves: Stack  # the cemetery's prey; secret from a seat with no recall
    seen: SmallPile  # in a night dig
    prey_gone: Stack
    pupil_deck: Stack
    dead_pupils: int  # in the cemetery; their text no longer matters
    pupils_gone: int
    horror_deck: Stack  # secret
    horror_discards: Stack
    dracula_deck: Stack

    # Metrics
    high_tables: int
    fear: PerSeat[int]
    fear_decided: bool
    tie_broken: bool
    chased: PerSeat[int]
    losses: PerSeat[int]
    chased_most: PerSeat[bool]
    chased_most_won: PerSeat[bool]
    last_opener: int
    last_opener_won: bool
    paid_steps: PerSeat[int]
    shut_out: PerSeat[int]
    hires: PerSeat[int]
    minion_actions: PerSeat[int]

    # Usage
    visits: PerSeat[Annotated[Array[Int16], CELLS]]
    visit_gains: PerSeat[Annotated[Array[Int32], CELLS]]
    errands: PerSeat[Annotated[Array[Int16], CELLS]]
    errand_gains: PerSeat[Annotated[Array[Int32], CELLS]]
    exchanges: PerSeat[Annotated[Array[Int32], MOST_CHAMBERS]]
    trades: PerSeat[Annotated[Array[Int16], len(TRADES)]]
    deeds: PerSeat[Annotated[Array[Int32], len(DEEDS)]]
    hunted: PerSeat[Annotated[Array[Int16], MOST_KINDS]]
    hired: PerSeat[Annotated[Array[Int16], MOST_KINDS]]
    played: PerSeat[Annotated[Array[Int16], MOST_KINDS]]


def is_day(state: State, cell: int) -> int:
    """1 if a cell shows its day side, or else 0."""
    return state.day >> cell & 1


def mark_at(state: State, cell: int) -> int:
    """The mark that a card needs for this cell: BY_DAY or AT_NIGHT."""
    return BY_DAY if is_day(state, cell) else AT_NIGHT


def side_at(rules: Rules, state: State, cell: int) -> PrintedSide:
    """The side that the location in this cell shows."""
    return rules.sides[2 * state.site_at[cell] + is_day(state, cell)]


def barred(state: State) -> int:
    """The set of cells that nobody may enter: Van Helsing's, by day."""
    return state.day & 1 << state.van_helsing


def everyone(state: State) -> int:
    """The set of all seats at the table."""
    return (1 << state.players) - 1


def vampires_at(state: State, cell: int) -> int:
    """The set of seats whose vampires are in this cell."""
    seats = 0
    for seat in range(state.players):
        seats |= int(state.vampire[seat].cell == cell) << seat
    return seats


def first_of(seats: int, start: int) -> int:
    """The first of a set of seats, going clockwise from the seat `start`."""
    later = seats >> start << start
    return lowest(later or seats)


def most_of(state: State, good: int, seats: int) -> int:
    """The set of those among `seats` that hold the most of a good; or, for BID, bid the most."""
    found = best = 0
    for seat in range(state.players):
        vampire = state.vampire[seat]
        held = vampire.bid if good == BID else vampire.stock[good]
        if seats >> seat & 1 and (held >= best or not found):
            found, best = (found if held == best else 0) | 1 << seat, held
    return found

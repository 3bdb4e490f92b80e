"""The pieces on the table, and the rules as kernels read them."""

from typing import Annotated, TypeVar

from fairfang_kernels import Array, Column, DieFaces, Int16, Record, Table

from .board import MAX_SPACES, SEATS
from .forecasts import Flight
from .routes import WalkRoutes

NOWHERE = NOBODY = -1
STEERING = "no", "either_direction", "two_dice"
TWO_DICE = STEERING.index("two_dice")
FORWARDS = 1

T = TypeVar("T")
BySeat = Annotated[Array[T], SEATS]  # unlike a PerSeat, of a length that the compiler knows


class Rules(Record):
    """The settings and the tables that `prepare` works out, as the rules read them."""

    routes: WalkRoutes
    castle: int
    home: BySeat[int]
    spaces: int  # garlic spaces, numbered from 1
    garlic_square: Annotated[Array[int], MAX_SPACES + 1]
    bats: Int16
    circuit: Column[Int16]  # the square of each bat
    bat_on: Column[Int16]  # the bat of each square, or NOWHERE
    longest_flight: Int16
    flights: Column[Flight]
    first_bat: int  # NOWHERE for a random one
    player_die: DieFaces
    vampire_die: Annotated[Array[DieFaces], SEATS + 1]  # by the players still in
    reach: Annotated[Array[Column[float]], SEATS + 1]  # see `prepare.reach`
    princesses_to_win: int
    bites_to_lose: int
    max_consecutive_turns: int
    garlic_per_space: int
    head_start: BySeat[int]
    first_garlic: BySeat[int]  # as `State.garlic`
    finish_round: bool
    steering: int  # a position in STEERING
    may_stay: bool
    bitten_stays: bool
    again_after_bite: bool
    again_after_save: bool

    def flight(self, bat: int, length: int) -> Flight:
        """The flight from this bat, if it meets nobody. A negative length is backwards."""
        return self.flights[(self.longest_flight + length) * self.bats + bat]


class State(Table):
    """A game in progress: the pieces, the turn in hand and the metrics."""

    square: BySeat[Int16]  # NOWHERE for a seat that is out, or empty
    mark: BySeat[int]  # of its square; see `forecasts`
    carrying: BySeat[bool]
    rescued: BySeat[int]
    garlic: BySeat[int]  # the space that the seat's card came from; 0 for no card
    stock: Annotated[Array[int], MAX_SPACES + 1]
    stocked: int  # one bit for each space that has a card
    bat: Int16  # where the Vampire is on the circuit
    vampire: Int16  # and its square
    still_in: int
    head_start: BySeat[int]  # still to be used
    last_round: bool

    # This turn
    streak: int
    roll: Int16
    flight: Int16
    other_flight: int  # negative for one against the circuit's order
    steering: bool  # the player has yet to pick one of the two
    flew_from: int  # a square
    flight_marks: int  # of that square and the Vampire's
    stocked_before: int
    victim: int
    again: bool

    # Metrics
    bites: BySeat[int]
    saves: BySeat[int]
    lost: BySeat[int]
    eliminated: BySeat[bool]
    eliminated_turn: BySeat[int]
    first_bite_turn: BySeat[int]


def crowd(state: State) -> int:
    """The marks of the squares that the player's rivals stand on."""
    marks = 0
    for seat in range(SEATS):
        marks |= state.mark[seat]
    return marks


def in_the_way(state: State) -> int:
    """The marks of the rivals' squares, and of the Vampire's before and after its flight."""
    return crowd(state) | state.flight_marks

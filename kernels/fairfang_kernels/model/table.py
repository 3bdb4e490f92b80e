"""What every game's state holds: whose turn it is, and how the game ended."""

from typing import Annotated, Any, TypeVar

from ..primitives.intrinsics import seldom
from ..primitives.records import Int8, PerSeat, Record, Row, fields, holds
from ..primitives.text import Word

FINISHED = "finished"  # the one ending of a game that declares none
CALLED_OFF = "unfinished"  # as an ending
MAX_STAGES = 20
TWICE = (
    "the game has just ended in another way; use `elif`, or test state.over, to say which counts"
)


class Role(Word):
    """A kind of its own, so that the compiler can catch a misspelt one."""


class Table(Record):
    players: int
    seat: int  # who decides next, from 0
    turns: int  # begun so far; the core counts them
    role: PerSeat[Annotated[str, Role]]
    over: bool
    ending: str
    winners: int  # one bit for each seat
    _tied: bool
    _mid_turn: bool
    _reversed: bool
    _stages: Int8  # ended so far
    _out: int  # one bit for each seat
    _skips: int  # four bits for each seat: how many seats on its left come before the next to play

    def end_turn(self, next_seat: int | None = None) -> None:
        self._mid_turn = False
        if next_seat is None:
            self.seat = self.seat_after(self.seat)
        else:
            self.seat = self._seated(next_seat)

    def end_stage(self) -> None:
        """The next of the game's `stages`. Who leads is noted when the present move is done."""
        self._stages = min(self._stages + 1, MAX_STAGES)

    def seat_after(self, seat: int) -> int:
        """In the order of play, passing over those who are out."""
        following = self._seated(seat) + 1
        if seldom(self._skips):
            following += self._skips >> 4 * seat & 15
            return following - self.players if following >= self.players else following
        return 0 if following == self.players else following

    def reverse_order(self) -> None:
        self._reversed = not self._reversed
        self._count_skips()

    def knock_out(self, seat: int) -> None:
        self._out |= 1 << self._seated(seat)
        self._count_skips()

    def _count_skips(self) -> None:
        self._skips, way = 0, -1 if self._reversed else 1
        for seat in range(self.players):
            step = 1
            while step < self.players and self._out >> (seat + way * step) % self.players & 1:
                step += 1
            self._skips |= (way * step - 1) % self.players << 4 * seat

    def is_out(self, seat: int) -> bool:
        return self._out >> self._seated(seat) & 1 == 1

    def seats_in(self) -> int:
        count = 0
        for seat in range(self.players):
            count += not self.is_out(seat)
        return count

    def win(self, seat: int, ending: str = FINISHED) -> None:
        """Call it for each seat that shares the win."""
        self._end(1 << self._seated(seat), False, ending)

    def win_role(self, role: str, ending: str = FINISHED) -> None:
        """Every seat that has it. Call it for each role of the side that wins."""
        winners = 0
        for seat in range(self.players):
            winners |= (self.role[seat] == role) << seat
        if not winners:
            raise ValueError(f'no seat has the role "{role}"; name a role at the table, not a side')
        self._end(winners, False, ending)

    def win_highest(self, scores: Row[Any], ending: str = FINISHED) -> None:
        """Of the seats still in. Those level at the top share the win."""
        leader = self.seat_after(0)
        for seat in range(self.players):
            if not self.is_out(seat) and scores[seat] > scores[leader]:
                leader = seat
        winners = 0
        for seat in range(self.players):
            winners |= (not self.is_out(seat) and scores[seat] == scores[leader]) << seat
        if self.over and self.ending != CALLED_OFF and winners != self.winners:
            raise ValueError(TWICE)
        self._end(winners, False, ending)

    def win_together(self, ending: str = FINISHED) -> None:
        self._end((1 << self.players) - 1, False, ending)

    def tie(self, ending: str = FINISHED) -> None:
        self._end(0, True, ending)

    def lose(self, ending: str = FINISHED) -> None:
        """The game beats everybody."""
        self._end(0, False, ending)

    def call_off(self) -> None:
        """At a limit of the game's own. It counts as unfinished, unless it has just ended."""
        if not self.over:
            self.over, self.ending = True, CALLED_OFF

    def _end(self, winners: int, tied: bool, ending: str) -> None:
        """Where several endings come at once and agree, the first is counted."""
        if not self.over or self.ending == CALLED_OFF:
            self.over, self._tied, self.ending = True, tied, ending
        elif tied != self._tied or (winners == 0) != (self.winners == 0):
            raise ValueError(TWICE)
        self.winners |= winners

    def _seated(self, seat: int) -> int:
        if not 0 <= seat < self.players:
            raise IndexError(f"seat {seat} is not at the table; seats are 0 to {self.players - 1}")
        return seat


S = TypeVar("S", bound=Table)


def blank(state: type[S], players: int) -> S:
    """The state before `setup`: all zero, with a place for each seat."""
    made = state(players=players)
    _lay_places(made, players)
    return made


def _lay_places(part: Any, players: int) -> None:
    if isinstance(part, PerSeat):
        part._size = players
    kind = type(part)
    if isinstance(part, Row):
        inner = list(part) if holds(kind._type_, PerSeat) else []
    else:
        inner = [getattr(part, name) for name, own in fields(kind).items() if holds(own, PerSeat)]
    for each in inner:
        _lay_places(each, players)

"""What every game's state holds: whose turn it is, and how the game ended."""

from typing import Annotated, Any, Self, TypeVar

from ..primitives.callbacks import ask, offer
from ..primitives.intrinsics import checked_like_rules, seldom
from ..primitives.moves import PASS
from ..primitives.records import Int8, PerSeat, Record, Row, fields, holds
from ..primitives.text import TextField, code
from ..support.faults import HOW_TO_BREAK_A_TIE

FINISHED = "finished"  # the one ending of a game that declares none
CALLED_OFF = "unfinished"  # the ending of a game that calls itself off
EVERYBODY = -1  # in place of a seat, to say that a question for all at once is coming
MAX_ROLES = 64
MAX_STAGES = 20
ENDED_TWICE = (
    "the game has just ended in another way; use `elif`, or test state.over, to say which counts"
)


class Role(TextField):
    """The type of a role's name. It is a type apart, so the compiler can catch a misspelling."""


class EndingName(TextField):
    """The type of an ending's name. Anything else in its place is most likely a tie-break."""

    @classmethod
    def of(cls, text: object) -> Self:
        """An ending's name as the state stores it."""
        if not isinstance(text, str):
            raise TypeError(f"an ending is a name in quotes, not {text!r}; {HOW_TO_BREAK_A_TIE}")
        return cls(code(text))


class Table(Record):
    """The base of every game's state: whose turn it is, who is still in, and how the game ended.

    Build your state on it, with a field for all that changes during a game. Each field starts at
    zero, False or empty, so give it any other value in `setup`:

        class State(Table):
            pot: int
            points: PerSeat[int]

    Seats count from 0 in your code, and from 1 in reports. Every state has these fields:

        players   How many seats there are in this game. Do not change it.
        seat      Whose turn it is. For a strategy, the seat that is being asked.
        turns     How many turns have begun, so it is 1 during the first. Do not change it.
        role      Each seat's role, as in `state.role[seat] == "wolf"`; "" in a game with none.
                  With `sides`, your `setup` fills it in.
        over      Whether the game has ended.
        ending    How it ended: one of the Game's `endings`, or "unfinished" if called off.
        winners   Who has won, as one bit for each seat: `state.winners >> seat & 1`.

    Do not set the last three, but call `win`, `lose`, `tie` or the like. If the Game declares
    `endings`, each of those takes one, as in `state.win(seat, "escape")`. Your function carries on
    after the call, and the game stops when it returns. Of two wins, or two losses, the first
    ending is counted. To both win and lose, or tie, in one move is a fault.
    """

    players: int
    seat: int
    turns: int
    role: PerSeat[Annotated[str, Role]]
    over: bool
    ending: Annotated[str, EndingName]
    winners: int
    _tied: bool
    _mid_turn: bool
    _reversed: bool
    _stages: Int8  # how many have ended
    _out: int  # one bit for each seat
    _skips: int  # four bits for each seat: how many seats on its left come before the next to play

    # A game may have fields of its own under these names.
    __may_be_hidden__ = "choose", "confirm", "choose_at_once", "question", "answer", "bring_back"

    @checked_like_rules
    def choose(self, seat: int, question: str, options: Any, optional: bool = False) -> Any:
        """Ask a seat to choose one of the options, from anywhere within `turn`.

            card = state.choose(seat, "discard", state.hand[seat])

        The options are whole numbers or members of an `IntEnum`, in a list, a row or a range. A
        repeat counts once, and a single option is taken unasked. If the choice is `optional`, the
        seat is offered `PASS` too, and then this gives None.
        """
        self._pose(question)
        for option in options:
            offer(option)
        if optional:
            offer(PASS)
        chosen = ask(self._seated(seat))
        for option in options:  # so that a member of an enum stays one
            if option == chosen:
                return option
        if optional:
            return None
        raise ValueError("the options changed as the seat chose: give a list, not a generator")

    def confirm(self, seat: int, question: str) -> bool:
        """Ask a seat for a yes or a no, as in `if state.confirm(seat, "roll again"):`."""
        self._pose(question)
        offer(False)
        offer(True)
        return ask(self._seated(seat)) == 1

    @property
    def choose_at_once(self) -> Any:
        """`choose_at_once(question, options_by_seat)`: ask all seats, each in secret.

            bids = state.choose_at_once("bid", [range(coins + 1) for coins in state.coins])

        It gives a list by seat. A seat that is out may have no options, and then gives `PASS`.
        """
        self._warn_everybody()  # before the options are worked out, as they may go by secrets
        return self._choose_at_once

    @checked_like_rules
    def _choose_at_once(self, question: str, options_by_seat: Any) -> Any:
        if len(options_by_seat) != self.players:
            raise ValueError(f"give options for each of the {self.players} seats")
        self._warn_everybody()
        self._ask_at_once(True)
        answers = []
        for seat in range(self.players):
            if self.is_out(seat) and len(options_by_seat[seat]) == 0:
                answers.append(PASS)
            else:
                answers.append(_choose(self, seat, question, options_by_seat[seat]))
        self._ask_at_once(False)
        return answers

    @property
    def question(self) -> str:
        """For a strategy: the name of the question that `state.seat` is being asked."""
        return self._question_asked()

    def answer(self, question: str) -> int | None:
        """For a strategy: the last answer of `state.seat` to this question in the present turn.

        It is `PASS` if the seat passed, and None if it has not been asked.
        """
        return self._answer_to(question)

    # A game with `turn` has its own form of these: see model/questions.py.

    def _pose(self, question: str) -> None:
        if self.players:
            raise ValueError("only a game with `turn` can ask; with `legal`, call `moves.add`")

    def _warn_everybody(self) -> None:
        self._pose("")

    def _ask_at_once(self, is_so: bool) -> None:
        pass

    def _question_asked(self) -> str:
        return ""

    def _answer_to(self, question: str) -> int | None:
        return None

    def end_turn(self, next_seat: int | None = None) -> None:
        """End the turn, and pass play to the next seat that is still in, or to `next_seat`.

        It changes `seat` at once, so call it after all that is meant for the seat that moved. Play
        passes on by itself when `turn` returns; with `apply`, not until this is called.
        """
        self._mid_turn = False
        if next_seat is None:
            self.seat = self.seat_after(self.seat)
        else:
            self.seat = self._seated(next_seat)

    def _pass_on(self) -> None:
        """End a turn that `turn` has returned from, unless the rules have ended it themselves."""
        if self._mid_turn and not self.over:
            self.end_turn()

    def end_stage(self) -> None:
        """Mark the end of the next of the Game's `stages`, for reports on who leads after each.

        The leader is noted once the present move is done.
        """
        self._stages = min(self._stages + 1, MAX_STAGES)

    def seat_after(self, seat: int) -> int:
        """The seat that follows this one in the order of play, passing over those who are out."""
        following = self._seated(seat) + 1
        if seldom(self._skips):
            following += self._skips >> 4 * seat & 15
            return following - self.players if following >= self.players else following
        return 0 if following == self.players else following

    def reverse_order(self) -> None:
        """Turn the order of play round, for `end_turn` and `seat_after`, until called again."""
        self._reversed = not self._reversed
        self._count_skips()

    def knock_out(self, seat: int) -> None:
        """Put a seat out of the game, so that play passes over it from now on.

        This ends neither the turn nor the game, even if only one seat is left: see `seats_in`.
        """
        self._out |= 1 << self._seated(seat)
        self._count_skips()

    def bring_back(self, seat: int) -> None:
        """Undo `knock_out`, as for a new round."""
        self._out &= ~(1 << self._seated(seat))
        self._count_skips()

    def _count_skips(self) -> None:
        """Work out `_skips` again, after a change in the order of play or in who is out."""
        self._skips, way = 0, -1 if self._reversed else 1
        for seat in range(self.players):
            step = 1
            while step < self.players and self._out >> (seat + way * step) % self.players & 1:
                step += 1
            self._skips |= (way * step - 1) % self.players << 4 * seat

    def is_out(self, seat: int) -> bool:
        """Whether a seat has been knocked out."""
        return self._out >> self._seated(seat) & 1 == 1

    def seats_in(self) -> int:
        """How many seats are still in: all those that have not been knocked out."""
        count = 0
        for seat in range(self.players):
            count += not self.is_out(seat)
        return count

    def win(self, seat: int, ending: str = FINISHED) -> None:
        """End the game with a win for this seat. Call it for each seat that shares the win."""
        self._end(1 << self._seated(seat), False, ending)

    def win_role(self, role: str, ending: str = FINISHED) -> None:
        """End the game with a win for every seat that has this role. At least one must have it.

        It takes a role, and not a side: call it for each role of the side that wins.
        """
        winners = 0
        for seat in range(self.players):
            winners |= (self.role[seat] == role) << seat
        if not winners:
            raise ValueError(f'no seat has the role "{role}"; name a role at the table, not a side')
        self._end(winners, False, ending)

    @checked_like_rules
    def win_highest(self, scores: Any, ending: str = FINISHED) -> None:
        """End the game with a win for the highest score, as in `state.win_highest(state.points)`.

        `scores` has one for each seat. Seats that are out cannot win, and those level at the top
        share the win. To break a tie, give tuples, which compare by their first items first:

            state.win_highest([(state.points[s], state.coins[s]) for s in range(state.players)])
        """
        leader = self.seat_after(0)
        for seat in range(self.players):
            if not self.is_out(seat) and scores[seat] > scores[leader]:
                leader = seat
        winners = 0
        for seat in range(self.players):
            winners |= (not self.is_out(seat) and scores[seat] == scores[leader]) << seat
        if self.over and self.ending != CALLED_OFF and winners != self.winners:
            raise ValueError(ENDED_TWICE)
        self._end(winners, False, ending)

    def win_together(self, ending: str = FINISHED) -> None:
        """End the game with a win for every seat, as in a co-operative game."""
        self._end((1 << self.players) - 1, False, ending)

    def tie(self, ending: str = FINISHED) -> None:
        """End the game as a draw, which nobody wins. For a shared win, call `win` for each seat."""
        self._end(0, True, ending)

    def lose(self, ending: str = FINISHED) -> None:
        """End the game with a loss for everybody. For just one seat to lose, use `knock_out`."""
        self._end(0, False, ending)

    def call_off(self) -> None:
        """Stop the game at a limit of its own, such as a cap on rounds. It counts as unfinished.

        A win, a loss or a draw in the same move counts instead.
        """
        if not self.over:
            self.over, self.ending = True, CALLED_OFF

    def _end(self, winners: int, tied: bool, ending: str) -> None:
        """End the game. Where several endings come at once and agree, the first is counted."""
        if not self.over or self.ending == CALLED_OFF:
            self.over, self._tied, self.ending = True, tied, ending
        elif tied != self._tied or (winners == 0) != (self.winners == 0):
            raise ValueError(ENDED_TWICE)
        self.winners |= winners

    def _seated(self, seat: int) -> int:
        """The same seat, once it is known to be at the table."""
        if not 0 <= seat < self.players:
            raise IndexError(f"seat {seat} is not at the table; seats are 0 to {self.players - 1}")
        return seat


_choose = Table.choose  # which a game's own state may have hidden

S = TypeVar("S", bound=Table)


def blank(state: type[S], players: int) -> S:
    """The state before `setup`: all zero, with a place for each seat."""
    made = state(players=players)
    _size_per_seat_rows(made, players)
    return made


def _size_per_seat_rows(part: Any, players: int) -> None:
    """Give every PerSeat in this part of a state, however deep, a place for each seat."""
    if isinstance(part, PerSeat):
        part._size = players
    kind = type(part)
    if isinstance(part, Row):
        inner = list(part) if holds(kind._type_, PerSeat) else []
    else:
        inner = [getattr(part, name) for name, held in fields(kind).items() if holds(held, PerSeat)]
    for inner_part in inner:
        _size_per_seat_rows(inner_part, players)

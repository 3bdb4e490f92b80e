"""What the state of a game with `turn` keeps of its questions, and the names of their options."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Annotated, Any

from ..parts.board import Board
from ..primitives.callbacks import ask
from ..primitives.records import MAX_SEATS, Array, Int8, Int16, Record, cached, record_class
from .table import EVERYBODY

MOST_ANSWERS = 64  # earlier pairs of a seat and a question, in one turn
SEATS = "seats"  # in place of a setting's name, for options that are seats
NOT_IN_TURN = (
    "only `turn` and what it calls can ask a question: not `setup`, a strategy or a copy of the "
    "state. For a choice at the start, ask in the first turn, under `if state.turns == 1:`"
)

# The names of a question's options: a list, an enum, or the name of a setting that has them
OptionNames = Sequence[str] | str | type[Enum]


class Asking(Record):
    """The questions of the present turn. No seat sees it, and it lies last in the state."""

    is_open: bool  # whether the rules are running, and so may ask
    is_at_once: bool
    count: int  # of the answers so far
    first: int  # how many came before the present question, or before its group if at once
    asked: int  # the seat that was last asked, or EVERYBODY
    # The latest answer, which lies apart, since many turns only ask one thing again and again
    question: str
    seat: int
    answer: int
    kept: int  # how many of the places below are filled, with earlier answers
    questions: Annotated[Array[str], MOST_ANSWERS]
    seats: Annotated[Array[Int8], MOST_ANSWERS]
    answers: Annotated[Array[Int16], MOST_ANSWERS]

    def begin_turn(self) -> None:
        """Forget the last turn's answers, and allow questions."""
        self.is_open, self.count, self.kept, self.question = True, 0, 0, ""

    def keep(self, seat: int, question: str, answer: int) -> None:
        """Note an answer."""
        if self.question != "" and (self.question != question or self.seat != seat):
            place = self._place_of(self.seat, self.question)
            if place == MOST_ANSWERS:
                raise ValueError(f"a turn has at most {MOST_ANSWERS} pairs of seat and question")
            self.questions[place], self.seats[place] = self.question, self.seat
            self.answers[place], self.kept = self.answer, max(self.kept, place + 1)
        self.question, self.seat, self.answer = question, seat, answer
        self.count += 1

    def answer_to(self, seat: int, question: str) -> int | None:
        """A seat's last answer to a question, if it has given one."""
        if self.question == question and self.seat == seat:
            return self.answer
        place = self._place_of(seat, question)
        return self.answers[place] if place < self.kept else None

    def _place_of(self, seat: int, question: str) -> int:
        place = 0
        while place < self.kept:
            if self.questions[place] == question and self.seats[place] == seat:
                break
            place += 1
        return place


def _pose(state: Any, question: str) -> None:
    if not state._asking.is_open:
        raise ValueError(NOT_IN_TURN)
    if question == "":
        raise ValueError('a question needs a name, such as "discard"')
    state._question = question


def _warn_everybody(state: Any) -> None:
    if state._asking.is_open:
        ask(EVERYBODY)


def _ask_at_once(state: Any, is_so: bool) -> None:
    state._asking.is_at_once, state._asking.first = is_so, state._asking.count


def _question_asked(state: Any) -> str:
    question: str = state._question
    return question


def _answer_to(state: Any, question: str) -> int | None:
    answer: int | None = state._asking.answer_to(state.seat, question)
    return answer


@cached
def with_questions(state: Any) -> Any:
    """An author's class of state, with what it needs to be asked questions.

    `_last` and `_before_last` stand for the latest answers that the asked seat knows, since a turn
    may keep those only in its variables, where `learned` and the tree could not see them.
    """
    if hasattr(state, "_asking"):
        return state
    hints = {"_question": str, "_last": Int16, "_before_last": Int16, "_asking": Asking}
    own = _pose, _warn_everybody, _ask_at_once, _question_asked, _answer_to
    named = {"__module__": state.__module__, "__qualname__": f"{state.__qualname__}.asking"}
    return record_class(state.__name__, hints, state, **named, **{f.__name__: f for f in own})


def option_names(names: OptionNames, settings: Any) -> list[str]:
    """The name of each of a question's options, by number. One that has none gets ""."""
    if isinstance(names, type):
        by_value: Mapping[int, str] = {each.value: name_of(each) for each in names}
        return [by_value.get(number, "") for number in range(max(by_value) + 1)]
    if not isinstance(names, str):
        return list(names)
    if names == SEATS and not hasattr(settings, SEATS):
        return [f"seat {seat + 1}" for seat in range(MAX_SEATS)]
    listed = getattr(settings, names)
    items = listed.drawing().names if isinstance(listed, Board) else listed
    return [str(getattr(item, "name", item)) for item in items]


def name_of(member: Enum) -> str:
    """A member of an enum, as a report names it."""
    return member.name.replace("_", " ").lower() if member.name.isupper() else member.name

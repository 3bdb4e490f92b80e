"""Finding a secret that `turn` keeps in a variable while it asks, where no redeal can reach it.

A turn is played twice, with secrets that differ but look alike to the seat that is asked. At that
question both are given the very same state. If they then go on differently, a variable knew better.
"""

import ctypes
import dis
import inspect
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ..play.agents.information_sets import viewer
from ..play.script import words_in_view
from ..play.secrets.redealing import redealer
from ..primitives.dice import Dice
from ..primitives.records import Record, copy
from ..support.faults import GameError, Line
from .dealing import dealing_for
from .twins import CutShort, PlayedTurn, Sitting, TurnReplayer

STOPS = 400  # in all; the nth game is played for a quarter of an nth of them
MOST_TESTED = 6  # stops in one turn
IN_A_VARIABLE = "{} keeps a secret from seat {} while {}, so agents would see it. {}"
REMEDY = (
    "Keep it in a `Hidden` or `Private` field, and read that after the question; or in a plain "
    "field, if all can see it"
)
AT_ONCE_REMEDY = (
    f"If it holds the options, work those out inside the call's brackets. Or else: {REMEDY}"
)
IN_THE_OPTIONS = (
    'the options of "{}" go by a secret from seat {}. If it has just drawn a card, put that in its '
    "hand first. If it may see another's cards, `show` it those; if not, offer their places, as in "
    "range(len(pile))"
)


class OpenCall(NamedTuple):
    """A call that waits for an answer, with its variables as text. Those read later come first."""

    line: Line
    variables: dict[str, str]


@lru_cache(maxsize=16)
def secret_in_a_variable(sitting: Sitting) -> GameError | None:
    """The fault of a game whose `turn` keeps a secret outside the state as it asks; or None."""
    if not sitting.game.turn or not sitting.game.has_secrets:
        return None
    search, number, stops = VariableSearch(sitting), 0, 0
    while stops < STOPS:
        number += 1
        turns = search.replayer.play_at_random(number, max(STOPS // 4 // number, 8))
        stops += sum(len(turn.stops) for turn in turns) + 1
        for turn in turns:
            for fault in search.faults(turn):
                return fault
    return None


class VariableSearch:
    """Plays the twins of a game's turns."""

    def __init__(self, sitting: Sitting) -> None:
        game = sitting.game
        self.sitting, self.replayer, self.dealing = (
            sitting,
            TurnReplayer(sitting),
            dealing_for(sitting),
        )
        self.redeal = redealer(game)
        self.view, self.bytes_in_view = viewer(game, self.redeal), 8 * words_in_view(game)
        self.has_plain_secrets = game.redeal or any(not p.has_cards for p in game.declared_secrets)
        self.calls: list[OpenCall] = []  # at the stop that was last tested

    def faults(self, turn: PlayedTurn) -> Iterator[GameError]:
        """A fault for each twin of a turn that shows one."""
        dice, stops = self.replayer.dice, turn.stops
        for place in range(0, len(stops), len(stops) // MOST_TESTED + 1):
            stop = stops[place]
            if stop.options and stop.state._asking.is_at_once:
                continue
            seat = stop.state.seat if stop.options else dice.below(self.sitting.players)
            redealt = copy(turn.start)
            self.redeal(self.sitting.rules, redealt, seat, dice, self.dealing)
            twins = [(redealt, turn.seed, -1)]
            twins += [(turn.start, turn.seed, dice.below(place))] if place else []
            twins += [(turn.start, dice.word(), -1)] if self.has_plain_secrets else []
            for start, seed, changed in twins:
                if twin := self._twin(turn, place, seat, start, seed, changed):
                    yield from self._differences(turn, twin, place, seat)

    def _twin(
        self, turn: PlayedTurn, place: int, seat: int, start: Any, seed: int, changed: int
    ) -> PlayedTurn | None:
        """A turn with another start, other dice or one `changed` answer, if it looks alike."""
        real, self.calls = turn.stops[place], []

        def respond(now: int, state: Any, dice: Dice, options: list[int]) -> int:
            if now >= len(turn.stops):
                raise CutShort
            if now == place:
                is_secret = start is not turn.start or self._seen(state) != self._seen(real.state)
                if not is_secret or self._view(state, seat) != self._view(real.state, seat):
                    raise CutShort
                self.calls = _authors_calls()
                for own, wanted in (state, real.state), (dice, real.dice):
                    ctypes.memmove(ctypes.addressof(own), bytes(wanted), ctypes.sizeof(own))  # type: ignore[arg-type]
            answer = turn.stops[now].answer
            others = [each for each in options if each != answer]
            return self.replayer.any_of(others if now == changed else options, answer)

        twin = self.replayer.play(start, seed, respond)
        return twin if self.calls else None

    def _differences(
        self, turn: PlayedTurn, twin: PlayedTurn, place: int, seat: int
    ) -> Iterator[GameError]:
        real, calls = turn.stops[place], self.calls
        where = calls[0].line
        if set(twin.stops[place].options) != set(real.options):
            yield GameError(IN_THE_OPTIONS.format(real.state._question, seat + 1), where)
        elif turn.end is not None and self._rest(turn, place) != self._rest(twin, place):
            self._twin(turn, place, seat, copy(turn.start), turn.seed, -1)
            name = next(_differing_variables(calls, self.calls), "a variable")
            asked = f'"{real.state._question}" is asked' if real.options else "all choose at once"
            remedy = REMEDY if real.options else AT_ONCE_REMEDY
            yield GameError(IN_A_VARIABLE.format(name, seat + 1, asked, remedy), where)

    def _rest(self, turn: PlayedTurn, place: int) -> list[Any]:
        """All that happens in a turn after one of its stops."""
        later = [(self._seen(stop.state), set(stop.options)) for stop in turn.stops[place + 1 :]]
        return [*later, None if turn.end is None else self._seen(turn.end)]

    def _seen(self, state: Any) -> bytes:
        return bytes(state)[: self.bytes_in_view]

    def _view(self, state: Any, seat: int) -> int:
        return self.view(self.sitting.rules, state, seat, self.dealing)


def _authors_calls() -> list[OpenCall]:
    """The calls of an author's functions that are under way, innermost first."""
    found, frame = [], inspect.currentframe()
    while frame and frame.f_code is not TurnReplayer.play.__code__:
        if (line := Line(frame.f_code.co_filename, frame.f_lineno)).is_authors:
            later = _read_after(frame.f_code, frame.f_lasti)
            plain = [(n, repr(v)) for n, v in frame.f_locals.items() if not isinstance(v, Record)]
            found.append(OpenCall(line, dict(sorted(plain, key=lambda each: each[0] not in later))))
        frame = frame.f_back
    return found


@lru_cache(maxsize=256)
def _read_after(code: CodeType, offset: int) -> set[Any]:
    steps = dis.get_instructions(code)
    return {name for step in steps if step.offset > offset for name in _read(step)}


def _read(step: dis.Instruction) -> tuple[Any, ...]:
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    return names if "LOAD" in step.opname else ()


def _differing_variables(one: list[OpenCall], other: list[OpenCall]) -> Iterator[str]:
    for own, others in zip(one, other, strict=False):
        yield from (
            f"`{n}`" for n, value in own.variables.items() if others.variables.get(n) != value
        )

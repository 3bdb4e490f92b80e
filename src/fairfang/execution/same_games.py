"""Finding out whether a cell only plays one game over and over, as when a shuffle is forgotten.

Equal results are only a reason to look: real dice and choices can always lead to the same winner.
The look is at the cell's first games, in this process, so it is the same however they were played.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Any

from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.narrator import differences
from fairfang_kernels.play.playout import playout
from fairfang_kernels.primitives.callbacks import overheard
from fairfang_kernels.primitives.dice import Dice

from ..planning.cells import PlannedCell
from ..stats.tally import Tally
from .devices import Devices
from .jobs import GroupProgress

FEWEST_GAMES, MOST_GAMES = 4, 100  # that are compared
ENOUGH_STEPS = 5000  # in Python, after which no more games are compared


def with_same_games_marked(
    progress: GroupProgress[Tally], devices: Devices, seed: int
) -> list[Tally]:
    """A group's tallies, with `is_one_game` set in each whose games were all the same."""
    return [
        replace(tally, is_one_game=True)
        if tally.never_varies and plays_one_game(cell, devices, seed)
        else tally
        for cell, tally in zip(progress.group, progress.tallies, strict=False)
    ]


def plays_one_game(cell: PlannedCell, devices: Devices, seed: int) -> bool:
    """Whether a cell's first games all make the same moves, and pass through the same states."""
    with cell.replayable(seed):
        if not _end_alike(cell.match, devices, seed):  # which spares most cells any play in Python
            return False
        courses = _courses(cell.match, devices, seed)
        first = next(courses)
        games = min(max(ENOUGH_STEPS // len(first), FEWEST_GAMES), MOST_GAMES)
        return all(course == first for course in islice(courses, games - 1))


def _end_alike(match: Match, devices: Devices, seed: int) -> bool:
    """Whether the first few games all come to an end, and in the same state."""
    kernel, turns = devices.processor(match).kernel, match.settings.max_turns
    ends = (match.play_until(turns, kernel, seed, range(n, n + 1))[1] for n in count(1))
    first = next(ends)
    others = islice(ends, FEWEST_GAMES - 1)
    return bool(first.over) and not any(any(differences(first, end)) for end in others)


def _courses(match: Match, devices: Devices, seed: int) -> Iterator[list[int]]:
    """Each game in turn, played in Python: a hash of the state after each step, with any move."""
    game, course = match.game, list[int]()

    def setup(rules: Any, state: Any, dice: Dice) -> None:
        game.setup(rules, state, dice)
        course.append(hash(bytes(state)))

    def begin_turn(rules: Any, state: Any, dice: Dice) -> None:
        game.begin_turn(rules, state, dice)
        course.append(hash(bytes(state)))

    def apply(rules: Any, state: Any, move: int, dice: Dice) -> None:
        game.apply(rules, state, move, dice)
        course.append(hash((move, bytes(state))))

    def turn(rules: Any, state: Any, dice: Dice) -> None:
        def relay(seat: int, options: list[int], ask: Callable[[], int]) -> int:
            course.append(hash((answer := ask(), bytes(state))))
            return answer

        assert game.turn
        overheard(relay, game.turn, rules, state, dice)
        course.append(hash(bytes(state)))

    steps: dict[str, Any] = (
        {"turn": turn} if game.turn else {"begin_turn": begin_turn, "apply": apply}
    )
    noting = replace(game, setup=setup, **steps)
    kernel = playout(noting, devices.thinker(match))
    for number in count(1):
        course = []
        match.play(kernel, seed, range(number, number + 1))
        yield course

"""Watching a trained learner play, beside what the strategy that it must beat would have done."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...play.strategy_calls import role_finder
from ..learners import TEMPERATURE, Learner
from .course import OBSERVING, Course, Watched, seed_for
from .training import EVERY_SEAT, school_for

CHOICES, DECISIONS = 1500, 60_000  # about how many are kept, out of how many that are made


class WatchedChoice(NamedTuple):
    """One choice that a learner made, in a state whose secrets were dealt again."""

    state: Any
    role: str | None  # in a game whose strategies go by role
    move: int
    rivals_move: int


def watched_choices(course: Course, learner: Learner, number: int) -> Iterator[WatchedChoice]:
    """Some choices of a learner, among its own kind or at the table that it trained against."""
    game, trials = course.match.game, course.trials(OBSERVING)
    rivals = trials.seating([exam.against for exam in learner.exams])
    tables = {EVERY_SEAT: rivals}
    if course.match.learners.against:
        others = course.opponents
        tables = {1 << n: (*others[:n], rivals[n], *others[n + 1 :]) for n in range(len(others))}
    school = school_for(learner, course.match.players, TEMPERATURE)
    watched = Watched(school, course.match, 2 * CHOICES)
    school.most_sampled, school.sampled_share = watched.most, watched.most / 2 / DECISIONS
    seed, games = seed_for(course.seed, OBSERVING, number), 0
    for school.pupils, table in tables.items():
        school.target = school.decisions + DECISIONS
        games += course.play(trials.seated(table), seed, games + 1, school, course.max_turns)
    role_of = role_finder(game.roles if game.plays_by_role else ())
    for words, moves in zip(watched.words[: school.sampled, 0], watched.choices, strict=False):
        state = game.state.from_buffer_copy(words)  # type: ignore[attr-defined]
        yield WatchedChoice(state, trials.roles[role_of(state, state.seat)], *moves.tolist())

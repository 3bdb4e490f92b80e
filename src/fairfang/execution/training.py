"""Getting `learned` ready for some matches: from the cache, or by training it on every thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from queue import Empty, SimpleQueue

from fairfang_kernels.engine.learners import Abstainer, Bans, Learner, Panel
from fairfang_kernels.engine.learning.course import Course
from fairfang_kernels.engine.learning.curriculum import TrainingTerm, rules_key
from fairfang_kernels.engine.match import Match
from fairfang_kernels.engine.named_options import bans_for
from fairfang_kernels.play.network import LEARNERS
from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import errors_in

from .devices import Devices
from .progress import Progress
from .workers import Workers

STAGE = "Learning"
WAIT_SECONDS = 0.05  # between looks at the threads, and so at Ctrl-C


def train_learners(matches: Iterable[Match], devices: Devices, threads: int) -> bool:
    """Give each match the learners that it lacks. Tell whether any had to be trained."""
    wanted = {
        (match.learners, key): match
        for match in matches
        for key in (*match.efforts, *match.panel_keys)
        if key not in match.learners.panels
    }
    by_key: dict[str, Match] = {}
    terms: dict[tuple[object, object], list[TrainingTerm]] = {}
    bans: dict[tuple[object, object], Bans] = {}
    for (learners, key), match in wanted.items():
        first = replace(learners.baseline(), learners=learners) if learners.baseline else match
        first_key, own_key = rules_key(first), rules_key(match)
        by_key |= {first_key: first, own_key: match}
        effort = key.effort if isinstance(key, Abstainer) else key
        own = [
            TrainingTerm(own_key, effort, n, TrainingTerm(first_key, effort, n))
            for n in range(LEARNERS)
        ]
        if isinstance(key, Abstainer):
            with errors_in("without"):
                banned = bans[learners, key] = bans_for(match, key.without)
            own = [replace(t, earlier=t, bans=banned) for t in own] if key.adapts else own
        terms[learners, key] = own
    done: dict[TrainingTerm, Learner] = {}
    if rounds := _rounds(_not_cached((term for own in terms.values() for term in own), done), done):
        # A course holds a large sample of positions, so only those in use are kept.
        adapts = any(term.bans is not None for term in rounds[-1])
        course_for = lru_cache(maxsize=threads)(lambda key: devices.course(by_key[key], adapts))
        _train(rounds, course_for, done, devices.progress, threads)
    for (learners, key), match in wanted.items():
        trained = [done[term] for term in terms[learners, key]]
        if isinstance(key, Abstainer):
            trained = [each.banned(bans[learners, key], key.but_once) for each in trained]
        learners.panels[key] = Panel(match.players, trained)
    return bool(rounds)


def _rounds(
    last: list[TrainingTerm], done: dict[TrainingTerm, Learner]
) -> list[list[TrainingTerm]]:
    """These terms, after rounds of any earlier ones that the cache lacks."""
    earlier = _not_cached((term.earlier for term in last if term.earlier), done)
    later = [term for term in last if term not in earlier]
    return [*_rounds(earlier, done), later] if last else []


def _not_cached(
    terms: Iterable[TrainingTerm], done: dict[TrainingTerm, Learner]
) -> list[TrainingTerm]:
    """Those of the terms that the cache lacks. What the others gave is put in `done`."""
    found = {term: term.cached() for term in dict.fromkeys(terms)}
    done |= {term: learner for term, learner in found.items() if learner}
    return [term for term, learner in found.items() if not learner]


def _train(
    rounds: list[list[TrainingTerm]],
    course_for: Callable[[str], Course],
    done: dict[TrainingTerm, Learner],
    progress: Progress,
    threads: int,
) -> None:
    """Take the terms of each round side by side, and put what each gives in `done`."""
    heard = SimpleQueue[float]()

    def on_progress(effort: float, share: float) -> None:
        if workers.is_stopped:
            raise CancelledError
        heard.put(effort * share)

    def take(term: TrainingTerm) -> Learner:
        before = done[term.earlier] if term.earlier else None
        return term.take(course_for(term.rules_key), before, partial(on_progress, term.effort))

    terms = [term for own in rounds for term in own]
    course = course_for(terms[0].rules_key)  # which compiles, ahead of the threads
    each = "each set of rules" if terms[0].bans is None else "each ban"
    progress.notice(f"Training {LEARNERS} learners for {each}; later runs start at once.")
    progress.beginning(STAGE)
    workers = Workers(min(threads, len(terms)))
    try:
        games = course.decisions(1) / course.decisions_per_game  # progress is told in games
        progress.expecting(round(games * sum(term.effort * term.share for term in terms)))
        for terms in rounds:
            futures = [workers.submit(partial(take, term)) for term in terms]
            for term, future in zip(terms, futures, strict=True):
                while not future.done():
                    with suppress(Empty):
                        progress.played(max(round(games * heard.get(timeout=WAIT_SECONDS)), 1))
                done[term] = future.result()
    except GameError as fault:
        fault.advice.append("It arose while `learned` was in training, which no replay shows.")
        raise
    finally:
        workers.stop()

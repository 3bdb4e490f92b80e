"""What a learned player does, as shares of its choices. Each learner is one observation."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..results.base import Estimate, Z
from ..results.learning import Circumstance, Departure, Habit
from .intervals import rate
from .training_luck import over_learners

MOST_HABITS, MOST_DEPARTURES = 40, 20
TURN_FAVOUR = 1.2  # many fields only count the turns again
FEWEST_CHOICES, CLEAR = 20, 5.0  # of each kind, and standard errors between them, to name a field


class NamedChoice(NamedTuple):
    """A choice that a learner made, and the one that its rival would have, in words."""

    turn: int
    move: str
    rivals_move: str
    fields: Mapping[str, float]  # the state's plain numbers by name, with the turn first


class Shares:
    """Each thing's share of a learner's choices, for several learners."""

    def __init__(
        self, by_learner: Sequence[Sequence[NamedChoice]], thing: Callable[[NamedChoice], Hashable]
    ) -> None:
        self.counts = [Counter(map(thing, own)) for own in by_learner if own]
        self.total = sum(map(len, by_learner))

    def of(self, thing: Hashable) -> Estimate:
        """One thing's share. With no choices it is 0, and could be anything."""
        if not self.counts:
            return Estimate(0.0, 0.0, 1.0)
        pooled = rate(sum(own[thing] for own in self.counts), self.total)
        return over_learners(pooled, (own[thing] / own.total() for own in self.counts), Z, (0, 1))

    def commonest(self) -> list[Any]:
        """Every thing, from the commonest down."""
        return [thing for thing, _ in sum(self.counts, Counter[Hashable]()).most_common()]


def habits_in(by_learner: Sequence[Sequence[NamedChoice]]) -> dict[str, Any]:
    """The fields of a `LearnedPlay` that say what it does, from each learner's choices."""
    choices = [*chain(*by_learner)]
    turns = sorted(choice.turn for choice in choices) or [0]
    early_until = turns[(len(turns) - 1) // 3]
    late_from = min(max(turns[len(turns) * 2 // 3], early_until + 1), turns[-1])

    def moves_between(first: int, last: int) -> Shares:
        within = [[each for each in own if first <= each.turn <= last] for own in by_learner]
        return Shares(within, lambda choice: choice.move)

    early, late = moves_between(0, early_until), moves_between(late_from, turns[-1])
    overall, rival = moves_between(0, turns[-1]), Shares(by_learner, lambda c: c.rivals_move)
    moves = dict.fromkeys(overall.commonest() + rival.commonest())
    ranked = sorted(moves, key=lambda move: -max(overall.of(move).mean, rival.of(move).mean))
    pairs = Shares(by_learner, lambda choice: (choice.move, choice.rivals_move))
    differs = Shares(by_learner, lambda choice: choice.move != choice.rivals_move)
    departures = [pair for pair in pairs.commonest() if pair[0] != pair[1]]
    return {
        "choices": overall.total,
        "early_until": early_until,
        "late_from": late_from,
        "habits": [
            Habit(
                move=m, early=early.of(m), late=late.of(m), overall=overall.of(m), rival=rival.of(m)
            )
            for m in ranked[:MOST_HABITS]
        ],
        "departure_rate": differs.of(True) if differs.counts else None,
        "departures": [
            Departure(
                move=move,
                instead_of=other,
                share=pairs.of((move, other)),
                when=_circumstance(choices, move, other),
            )
            for move, other in departures[:MOST_DEPARTURES]
        ],
    }


def _circumstance(choices: Sequence[NamedChoice], move: str, other: str) -> Circumstance | None:
    """The field that best tells choosing `move` in place of `other` from following the rival."""
    groups = [
        np.array(
            [[*c.fields.values()] for c in choices if (c.move, c.rivals_move) == (made, other)]
        )
        for made in (move, other)
    ]
    if min(map(len, groups)) < FEWEST_CHOICES:
        return None
    variance = sum(group.var(axis=0) / len(group) for group in groups)
    gap = abs(groups[0].mean(axis=0) - groups[1].mean(axis=0))
    value, otherwise = (np.quantile(group, 0.5, axis=0, method="lower") for group in groups)
    clarity = (value != otherwise) * gap / np.sqrt(variance + 1e-12)
    clarity[0] *= TURN_FAVOUR
    if clarity[best := int(clarity.argmax())] < CLEAR:
        return None
    return Circumstance(
        field=[*choices[0].fields][best], value=value[best], otherwise=otherwise[best]
    )

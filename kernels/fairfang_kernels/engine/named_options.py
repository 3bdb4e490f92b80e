"""The cards and actions that a game names, and how a player comes by each: by choice, or dealt."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ..model.game import MOVES
from ..model.glossary import Glossary
from ..model.strategies import NOTHING
from ..parts.secrets import places_in
from ..primitives.in_numpy import bytes_of, records_in
from ..primitives.records import Numbers
from ..support.inputs import unknown_name
from .learners import Bans
from .many_states import holding
from .match import Match
from .twins import Sitting, TurnReplayer

GAMES, STOPS = 12, 600  # to see where options are offered; the nth game gets an nth of the stops
SETUPS = 100  # to see which cards are dealt


def choosable(match: Match) -> dict[str, Bans]:
    """Each card or action that a player could be kept from, with the bans that do so.

    Of several questions that name a card, it is banned only in the one that offers it first. So a
    player who may not buy a curse may still discard one.
    """
    tables, found = list(match.game.option_tables().items()), defaultdict(list)
    by_questions = match.game.turn and not match.game.choices
    for place, (usage, room) in enumerate(tables):
        if usage.field == MOVES or not by_questions:
            for kind, name in enumerate(usage.names_in(match.settings)[:room]):
                found[name].append((place, kind))
    found.pop("", None)
    if not by_questions:
        return {name: tuple(bans) for name, bans in found.items()}
    offers = _first_offers(match.sitting)

    def when(ban: tuple[int, int]) -> tuple[float, float]:
        """For a card that was never offered, it goes by where most others are."""
        return offers.get((tables[ban[0]][0].question, ban[1]), math.inf), -usual[ban[0]]

    usual = Counter[int]()
    usual.update(
        [min(bans, key=when)[0] for bans in found.values() if min(map(when, bans))[0] < math.inf]
    )
    return {name: (min(bans, key=when),) for name, bans in found.items()}


@lru_cache(maxsize=8)
def _first_offers(sitting: Sitting) -> dict[tuple[str, int], int]:
    """How soon each option of each question was ever offered, in some games at random."""
    replayer, first = TurnReplayer(sitting), dict[tuple[str, int], int]()
    for number in range(1, GAMES + 1):
        turns = replayer.play_at_random(number, STOPS // number)
        for count, stop in enumerate(stop for turn in turns for stop in turn.stops):
            for key in ((stop.state._question, option) for option in stop.options):
                first[key] = min(first.get(key, count), count)
    return first


def bans_for(match: Match, without: str) -> Bans:
    """The bans that `learned(without=...)` stands for. An unknown name is an InputError."""
    known = choosable(match)
    names = [] if without == NOTHING else [without] if without in known else without.split("+")
    for name in names:
        if name.strip() not in known:
            raise unknown_name("card or action", name.strip(), known)
    return tuple(ban for name in names for ban in known[name.strip()])


class Holdings(NamedTuple):
    """The names of the cards in each seat's own piles and bags."""

    names: dict[str, list[str]]  # by the name of a place

    @classmethod
    def in_game(cls, match: Match) -> Self:
        """Those of a match's places whose cards plainly have names."""
        glossary, names = Glossary(match.game, match.settings, match.rules), {}
        for place in places_in(match.game.state):
            if place.has_cards and 0 in place.steps:
                field = place.name.removesuffix(".pile").removesuffix(".discards")
                names[place.name] = list(glossary.held_by(field.rpartition(".")[2]))
        return cls({place: own for place, own in names.items() if own})

    def of(self, states: Numbers, match: Match, names: Sequence[str]) -> Numbers:
        """Whether a seat has a card, by state, seat and each of these names."""
        held, data = np.zeros((len(states), match.players, len(names)), bool), bytes_of(states)
        for place in places_in(match.game.state):
            if own := self.names.get(place.name):
                is_named = np.equal.outer(own, names).astype(np.float32)
                for span, seat in place.spans_in(match.game.state, match.players):
                    parts = records_in(data[:, span], place.kind)
                    held[:, seat] |= holding(parts, place.kind, len(own)) @ is_named > 0
        return held


def dealt_by_luck(match: Match) -> list[str]:
    """The names of the cards that `setup` gives a seat in some games, and not in others."""
    holdings, replayer = Holdings.in_game(match), TurnReplayer(match.sitting)
    names = list(dict.fromkeys(name for own in holdings.names.values() for name in own if name))
    if not names:
        return []
    data = np.array([np.frombuffer(replayer.set_up(n + 1), np.uint8) for n in range(SETUPS)])
    held = holdings.of(records_in(data, match.game.state), match, names)
    return list(compress(names, (held != held[0]).any(axis=(0, 1))))

"""Working out a game's `Dealing`, by playing a few games at random in plain Python.

Unseen cards are dealt again among their own places. That is safe only if what those places hold
between them is no secret itself. So turns are played twice, with other luck, and wherever the two
look alike but hold different cards, the cards are mixed more widely. Where they moved the cards
differently, no seat may keep track of those.
"""

import ctypes
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..model.game import Game
from ..parts.secret_piles import SecretPile
from ..parts.secrets import Hidden, Private
from ..play.script import words_in_view
from ..play.secrets.dealing import FACE_UP, OWNERS, CardPool, Dealing, ExampleWord
from ..play.secrets.forgetting import bits_at, bits_in, settler
from ..play.secrets.redealing import card_places, room_for_cards
from ..primitives.dice import Dice
from ..primitives.in_numpy import column
from ..primitives.records import MAX_SEATS, Numbers, copy, fields
from .plain_sight import cards_of
from .twins import CutShort, PlayedTurn, Sitting, Stop, TurnReplayer

GAMES = 24  # that are watched; the first for GAMES * STOPS choices, and the nth for an nth of those
STOPS = 6
MORE_FOR_FIELDS = 12  # times as many games, where examples are needed
EXAMPLES_A_GAME = 10
FINITE = 0.25  # the share of games that must have every copy of a card, for a stock to be a deck

Slot = tuple[int, int]  # the number of a place, and an owner


class Snapshot(NamedTuple):
    """What a state holds, taken apart."""

    words: Numbers
    cards: dict[Slot, Counter[int]]
    piles: list[tuple[Slot, SecretPile]]

    def held(self, slots: Iterable[Slot]) -> Counter[int]:
        """The cards in these slots, all together."""
        return sum((self.cards.get(slot, Counter()) for slot in slots), Counter())


class Twins(NamedTuple):
    """Two states that look alike, and the stops on the way at which their answers differed."""

    one: Snapshot
    other: Snapshot
    parted_at: Sequence[Stop] = ()


@lru_cache(maxsize=64)
def dealing_for(sitting: Sitting, games: int = GAMES) -> Dealing:
    """The `Dealing` of a game that declares secrets. With fewer `games`, it may mix too little."""
    if not sitting.game.declared_secrets:
        return Dealing()
    survey = SecretsSurvey(sitting, games)
    pools = list(survey.pools())
    pool_of = np.full((len(survey.places), OWNERS), FACE_UP)
    for number, (slots, _) in enumerate(pools):
        for place, owner in slots:
            pool_of[place, 1 + owner] = number
    examples = survey.examples() if survey.plain.any() else {}
    return Dealing(pools=[pool for _, pool in pools], pool_of=column(int, pool_of), **examples)


class SecretsSurvey:
    """Some games at random, with twins of their turns."""

    def __init__(self, sitting: Sitting, games: int) -> None:
        game, self.players = sitting.game, sitting.players
        self.game, self.places, self.replayer = game, card_places(game), TurnReplayer(sitting)
        self.settle = settler(game)
        self.fields = [place for place in game.declared_secrets if not place.has_cards]
        self.plain = bits_at(game, self.fields, range(-1, self.players))
        self.public = ~bits_at(game, game.declared_secrets) & _bits_in_view(game)
        self.face_up = [
            (n, o)
            for n, place in enumerate(self.places)
            if not place.secret
            for o in range(-1, self.players)
        ]
        self.games = [
            self.replayer.play_at_random(number, games * STOPS // number)
            for number in range(1, games + 1)
        ]
        self.seen = [list(map(self._snapshot, _states_in(turns))) for turns in self.games if turns]
        has_cards = any(place.secret for place in self.places)
        turns = [turn for turns in self.games for turn in turns] if has_cards else []
        self.twins = [
            *self._first_twins(),
            *(two for turn in turns for two in self._twins_of(turn)),
        ]

    def pools(self) -> Iterator[tuple[list[Slot], CardPool]]:
        """Each set of slots whose cards mix."""
        for places in self._places_by_back():
            slots = [(place, owner) for place in places for owner in range(-1, self.players)]
            is_loose = any(self._lose_track(twins, slots) for twins in self.twins)
            pool = self._stocked(slots) if is_loose else CardPool()
            pool.moves_unseen = any(self._move_unseen(twins, places) for twins in self.twins)
            if is_loose or not self._keeps_to_seats(places, slots):
                yield slots, pool
                continue
            for owner in range(-1, self.players):
                if any(self._has_owner(place) == (owner >= 0) for place in places):
                    yield [(place, owner) for place in places], pool

    def examples(self) -> dict[str, Any]:
        """The fields of a `Dealing` that hold examples of the plain secrets."""
        is_fixed = all(
            not ((each.words ^ states[-1].words) & self.plain).any()
            for states in self.seen
            for each in states[1:]
        )
        games = len(self.games) * MORE_FOR_FIELDS * (4 if is_fixed else 1)
        rows = [np.zeros_like(self.plain)] if not self.seen else []
        for number in range(1, games + 1):
            stops = 1 if is_fixed else games * STOPS // number
            states = _states_in(self.replayer.play_at_random(number, stops))[1:]
            kept = (
                states[:1] if is_fixed else states[number % 2 :: len(states) // EXAMPLES_A_GAME + 1]
            )
            rows += map(_words_of, kept or states)
        return _example_fields(self, np.array(rows or [self.seen[0][0].words]))

    def _has_owner(self, place: int) -> bool:
        return 0 in self.places[place].steps

    def _places_by_back(self) -> Iterator[list[int]]:
        """The secret places with each back. A bag that cannot hold their cards is apart."""
        secret = {number: place for number, place in enumerate(self.places) if place.secret}
        for back in dict.fromkeys(place.back for place in secret.values()):
            own = [number for number, place in secret.items() if place.back == back]
            cards = self._cards_ever_in(own)
            apart: dict[int, list[int]] = {}  # by their number of kinds
            for number in own:
                counts: Any = fields(secret[number].kind).get("_counts")
                fits = not counts or all(0 <= card < counts._length_ for card in cards)
                apart.setdefault(0 if fits else counts._length_, []).append(number)
            yield from apart.values()

    def _cards_ever_in(self, places: Sequence[int]) -> set[int]:
        held = (each.cards.items() for states in self.seen for each in states)
        return {
            card for items in held for slot, cards in items if slot[0] in places for card in cards
        }

    def _differ(self, twins: Twins, slots: list[Slot]) -> bool:
        """Whether twins hold other cards in these slots, and no face-up pile makes up for it."""
        return all(
            twins.one.held(own) != twins.other.held(own) for own in (slots, slots + self.face_up)
        )

    def _lose_track(self, twins: Twins, slots: list[Slot]) -> bool:
        """Whether cards came or went unseen. One that a seat chose is shown, unless it is kept."""
        is_unseen = not twins.parted_at or self._keep_other_secrets(twins)
        return is_unseen and self._differ(twins, slots)

    def _move_unseen(self, twins: Twins, places: list[int]) -> bool:
        """Whether a secret decided how these piles were moved; or a choice that nobody noticed."""
        pairs = zip(twins.one.piles, twins.other.piles, strict=True)
        piles = [(slot, one, other) for (slot, one), (_, other) in pairs if slot[0] in places]
        sealed = (self.game.turn and stop.state._asking.is_at_once for stop in twins.parted_at)
        if all(sealed) or self._keep_other_secrets(twins):
            return any(one._course() != other._course() for _, one, other in piles)
        chooser = twins.parted_at[0].state.seat
        moved = (one for _, one, other in piles if list(one) != list(other))
        if any(pile._owner & ~(1 << chooser) for pile in moved):  # so another seat noticed
            return False
        return self._known(twins.one, places, chooser) != self._known(twins.other, places, chooser)

    def _known(self, snapshot: Snapshot, places: list[int], but_for: int) -> list[Any]:
        """The cards that each seat but one remembers at these places, pile by pile."""
        state = self.game.state.from_buffer_copy(snapshot.words)  # type: ignore[attr-defined]
        self.settle(state)
        return [
            sorted(
                (seat, card, 0 if pile._owner else at)
                for at, card in enumerate(pile)
                for seat in range(self.players)
                if seat != but_for and (pile._seen[at] & ~pile._owner) >> seat & 1
            )
            for place in places
            for pile, _ in self.places[place].parts_of(state)
            if isinstance(pile, SecretPile)
        ]

    def _keep_other_secrets(self, twins: Twins) -> bool:
        return bool(((twins.one.words ^ twins.other.words) & self.plain).any())

    def _keeps_to_seats(self, places: list[int], slots: list[Slot]) -> bool:
        """Whether each seat has a deck of its own, and all can tell which cards each seat has."""
        has_decks = any(self.places[n].secret is Hidden and self._has_owner(n) for n in places)
        return has_decks and not any(
            not self._differ(twins, slots) and self._differ(twins, [(n, seat) for n in places])
            for twins in self.twins
            for seat in range(self.players)
        )

    def _stocked(self, slots: list[Slot]) -> CardPool:
        """A pool for cards that come or go unseen: from one deck, or else as if rolled."""
        kinds = sorted(self._cards_ever_in([place for place, _ in slots]))
        held = [[each.held(slots + self.face_up) for each in states] for states in self.seen]
        most = np.array([[max(own[kind] for own in game) for kind in kinds] for game in held])
        deck = np.repeat(kinds, most.max(axis=0)).tolist()
        is_finite = most.max() == 1 or ((most == most.max(axis=0)).mean(axis=0) >= FINITE).all()
        if is_finite and len(deck) <= room_for_cards(self.game):
            return CardPool(stock=deck)
        firsts = [
            sum((each.held(slots) for each in states), Counter[int]()) for states in self.seen
        ]
        shares = np.sum([[own[kind] / max(own.total(), 1) for kind in kinds] for own in firsts], 0)
        copies = np.maximum(np.round(shares / shares.sum() * max(4 * len(kinds), 60)), 1)
        return CardPool(stock=np.repeat(kinds, copies.astype(int)).tolist(), is_endless=True)

    def _first_twins(self) -> Iterator[Twins]:
        """Pairs of games as they were set up, and at their first choices, alike but for cards."""
        others = self.public & ~bits_at(self.game, self.places)
        for place in 0, 1:
            firsts = [
                states[place]._replace(piles=[]) for states in self.seen if len(states) > place
            ]
            pairs = list(combinations(firsts, 2))
            alike = [(a, b) for a, b in pairs if not ((a.words ^ b.words) & others).any()]
            is_undecided = not alike and len(firsts) >= GAMES and place == 0
            yield from (Twins(a, b) for a, b in (pairs if is_undecided else alike)[: 2 * GAMES])

    def _twins_of(self, turn: PlayedTurn) -> Iterator[Twins]:
        """A turn again: with another answer, or else with other secrets and other dice."""
        replayer, changed = self.replayer, self.replayer.dice.below(2 * len(turn.stops) + 1)
        start, seed = turn.start, turn.seed
        if changed >= len(turn.stops):
            start, seed = self._with_other_secrets(start), replayer.dice.word()

        def respond(place: int, state: Any, dice: Dice, options: list[int]) -> int:
            if place >= len(turn.stops):
                raise CutShort
            answer = turn.stops[place].answer
            others = [option for option in options if option != answer]
            return replayer.any_of(others if place == changed else options, answer)

        twin = replayer.play(start, seed, respond)
        differing: list[Stop] = []  # the stops so far with other answers
        pairs = zip(_states_in([turn])[1:], _states_in([twin])[1:], strict=False)
        for place, states in enumerate(pairs):
            one, other = map(self._snapshot, states)
            sizes = ({slot: own.total() for slot, own in s.cards.items()} for s in (one, other))
            if ((one.words ^ other.words) & self.public).any() or next(sizes) != next(sizes):
                return
            yield Twins(one, other, tuple(differing))
            both = zip(turn.stops[place : place + 1], twin.stops[place:], strict=False)
            differing += [own for own, theirs in both if own.answer != theirs.answer]

    def _with_other_secrets(self, state: Any) -> Any:
        """A copy of a state, with each secret pile shuffled, and another state's plain secrets."""
        twin, dice = copy(state), self.replayer.dice
        for place in self.game.declared_secrets:
            for pile, _ in place.parts_of(twin) if issubclass(place.kind, SecretPile) else ():
                pile.shuffle(dice)
        lenders = self.seen[dice.below(len(self.seen))]
        own = np.frombuffer(twin, np.int64)
        own[:] = own & ~self.plain | lenders[dice.below(len(lenders))].words & self.plain
        return twin

    def _snapshot(self, state: Any) -> Snapshot:
        found = Snapshot(_words_of(state), {}, [])
        for number, place in enumerate(self.places):
            for part, owner in place.parts_of(state):
                found.cards.setdefault((number, owner), Counter()).update(cards_of(part))
                if isinstance(part, SecretPile):
                    found.piles.append(((number, owner), part))
        return found


def _states_in(turns: Sequence[PlayedTurn]) -> list[Any]:
    """The state before some turns in a row, and then the one at each stop and each end."""
    later = (each for turn in turns for each in (*(stop.state for stop in turn.stops), turn.end))
    return [turn.start for turn in turns[:1]] + [state for state in later if state is not None]


def _words_of(state: Any) -> Numbers:
    return np.frombuffer(bytes(state), np.int64)


def _bits_of(game: Game, *names: str) -> Numbers:
    """A mask for each word of the state, of those of these fields that it has."""
    kinds = fields(game.state)
    starts = {name: getattr(game.state, name).offset for name in names if name in kinds}
    return bits_in(
        game, (slice(at, at + ctypes.sizeof(kinds[name])) for name, at in starts.items())
    )


def _bits_in_view(game: Game) -> Numbers:
    """A mask of the state, without what it keeps of the turn's answers."""
    mask = ~_bits_of(game, "_last", "_before_last")
    mask[words_in_view(game) :] = 0
    return mask


def _example_fields(survey: SecretsSurvey, rows: Numbers) -> dict[str, Any]:
    """The fields of a `Dealing` for these states, cut down to the words that matter."""
    game, varies = survey.game, np.bitwise_or.reduce(rows ^ rows[0])
    private = [place for place in survey.fields if place.secret is Private]
    own = np.array([bits_at(game, private, [seat]) for seat in range(MAX_SEATS)]) & survey.plain
    phase = _bits_of(game, "seat", "_question") * (varies != 0)
    is_key = (phase != 0) | own.any(axis=0)
    is_wanted = ((survey.public & varies | survey.plain) != 0) & ~is_key
    places = [*is_key.nonzero()[0].tolist(), *is_wanted.nonzero()[0].tolist()]
    words = [
        ExampleWord(
            place=place,
            phase=int(phase[place]),
            public=int(survey.public[place]),
            own=own[:, place].tolist(),
            unseen=(survey.plain[place] & ~own[:, place]).tolist(),
        )
        for place in places
    ]
    return {
        "words": words,
        "key_words": int(is_key.sum()),
        "examples": column(int, rows[:, places].copy()),
    }

"""What a seat knows of declared secrets, against an oracle of all the worlds of a tiny game."""

import random
from collections import defaultdict
from itertools import permutations

import pytest

from fairfang import Deck, Dice, Game, Hidden, PerSeat, Pile, Private, Table, copy
from fairfang_kernels.model.table import blank
from fairfang_kernels.play.secrets.dealing import FACE_UP, OWNERS, CardPool, Dealing
from fairfang_kernels.play.secrets.forgetting import settler
from fairfang_kernels.play.secrets.redealing import card_places, redealer

CARDS, SEATS = (0, 0, 1, 2, 3), range(3)


class State(Table):
    deck: Hidden[Deck[5]]
    hand: PerSeat[Private[Pile[5]]]
    box: Hidden[Pile[5]]


GAME = Game(title="Tiny", players=[3], state=State, turn=lambda rules, state, dice: None)
REDEAL, SETTLE = redealer(GAME), settler(GAME)
DEALING = Dealing(
    pools=[CardPool()],
    pool_of=[0 if place.secret else FACE_UP for place in card_places(GAME) for _ in range(OWNERS)],
)


def seeded(seed):
    dice = Dice()
    dice.start(seed, 0, 0)
    return dice


# Each step takes a state, two seats and a secret place in the first one's hand. It gives what it
# shows, by seat. Every seat also sees its own hand, the discards and the size of each pile.
def deal(state, a, b, at):
    state.deck.deal(state.hand[a], min(len(state.deck.pile), 1), None)


def draw(state, a, b, at):
    if state.deck.pile:
        state.hand[a].append(state.deck.draw(None))


def show(state, a, b, at):
    state.hand[a].show(b)
    return {b: sorted(state.hand[a])}


def peek(state, a, b, at):
    state.deck.show(b)
    return {b: list(state.deck.pile)}


def swap(state, a, b, at):
    state.hand[a].swap(state.hand[b])


def play(state, a, b, at):
    state.deck.discard(state.hand[a].take(at))


def stash(state, a, b, at):
    state.box.add(state.hand[a].pop(at))


def give(state, a, b, at):
    state.hand[b].add(state.hand[a].take(at))


def bury(state, a, b, at):
    state.deck.pile.put_under(state.hand[a].take(at))


def exchange(state, a, b, at):
    if state.deck.pile:
        state.hand[a][at], state.deck.pile[0] = state.deck.pile[0], state.hand[a][at]


def pick_up(state, a, b, at):
    state.deck.discards.move_to(state.hand[a])


def fold(state, a, b, at):
    state.hand[a].move_to(state.deck.pile)


def sort(state, a, b, at):
    state.hand[a].sort()


def assign(state, a, b, at):
    first = copy(state.hand[a])
    state.hand[a] = state.hand[b]
    state.hand[b] = first


def next_turn(state, a, b, at):
    SETTLE(state)


FROM_A_HAND = play, stash, give, bury, exchange
STEPS = *FROM_A_HAND, deal, draw, show, show, show, peek, swap, swap, pick_up, fold, sort, assign


def piles(state):
    return [state.deck.pile, *state.hand, state.box]


def dealt(order):
    state = blank(GAME.state, len(SEATS))
    state.deck.pile.extend(order)
    for seat, cards in enumerate([2, 1, 0]):
        state.deck.deal(state.hand[seat], cards, None)
    SETTLE(state)
    return state


def after(world, step, a, b):
    """Each world that a step may lead to, with all that each seat has seen in it."""
    before, seen = world
    for at in range(len(before.hand[a])) if step in FROM_A_HAND else [0]:
        state = copy(before)
        shown = (step(state, a, b, at) if step else None) or {}
        public = list(state.deck.discards), list(map(len, piles(state)))
        yield (
            state,
            [f"{seen[s]} {public} {state.hand[s]} {shown.get(s)} {at * (s == a)}" for s in SEATS],
        )


def worlds_after(script):
    worlds = [(dealt(order), [""] * len(SEATS)) for order in sorted(set(permutations(CARDS)))]
    for step in (None, 0, 0), *script:
        worlds = [later for world in worlds for later in after(world, *step)]
    return worlds


def imagined(state, seat, seed=0):
    guess = copy(state)
    REDEAL(None, guess, seat, seeded(seed), DEALING)
    return guess


def cards_of(state):
    return repr([state.deck.pile, *map(sorted, state.hand), state.box])


def guesses_by_sight(worlds, seat):
    """What the seat imagines with the same dice, in each set of worlds that look alike to it."""
    guesses = defaultdict(set)
    for state, seen in worlds:
        guesses[seen[seat]].add(bytes(imagined(state, seat)))
    return list(guesses.values())


def try_script(rng):
    script = [(show, 0, rng.choice([1, 2]))]
    for _ in range(4):
        script.append((rng.choice([*STEPS, next_turn, next_turn]), *rng.sample(SEATS, 2)))
    worlds, seat = worlds_after(script), rng.choice(SEATS)
    guesses = guesses_by_sight(worlds, seat)
    assert all(len(own) == 1 for own in guesses), (script, seat)
    for state, _ in rng.sample(worlds, min(len(worlds), 2)):
        deals = (cards_of(imagined(state, seat, seed)) for seed in range(2000))
        assert cards_of(state) in deals, (script, seat)
    return len(worlds) > len(guesses)


def test_imagined_deals_include_the_true_one_and_tell_no_like_worlds_apart():
    rng = random.Random(26)
    assert sum(try_script(rng) for _ in range(80)) >= 40  # of them had like worlds at all


def test_the_oracle_notices_a_seat_that_never_forgets(monkeypatch):
    script = [(show, 0, 2), (stash, 0, 1)]
    monkeypatch.setattr(type(dealt(CARDS).hand[0]), "_forget", lambda pile, seats: None)
    assert any(len(own) > 1 for own in guesses_by_sight(worlds_after(script), 2))


@pytest.mark.parametrize(
    ("script", "holder", "known"),
    [
        ([], 0, []),
        ([(show, 0, 2)], 0, [2, 3]),
        ([(show, 0, 2), (sort, 0, 1), (next_turn, 0, 1), (draw, 0, 1)], 0, [2, 3]),
        ([(show, 0, 2), (play, 0, 1), (draw, 0, 1), (next_turn, 0, 1)], 0, [2]),
        ([(show, 0, 2), (swap, 0, 1)], 1, [2, 3]),
        ([(swap, 0, 2), (swap, 2, 1)], 1, [2, 3]),
        ([(swap, 0, 2), (next_turn, 0, 1), (assign, 2, 1)], 1, [2, 3]),
        ([(peek, 0, 2), (deal, 1, 0)], 1, [0]),
        ([(play, 0, 1), (pick_up, 1, 0)], 1, [3]),
        ([(show, 0, 2), (stash, 0, 1)], 0, []),
    ],
)
def test_a_seat_remembers_what_it_was_shown_and_what_it_gave_away(script, holder, known):
    state = dealt(CARDS)  # the hands are [3, 2], [1] and []
    for step, *seats in script:
        step(state, *seats, 0)
    hands = [set(imagined(state, 2, seed).hand[holder]) for seed in range(40)]
    assert sorted(set.intersection(*hands)) == known

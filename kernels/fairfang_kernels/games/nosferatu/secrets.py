"""Dealing again all that one seat cannot know."""

from fairfang_kernels import Dice, Record

from .library import cards_of, held, is_quiet
from .rules import deal_roles
from .state import CARDS, COMPONENT, MAX_COPIES, NOTHING, RENFIELD, RUMOR, CardBag, Rules, State

UNLIMITED = 1000 * MAX_COPIES


class UnseenCards(Record):
    """The cards that one seat cannot see, while they are dealt again."""

    outside: CardBag  # those that are to be anywhere but in the library
    free: CardBag
    spare: CardBag


def redeal(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    """Deal again what this seat cannot know: the vampire, the others' cards and the library."""
    if seat != RENFIELD and seat != state.vampire:
        deal_roles(state, guess_vampire(rules, state, seat, dice))
    unseen = UnseenCards()
    sort_unseen(state, seat, unseen)
    deal_face_down(state, seat, unseen, dice)
    deal_hands(state, seat, unseen, dice)
    state.library.clear()
    for card in range(len(CARDS)):
        state.library.add(card, unseen.free.count(card))
    state.library.shuffle(dice)
    for other in range(state.players):
        if other != seat:
            forget(state, other)


def guess_vampire(rules: Rules, state: State, hunter: int, dice: Dice) -> int:
    """Draw a vampire by the table's suspicion, which rules out only what a reveal has."""
    stabber = state.holder if state.step == "stake" and not rules.vampire_may_stake else hunter
    guess, total = hunter, 0.0
    for seat in range(1, state.players):
        if seat != hunter and seat != stabber and state.suspicion[seat]:
            total += state.suspicion[seat]
            guess = seat if dice.chance(state.suspicion[seat] / total) else guess
    return guess


def sort_unseen(state: State, seat: int, unseen: UnseenCards) -> None:
    """Part the unseen cards into those that may be in the library, and those that cannot.

    The library holds only what was shuffled into it, less what this seat has drawn.
    """
    memory = state.memory[seat]
    for card in range(len(CARDS)):
        copies = state.library.count(card) + state.face_down.count(card)
        copies -= memory.face_down.count(card) + held(state, seat, card)
        for other in range(state.players):
            copies += held(state, other, card)
        unseen.free.add(card, min(copies, memory.could_draw[card]))
        unseen.outside.add(card, copies - unseen.free.count(card))


def deal_face_down(state: State, seat: int, unseen: UnseenCards, dice: Dice) -> None:
    """Deal again the face-down discards, but for those that this seat is sure of."""
    cards = state.face_down.size()
    state.face_down = state.memory[seat].face_down
    for _ in range(cards - state.face_down.size()):
        has_quiet = unseen.outside.count(RUMOR) + unseen.outside.count(COMPONENT) > 0
        source = unseen.outside if has_quiet else unseen.free
        unseen.spare.clear()
        for card in range(len(CARDS)):
            unseen.spare.add(card, source.count(card) * is_quiet(card))
        card = unseen.spare.draw_at_random(dice)
        source.remove(card)
        state.face_down.add(card)


def deal_hands(state: State, seat: int, unseen: UnseenCards, dice: Dice) -> None:
    """Deal the other suspects' cards again.

    Those who have not drawn since the shuffle come first, as they hold only what it left out.
    """
    for has_drawn in False, True:
        cards = 0
        for other in range(1, state.players):
            if other != seat and state.has_drawn[other] == has_drawn:
                cards += cards_of(state, other)
        unseen.spare.clear()
        for card in range(len(CARDS)):
            room = max(state.memory[seat].kept_out[card] - unseen.outside.count(card), 0)
            unseen.spare.add(card, 0 if has_drawn else min(room, unseen.free.count(card)))
        while unseen.outside.size() < cards:
            if unseen.spare.size():
                card = unseen.spare.draw_at_random(dice)
                unseen.free.remove(card)
            else:
                card = unseen.free.draw_at_random(dice)
            unseen.outside.add(card)
        for other in range(1, state.players):
            if other != seat and state.has_drawn[other] == has_drawn:
                deal_hand(state, other, unseen, dice)


def deal_hand(state: State, seat: int, unseen: UnseenCards, dice: Dice) -> None:
    """Replace one seat's hand and its card in the pile, from the cards outside the library."""
    cards = state.hand[seat].size()
    state.hand[seat].clear()
    for _ in range(cards):
        state.hand[seat].add(unseen.outside.draw_at_random(dice))
    if state.gift[seat] != NOTHING:
        state.gift[seat] = unseen.outside.draw_at_random(dice)


def forget(state: State, seat: int) -> None:
    """Wipe another seat's memory, which would tell of the cards that it really drew."""
    memory = state.memory[seat]
    memory.face_down.clear()
    for card in range(len(CARDS)):
        memory.could_draw[card] = memory.kept_out[card] = UNLIMITED

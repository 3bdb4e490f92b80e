"""Drawing and discarding, and what each seat learns of the library as it goes."""

from fairfang_kernels import Dice, out_of_line

from .state import BITE, CARDS, COMPONENT, NIGHT, NOTHING, RUMOR, Rules, State


def stock_library(rules: Rules, state: State, dice: Dice) -> None:
    """Shuffle every card but the clock's nights into the library."""
    state.discards.add(RUMOR, rules.rumors)
    state.discards.add(COMPONENT, rules.components)
    state.discards.add(BITE, rules.bites)
    state.discards.add(NIGHT, rules.nights - rules.clock_nights)
    shuffle(state, dice)


def draw(rules: Rules, state: State, seat: int, cards: int, dice: Dice) -> None:
    """Draw so many cards into a seat's hand. An empty library is refilled from the discards."""
    for _ in range(cards):
        if not len(state.library):
            shuffle(state, dice)
            state.ran_out = True
            if rules.empty_library == "ends_round":
                read_darkness(rules, state)
        card = state.library.draw()
        state.hand[seat].add(card)
        state.memory[seat].could_draw[card] -= 1
        state.has_drawn[seat] = True


def read_darkness(rules: Rules, state: State) -> None:
    """Read the darkness card as the library runs out: with no bite, a reveal is due."""
    state.must_reveal |= rules.darkness_reveals and not state.darkness_master
    state.darkness_master = False


def discard(state: State, seat: int, card: int) -> None:
    """Move a card from a seat's hand to the discards, face up."""
    state.hand[seat].remove(card)
    state.discards.add(card)
    state.last_discard = card


def is_quiet(card: int) -> bool:
    """Whether a card is a rumor or a component, which an announced pile does not tell apart."""
    return card <= COMPONENT


def held(state: State, seat: int, card: int) -> int:
    """How many of this card a seat has, in its hand or face down in the action pile."""
    return state.hand[seat].count(card) + (state.gift[seat] == card)


def cards_of(state: State, seat: int) -> int:
    """How many cards a seat has, in its hand or face down in the action pile."""
    return state.hand[seat].size() + (state.gift[seat] != NOTHING)


@out_of_line
def shuffle(state: State, dice: Dice) -> None:
    """Shuffle the discards into the library, and note what each seat knows to be in it."""
    for card in range(len(CARDS)):
        out_of_sight = state.face_down.count(card)
        for seat in range(state.players):
            out_of_sight += held(state, seat, card)
        for seat in range(state.players):
            memory = state.memory[seat]
            sure, unsure = memory.face_down.count(card), state.face_down.size()
            unsure -= memory.face_down.size()
            memory.could_draw[card] = state.discards.count(card) + sure + unsure * is_quiet(card)
            memory.kept_out[card] = out_of_sight - sure - held(state, seat, card)
        state.library.add(card, state.discards.count(card) + state.face_down.count(card))
    for seat in range(state.players):
        state.memory[seat].face_down.clear()
        state.has_drawn[seat] = False
    state.discards.clear()
    state.face_down.clear()
    state.library.shuffle(dice)

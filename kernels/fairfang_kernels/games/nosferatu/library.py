"""Drawing and discarding, and what each seat learns of the library as it goes."""

from fairfang_kernels import Dice, out_of_line

from .state import BITE, CARDS, COMPONENT, NIGHT, NOTHING, RUMOR, Rules, State


def stock(rules: Rules, state: State, dice: Dice) -> None:
    state.discards.add(RUMOR, rules.rumors)
    state.discards.add(COMPONENT, rules.components)
    state.discards.add(BITE, rules.bites)
    state.discards.add(NIGHT, rules.nights - rules.clock_nights)
    shuffle(state, dice)


def draw(rules: Rules, state: State, seat: int, cards: int, dice: Dice) -> None:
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
    state.must_reveal |= rules.darkness_reveals and not state.darkness_master
    state.darkness_master = False


def discard(state: State, seat: int, card: int) -> None:
    state.hand[seat].remove(card)
    state.discards.add(card)
    state.last_discard = card


def is_quiet(card: int) -> bool:
    """An announced pile does not tell these two apart."""
    return card <= COMPONENT


def held(state: State, seat: int, card: int) -> int:
    """In its hand, or face down in the action pile."""
    return state.hand[seat].count(card) + (state.gift[seat] == card)


def cards_of(state: State, seat: int) -> int:
    return state.hand[seat].size() + (state.gift[seat] != NOTHING)


@out_of_line
def shuffle(state: State, dice: Dice) -> None:
    """The discards become the library."""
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

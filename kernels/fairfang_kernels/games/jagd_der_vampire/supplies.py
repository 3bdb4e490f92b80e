"""Bottles and spells, on their way between the players, the reserve, the display and the deck."""

from .state import DISPLAY, SPELL_PRICE, STOP, Rules, State, Step


def gain_bottles(rules: Rules, state: State, seat: int, bottles: int) -> None:
    gained = min(bottles, rules.max_bottles - state.bottles[seat], state.reserve)
    state.bottles[seat] += gained
    state.reserve -= gained


def pay_bottles(state: State, seat: int, bottles: int) -> int:
    """As far as they are held. It gives the number paid."""
    paid = min(bottles, state.bottles[seat])
    state.bottles[seat] -= paid
    state.reserve += paid
    return paid


def draw_spell(state: State) -> int:
    state.unseen_spells = max(state.unseen_spells - 1, 0)
    return state.deck.draw()


def refill(state: State) -> None:
    while len(state.display) < DISPLAY and len(state.deck):
        state.display.add(draw_spell(state))


def give_up(state: State, seat: int, spell: int) -> None:
    state.hand[seat].remove(spell)
    state.deck.put_under(spell)
    refill(state)


def offer_picks(rules: Rules, state: State, seat: int, picks: int, then: Step) -> None:
    state.seat, state.turn.left, state.turn.then = seat, picks, then
    go_on_picking(rules, state)


def pick(rules: Rules, state: State, slot: int) -> None:
    if slot == STOP:
        state.turn.left = 0
    else:
        state.hand[state.seat].add(state.display.take(slot))
        state.turn.left -= 1
        state.turn.points -= SPELL_PRICE * (state.turn.then == "fill up")
    if not rules.refill_after_all_picks:
        refill(state)
    go_on_picking(rules, state)


def go_on_picking(rules: Rules, state: State) -> None:
    has_room = state.hand[state.seat].size() < rules.max_spells
    if state.turn.left and has_room and len(state.display):
        state.step = "pick"
    else:
        refill(state)
        state.seat, state.step = state.turn.mover, state.turn.then

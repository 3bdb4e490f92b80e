"""Bottles and spells, on their way between the players, the reserve, the display and the deck."""

from .state import DISPLAY, SPELL_PRICE, STOP, Rules, State, Step


def gain_bottles(rules: Rules, state: State, seat: int, bottles: int) -> None:
    """Give a seat so many bottles, as far as its limit and the reserve allow."""
    gained = min(bottles, rules.max_bottles - state.bottles[seat], state.reserve)
    state.bottles[seat] += gained
    state.reserve -= gained


def pay_bottles(state: State, seat: int, bottles: int) -> int:
    """Take so many bottles from a seat, or all that it has. Return the number paid."""
    paid = min(bottles, state.bottles[seat])
    state.bottles[seat] -= paid
    state.reserve += paid
    return paid


def draw_spell(state: State) -> int:
    """Take the deck's top spell, and return it."""
    state.unseen_spells = max(state.unseen_spells - 1, 0)
    return state.deck.draw()


def refill(state: State) -> None:
    """Fill the display from the deck, as far as that has cards."""
    while len(state.display) < DISPLAY and len(state.deck):
        state.display.add(draw_spell(state))


def give_up(state: State, seat: int, spell: int) -> None:
    """Put a spell from a seat's hand under the deck."""
    state.hand[seat].remove(spell)
    state.deck.put_under(spell)
    refill(state)


def offer_picks(rules: Rules, state: State, seat: int, picks: int, then: Step) -> None:
    """Let a seat pick up to so many spells from the display; the step `then` follows."""
    state.seat, state.turn.left, state.turn.then = seat, picks, then
    go_on_picking(rules, state)


def pick(rules: Rules, state: State, slot: int) -> None:
    """Take the spell in a slot of the display, or STOP picking."""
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
    """Ask for another pick if one is left and fits; or refill the display, and carry on."""
    has_room = state.hand[state.seat].size() < rules.max_spells
    if state.turn.left and has_room and len(state.display):
        state.step = "pick"
    else:
        refill(state)
        state.seat, state.step = state.turn.mover, state.turn.then

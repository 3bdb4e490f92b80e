"""Gaining, losing and paying; and the effects that cards and spaces are written in."""

from fairfang_kernels import Dice

from .names import BONUS, DRAW, GAIN, LOSE, MOD, POWER, STEAL
from .printed import Effects, Rules
from .state import EMPTY, State, Vampire

PLENTY = 1000  # the most of anything that one move buys or bids


def gain(state: State, seat: int, good: int, amount: int) -> None:
    stock = state.vampire[seat].stock
    stock[good] += amount
    state.power[seat] = stock[POWER]


def lose(state: State, seat: int, good: int, amount: int) -> int:
    """As far as it is held. It gives what was lost."""
    lost = min(amount, state.vampire[seat].stock[good])
    gain(state, seat, good, -lost)
    return lost


def affords(vampire: Vampire, cost: Effects) -> int:
    """How many times."""
    times = PLENTY
    for part in cost:
        times = min(times, vampire.stock[part.what] // part.amount)
    return times


def pay(vampire: Vampire, cost: Effects, times: int) -> None:
    for part in cost:
        vampire.stock[part.what] -= part.amount * times


def resolve(state: State, seat: int, effects: Effects, dice: Dice) -> None:
    """Those that act at once. What is stolen goes to the seat whose turn it is."""
    for effect in effects:
        if effect.verb == GAIN:
            gain(state, seat, effect.what, effect.amount)
        elif effect.verb in (LOSE, STEAL):
            lost = lose(state, seat, effect.what, effect.amount)
            gain(state, state.mover, effect.what, lost * (effect.verb == STEAL))
        elif effect.verb == DRAW:
            for _ in range(effect.amount):
                draw_horror(state, seat, dice)


def draw_horror(state: State, seat: int, dice: Dice) -> None:
    deck = state.horror_deck
    if not len(deck):
        state.horror_discards.move_to(deck)
        for vampire in state.vampire:
            vampire.buried.move_to(deck)
    if len(deck):
        state.vampire[seat].hand.add(deck.draw_at_random(dice))
        state.is_crowded = True


def ability(rules: Rules, state: State, seat: int, place: int) -> Effects:
    """A seat's lasting effects are its pupils', and after those any Dracula card's."""
    pupils = state.vampire[seat].pupils
    return (
        rules.pupils[pupils[place]] if place < len(pupils) else rules.dracula_cards[state.dracula]
    )


def abilities(state: State, seat: int) -> int:
    return len(state.vampire[seat].pupils) + (state.dracula != EMPTY)


def trigger(rules: Rules, state: State, seat: int, event: int) -> None:
    for place in range(abilities(state, seat)):
        for effect in ability(rules, state, seat, place):
            if effect.verb == BONUS and effect.when == event:
                gain(state, seat, effect.what, effect.amount)


def modifier(rules: Rules, state: State, seat: int, stat: int) -> int:
    total = 0
    for place in range(abilities(state, seat)):
        for effect in ability(rules, state, seat, place):
            total += effect.amount * (effect.verb == MOD and effect.what == stat)
    return total


def has(effects: Effects, verb: int) -> bool:
    found = False
    for effect in effects:
        found |= effect.verb == verb
    return found


def wealth(rules: Rules, vampire: Vampire) -> int:
    """In hundredths of a power, at the chambers' rates."""
    total = 0
    for good, rate in enumerate(rules.rates):
        total += vampire.stock[good] * rate.par
    return total

"""Gaining, losing and paying; and the effects that cards and spaces are written in."""

from fairfang_kernels import Dice

from .names import BONUS, DRAW, GAIN, LOSE, MOD, POWER, STEAL
from .printed import Effects, Rules
from .state import EMPTY, State, Vampire

PLENTY = 1000  # the most of anything that one move buys or bids


def gain(state: State, seat: int, good: int, amount: int) -> None:
    """Add an amount, which may be negative, to a seat's stock of a good."""
    stock = state.vampire[seat].stock
    stock[good] += amount
    state.power[seat] = stock[POWER]


def lose(state: State, seat: int, good: int, amount: int) -> int:
    """Take so much of a good from a seat, or all that it has. Return what was lost."""
    lost = min(amount, state.vampire[seat].stock[good])
    gain(state, seat, good, -lost)
    return lost


def affords(vampire: Vampire, cost: Effects) -> int:
    """How many times a player could pay a cost, up to PLENTY."""
    times = PLENTY
    for part in cost:
        times = min(times, vampire.stock[part.what] // part.amount)
    return times


def pay(vampire: Vampire, cost: Effects, times: int) -> None:
    """Take a cost from a player's stock, so many times."""
    for part in cost:
        vampire.stock[part.what] -= part.amount * times


def resolve(state: State, seat: int, effects: Effects, dice: Dice) -> None:
    """Apply to a seat the effects that act at once. What is stolen goes to the mover."""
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
    """Draw a horror card into a seat's hand. An empty deck takes back all the discards."""
    deck = state.horror_deck
    if not len(deck):
        state.horror_discards.move_to(deck)
        for vampire in state.vampire:
            vampire.buried.move_to(deck)
    if len(deck):
        state.vampire[seat].hand.add(deck.draw_at_random(dice))
        state.is_crowded = True


def ability(rules: Rules, state: State, seat: int, place: int) -> Effects:
    """One of a seat's lasting effects: its pupils' come first, and then any Dracula card's."""
    pupils = state.vampire[seat].pupils
    return (
        rules.pupils[pupils[place]] if place < len(pupils) else rules.dracula_cards[state.dracula]
    )


def abilities(state: State, seat: int) -> int:
    """How many cards give a seat a lasting effect."""
    return len(state.vampire[seat].pupils) + (state.dracula != EMPTY)


def trigger(rules: Rules, state: State, seat: int, event: int) -> None:
    """Give a seat each BONUS that it has for this event."""
    for place in range(abilities(state, seat)):
        for effect in ability(rules, state, seat, place):
            if effect.verb == BONUS and effect.when == event:
                gain(state, seat, effect.what, effect.amount)


def modifier(rules: Rules, state: State, seat: int, stat: int) -> int:
    """The sum of a seat's MOD effects on one stat."""
    total = 0
    for place in range(abilities(state, seat)):
        for effect in ability(rules, state, seat, place):
            total += effect.amount * (effect.verb == MOD and effect.what == stat)
    return total


def has(effects: Effects, verb: int) -> bool:
    """Whether any of these effects has this verb."""
    found = False
    for effect in effects:
        found |= effect.verb == verb
    return found


def wealth(rules: Rules, vampire: Vampire) -> int:
    """A player's goods in hundredths of a power, at the chambers' rates."""
    total = 0
    for good, rate in enumerate(rules.rates):
        total += vampire.stock[good] * rate.par
    return total

"""What the bots make of spells, fate cards and the way to the yard."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from fairfang_kernels import Dice

from ..cards import (
    BRIDGE,
    DUEL_1,
    DUEL_2,
    DUEL_3,
    ELIXIR_1,
    ELIXIR_2,
    ELIXIR_3,
    FLIGHT,
    GAIN_BOTTLES,
    GAIN_SPELLS,
    GLOVE,
    LOSE_BOTTLES,
    SPAN,
    SPEED,
    SPELLS,
)
from ..state import (
    DUNGEON,
    MOST_PAID,
    NOBODY,
    Rules,
    State,
    candidates,
    closed_towers,
    fare,
    rival_on,
)

# Best first, after a first bridge
WISHES = ELIXIR_3, SPEED, ELIXIR_2, GLOVE, BRIDGE, DUEL_3, ELIXIR_1, DUEL_2, DUEL_1
RANKS = tuple(WISHES.index(spell) + 1 for spell in range(len(SPELLS)))
BOTTLE, SPELL, WINGS = 0.5, 1.0, 5.0  # what a fate card is worth, in steps
NEVER = 1000  # as the price of entering the yard
BY_BOTTLE = 4  # in that price, where each card counts 1


class Style(NamedTuple):
    """A strategy's parameters, gathered to be passed from function to function."""

    toll_reserve: int
    bottle_cost: float
    duel_bias: float
    recall: float
    fly_gain: int
    most_candidates: int
    gambles: bool
    heeds_peeks: bool


def spell_rank(spell: int, other_bridges: int) -> int:
    """How much a bot wants a spell, with 0 the most. A first bridge comes before all."""
    return 0 if spell == BRIDGE and not other_bridges else RANKS[spell]


def bridge_cards(state: State) -> int:
    """How many bridge cards the seat holds."""
    return state.hand[state.seat].count(BRIDGE)


def has_way_in(rules: Rules, state: State) -> bool:
    """Whether the seat holds a bridge card, or a bridge into the yard is laid."""
    return bridge_cards(state) > 0 or state.bridged >> rules.routes.roads != 0


def distance(rules: Rules, state: State, space: int) -> int:
    """The steps from a space to the yard, as a bot reckons them.

    Every gap into the yard counts if the seat holds a bridge, or if none of them has one.
    """
    if bridge_cards(state) or not state.bridged >> rules.routes.roads:
        return rules.routes.to_any_door(state.bridged, space)
    return rules.routes.to_yard(state.bridged, space)


def duel_bonus(rules: Rules, state: State, style: Style, space: int) -> float:
    """What a bot makes, in steps, of the duel that landing on this space would start."""
    return style.duel_bias * (rival_on(rules, state, state.seat, space) != NOBODY)


def likely_towers(rules: Rules, state: State, style: Style) -> int:
    """The set of towers in which a bot expects the tomato."""
    if style.heeds_peeks:
        return candidates(rules, state, state.seat)
    return closed_towers(rules, state)


def wants_in(rules: Rules, state: State, style: Style) -> bool:
    """Whether a bot has the bottles, and knows enough of the towers, to enter the yard."""
    bottles = state.bottles[state.seat]
    if state.place[state.seat] == DUNGEON or bottles < style.toll_reserve:
        return False
    return (
        bottles == rules.max_bottles
        or likely_towers(rules, state, style).bit_count() <= style.most_candidates
    )


def entry_price(rules: Rules, state: State, style: Style, bridged: int, may_speed: bool) -> int:
    """The price of a move into the yard, or NEVER if it would not leave the toll reserve.

    It is BY_BOTTLE for each bottle spent, and 1 more if it takes a speed.
    """
    steps = rules.routes.to_yard(bridged, state.place[state.seat])
    spare = min(state.bottles[state.seat] - style.toll_reserve, MOST_PAID)
    on_foot, sped = fare(steps, state.turn.speeds), fare(steps, 1)
    if may_speed and sped < on_foot and sped <= spare:
        return BY_BOTTLE * sped + 1
    return BY_BOTTLE * on_foot if on_foot <= spare else NEVER


def knows_next(style: Style, dice: Dice) -> bool:
    """Draw by lot whether a bot remembers the order of a fate stack."""
    return style.recall > 0 and dice.chance(style.recall)


def fate_value(rules: Rules, state: State, colour: int, bottles: int, recalls: bool) -> float:
    """What a colour's next fate card is worth in steps, to a seat with so many bottles."""
    stack, spells = state.fate[colour], state.hand[state.seat].size()
    if not recalls:
        return rules.mean_fate[colour][bottles * (rules.max_spells + 1) + spells]
    cards, total = max(state.unseen_fate[colour], 1), 0.0
    for place in range(len(stack) - cards, len(stack)):
        total += fate_worth(stack[place], bottles, spells, rules.max_bottles, rules.max_spells)
    return total / cards


def fate_worth(card: int, bottles: int, spells: int, max_bottles: int, max_spells: int) -> float:
    """What one fate card is worth in steps, to a seat with so many bottles and spells."""
    kind, amount = card // SPAN, card % SPAN
    if kind == FLIGHT:
        return WINGS
    if kind == GAIN_BOTTLES:
        return BOTTLE * min(amount, max_bottles - bottles)
    if kind == LOSE_BOTTLES:
        return -BOTTLE * min(amount, bottles)
    return SPELL * (
        min(amount, max_spells - spells) if kind == GAIN_SPELLS else -min(amount, spells)
    )


@lru_cache(maxsize=64)
def mean_fate(cards: tuple[int, ...], max_bottles: int, max_spells: int) -> list[float]:
    """The mean worth of a fate stack's cards, by the bottles and then the spells held."""
    return [
        fmean(fate_worth(card, bottles, spells, max_bottles, max_spells) for card in cards)
        for bottles in range(max_bottles + 1)
        for spells in range(max_spells + 1)
    ]

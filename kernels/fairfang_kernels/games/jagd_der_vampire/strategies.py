"""Ways to play Jagd der Vampire. All follow one routine, and differ in its values."""

from typing import Annotated

from pydantic import Field

from fairfang_kernels import Array, Dice, Moves, Record, cheapest, out_of_line, preset

from .board import MAX_COLOURS
from .bots.spells import choose_spell, needs_supplies, price_laying, price_lifting
from .bots.valuation import (
    NEVER,
    Style,
    bridge_cards,
    distance,
    duel_bonus,
    entry_price,
    fate_value,
    has_way_in,
    knows_next,
    likely_towers,
    spell_rank,
    wants_in,
)
from .cards import BRIDGE, GLOVE, SPELLS
from .legal_moves import spaces_like
from .rules import steps_to
from .settings import MAX_TOWERS
from .state import (
    DUNGEON,
    FLY,
    MOST_DISCARDS,
    MOST_PAID,
    NO,
    PAY_FEE,
    PEEK,
    RESUPPLY,
    ROLL_DOUBLE,
    SPELL_PRICE,
    STOP,
    WALK,
    YES,
    Rules,
    State,
    fare,
)

GAMBLING_BOTTLES = 3
InSteps = Annotated[float, Field(ge=-1000, le=1000)]
Amount = Annotated[int, Field(ge=0, le=1000)]


class Prospects(Record):
    """Scratch space: what a bot expects from landing on each colour, less the fare."""

    fate: Annotated[Array[Annotated[Array[float], MOST_PAID + 1]], MAX_COLOURS]  # by the fare


def runner(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    toll_reserve: Amount = 6,
    bottle_cost: InSteps = 0.5,
    duel_bias: InSteps = -1.0,
    recall: Annotated[float, Field(ge=0, le=1)] = 0.0,
    fly_gain: Amount = 2,
    most_candidates: Amount = MAX_TOWERS,
    gambles: bool = False,
    heeds_peeks: bool = True,
) -> int:
    """Makes for the yard, and enters as soon as it has toll_reserve bottles for the toll."""
    reserve = min(toll_reserve, rules.max_bottles)
    style = Style(
        reserve, bottle_cost, duel_bias, recall, fly_gain, most_candidates, gambles, heeds_peeks
    )
    return follow_routine(rules, state, style, moves, dice)


hoarder = preset(
    runner,
    "hoarder",
    "Saves its bottles, and never risks the toll.",
    toll_reserve=7,
    bottle_cost=1.25,
)
card_counter = preset(
    runner,
    "card_counter",
    "Remembers the fate stacks, and peeks until three towers are left.",
    toll_reserve=5,
    recall=1.0,
    fly_gain=8,
    most_candidates=3,
)
brawler = preset(
    runner,
    "brawler",
    "Seeks duels, and rolls for a double in the dungeon.",
    toll_reserve=5,
    duel_bias=3.0,
    gambles=True,
)


@out_of_line
def follow_routine(rules: Rules, state: State, style: Style, moves: Moves, dice: Dice) -> int:
    """The move of any of the four strategies, whose parameters are in `style`."""
    step = state.step
    if step == "cast":
        return choose_spell(rules, state, style, moves, dice)
    if step == "act":
        return choose_action(rules, state, style, moves)
    if step == "pick":
        return cheapest(moves, dice, price_slot, state) if wants_spell(rules, state) else STOP
    if step == "walk":
        return choose_walk(rules, state, style, moves, dice)
    if step == "tempt fate":
        colour, bottles = rules.colour_of[state.place[state.seat]], state.bottles[state.seat]
        return YES if fate_value(rules, state, colour, bottles, knows_next(style, dice)) > 0 else NO
    if step == "discard" and not is_digging(rules, state):
        return STOP
    if step == "flight":
        return choose_flight(rules, state, style, dice)
    return cheapest(moves, dice, price, rules, state, style)


def price(rules: Rules, state: State, style: Style, move: int) -> float:
    """A bot's price for a move, at the steps that have no function of their own."""
    step = state.step
    if step == "lift bridge":
        return price_lifting(rules, state, style, move)
    if step == "lay bridge":
        return price_laying(rules, state, style, 0, move)
    if step == "fly":
        is_worthless = not is_worth_flying(rules, state, style, move)
        return price_flight(rules, state, style, move) + NEVER * is_worthless
    if step == "peek" or step == "open":
        return -(likely_towers(rules, state, style) >> move & 1)
    if step == "rob whom":
        return best_loot(state, move)
    if step == "rob what":
        return spell_rank(move, bridge_cards(state))
    if move == STOP:
        return NEVER
    if step == "attack" or step == "defend":
        return -move
    return -spell_rank(move, bridge_cards(state) - (move == BRIDGE))  # the one to lose


def best_loot(state: State, seat: int) -> int:
    """The `spell_rank` of the best spell that could be stolen from this seat."""
    best = NEVER
    for spell in range(len(SPELLS)):
        if spell != GLOVE and state.hand[seat].count(spell):
            best = min(best, spell_rank(spell, bridge_cards(state)))
    return best


def price_slot(state: State, slot: int) -> int:
    """A bot's price for picking a slot of the display: the rank of its spell."""
    return NEVER if slot == STOP else spell_rank(state.display[slot], bridge_cards(state))


def wants_spell(rules: Rules, state: State) -> bool:
    """Whether a bot takes a spell: always, if it is free.

    In a resupply bottles come first, unless the bot has no way into the yard.
    """
    spare = state.turn.points - (rules.max_bottles - state.bottles[state.seat])
    return state.turn.then != "fill up" or spare >= SPELL_PRICE or not has_way_in(rules, state)


def is_digging(rules: Rules, state: State) -> bool:
    """Whether a bot is discarding from a hand that was full, in search of a bridge card."""
    before = state.hand[state.seat].size() + MOST_DISCARDS - state.turn.discards
    return before >= rules.max_spells and not bridge_cards(state)


def enters(rules: Rules, state: State, style: Style) -> bool:
    """Whether a bot wants to enter the yard, and can do so with this turn's move."""
    return (
        wants_in(rules, state, style)
        and entry_price(rules, state, style, state.bridged, False) < NEVER
    )


def choose_action(rules: Rules, state: State, style: Style, moves: Moves) -> int:
    """A bot's action: leave the dungeon, move, or resupply."""
    here, bottles = state.place[state.seat], state.bottles[state.seat]
    if here == DUNGEON:
        if (bottles > style.toll_reserve or bottles == rules.max_bottles) and moves.has(PAY_FEE):
            return PAY_FEE
        gambles = style.gambles and bottles >= GAMBLING_BOTTLES and moves.has(ROLL_DOUBLE)
        return ROLL_DOUBLE if gambles else RESUPPLY
    if enters(rules, state, style):
        return WALK
    steps = distance(rules, state, here)
    return RESUPPLY if needs_supplies(rules, state, style, steps) else WALK


def choose_walk(rules: Rules, state: State, style: Style, moves: Moves, dice: Dice) -> int:
    """Where a bot moves: into the yard if it enters, or else to the best-priced space."""
    if enters(rules, state, style):
        return rules.routes.spaces
    prospects, bottles = Prospects(), state.bottles[state.seat]
    for colour in range(len(rules.fate_cards)):
        recalls = knows_next(style, dice)
        for paid in range(min(bottles, MOST_PAID) + 1):
            value = fate_value(rules, state, colour, bottles - paid, recalls)
            prospects.fate[colour][paid] = value - style.bottle_cost * paid
    return cheapest(moves, dice, price_walk, rules, state, style, prospects)


def price_walk(rules: Rules, state: State, style: Style, prospects: Prospects, goal: int) -> float:
    """A bot's price for moving to a space: the steps then left, less what it gains there."""
    if goal == rules.routes.spaces:
        return float(NEVER * NEVER)
    paid = fare(steps_to(rules, state, goal), state.turn.speeds)
    gain = prospects.fate[rules.colour_of[goal]][paid] + duel_bonus(rules, state, style, goal)
    return distance(rules, state, goal) - gain


def price_flight(rules: Rules, state: State, style: Style, space: int) -> float:
    """A bot's price for flying to a space: the steps then left, less its liking for any duel."""
    return distance(rules, state, space) - duel_bonus(rules, state, style, space)


def is_worth_flying(rules: Rules, state: State, style: Style, space: int) -> bool:
    """Whether a flight to this space saves enough steps to be better than a peek."""
    cut = distance(rules, state, state.place[state.seat]) - distance(rules, state, space)
    is_sure = likely_towers(rules, state, style).bit_count() == 1
    return cut >= (min(style.fly_gain, 1) if is_sure else style.fly_gain)


def choose_flight(rules: Rules, state: State, style: Style, dice: Dice) -> int:
    """FLY if the best space of this colour is worth flying to, or else PEEK."""
    best, least, tied = state.place[state.seat], float(NEVER * NEVER), 0
    for space in spaces_like(rules, state):
        own = price_flight(rules, state, style, space)
        if space != state.place[state.seat] and own <= least:
            least, tied = own, tied + 1 if own == least else 1
            best = space if tied == 1 or dice.below(tied) == 0 else best
    return FLY if is_worth_flying(rules, state, style, best) else PEEK

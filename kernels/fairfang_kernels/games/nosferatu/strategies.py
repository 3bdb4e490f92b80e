"""Ways to play each role. None of them talks: they share only the table's suspicion."""

from typing import Annotated

from pydantic import Field

from fairfang_kernels import Dice, Moves, PerSeat, cheapest, copy, out_of_line, preset, random

from .state import (
    BITE,
    COMPONENT,
    DISTORTION,
    MIRROR,
    NIGHT,
    PASS,
    RUMOR,
    STAKE,
    TRANSFUSION,
    CardBag,
    Rules,
    State,
)
from .suspicion import confidence

Proportion = Annotated[float, Field(ge=0, le=1)]
Preference = tuple[int, ...]

HUNTER_GIVES, HUNTER_DROPS = (COMPONENT, RUMOR, NIGHT, BITE), (BITE, NIGHT, RUMOR, COMPONENT)
VAMPIRE_GIVES, VAMPIRE_DROPS = (BITE, NIGHT, RUMOR, COMPONENT), (RUMOR, NIGHT, COMPONENT, BITE)
UNCOVERED_GIVES = NIGHT, RUMOR, COMPONENT, BITE
WORRYING_BITES = 3  # from here on, hunters heal first
EXPOSED = 0.6  # a suspicion at which Renfield keeps the stake from the hunters
LEAST, MOST = 1, -1  # suspect
ROUNDING, COARSE = 2.0**-40, 2.0**13  # weights that differ by rounding alone count as equal


def pile_reader(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    stake_threshold: Proportion = 0.7,
    panic_threshold: Proportion = 0.4,
) -> int:
    """Judges by the bites in each pile. It stakes once it is stake_threshold sure, or
    panic_threshold sure when one more bite would lose."""
    return hunters_move(
        rules, state, moves, dice, state.suspicion, stake_threshold, panic_threshold, LEAST
    )


def hasty(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    stake_threshold: Proportion = 0.45,
    panic_threshold: Proportion = 0.0,
) -> int:
    """Stakes on less, and passes the stake to the top suspect, who must then open a pile."""
    return hunters_move(
        rules, state, moves, dice, state.suspicion, stake_threshold, panic_threshold, MOST
    )


def discard_reader(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    stake_threshold: Proportion = 0.7,
    panic_threshold: Proportion = 0.4,
) -> int:
    """A pile_reader that also suspects those who seldom discard a bite."""
    weights = state.discard_suspicion
    return hunters_move(rules, state, moves, dice, weights, stake_threshold, panic_threshold, LEAST)


@out_of_line
def hunters_move(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    weights: PerSeat[float],
    stake_threshold: float,
    panic_threshold: float,
    passes_to: int,
) -> int:
    """The move of any hunter strategy. `weights` are its suspicion of each seat.

    It passes the stake to the LEAST or the MOST suspect, as `passes_to` says.
    """
    hand = state.hand[state.seat]
    if state.step == "discard":
        return discard_beside(hand, HUNTER_GIVES, HUNTER_DROPS)
    if state.step == "give":
        return first_held(hand, HUNTER_GIVES)
    if state.step == "lose":
        return first_held(hand, HUNTER_DROPS)
    if state.step == "ritual":
        if sum(state.bitten) >= WORRYING_BITES:
            return first_offered(moves, (TRANSFUSION, MIRROR, DISTORTION))
        return first_offered(moves, (MIRROR, TRANSFUSION, DISTORTION))
    if state.step == "dawn":
        needed = stake_threshold
        if is_one_bite_short(rules, state):
            needed = min(needed, panic_threshold)
        return STAKE if confidence(weights, state.seat) + ROUNDING >= needed else PASS
    if state.step == "heal":
        return cheapest(moves, dice, price_healing, state, weights)
    return cheapest(
        moves, dice, price_suspect, weights, passes_to if state.step == "pass" else MOST
    )


@out_of_line
def careful(
    rules: Rules,
    state: State,
    moves: Moves,
    dice: Dice,
    bluff_rate: Proportion = 0.3,
    cover: Annotated[int, Field(ge=0, le=7)] = 1,
) -> int:
    """Plays bluff_rate of its turns as a hunter would, and bites only into a pile of cover cards
    or more. It drops both habits once it is revealed, or can win."""
    if state.step in ("discard", "give"):
        return vampires_card(rules, state, dice, bluff_rate, cover)
    if state.step == "lose":
        return first_held(state.hand[state.seat], VAMPIRE_DROPS)
    if state.step == "ritual":
        return first_offered(moves, (DISTORTION, TRANSFUSION, MIRROR))
    if state.step == "dawn":  # a choice only with vampire_may_stake
        return STAKE
    if state.step == "heal":
        return cheapest(moves, dice, price_healing, state, state.suspicion)
    return cheapest(moves, dice, price_suspect, state.suspicion, LEAST)


greedy = preset(careful, "greedy", "Bites whenever it can.", bluff_rate=0.0, cover=0)
lurker = preset(careful, "lurker", "Hides, and hopes for a wrong stake.", bluff_rate=0.7, cover=2)


def vampires_card(rules: Rules, state: State, dice: Dice, bluff_rate: float, cover: int) -> int:
    """The card that the vampire discards or gives: for its own ends, or as a bluff."""
    now, hand = state.hand[state.seat], copy(state.hand[state.seat])
    if state.step == "give":
        hand.add(state.last_discard)
    can_win = hand.count(BITE) > 0 and is_one_bite_short(rules, state)
    is_urgent = state.revealed[state.seat] or can_win
    gives = VAMPIRE_GIVES if is_urgent or state.given >= cover else UNCOVERED_GIVES
    has_spare_bite = hand.count(BITE) - (first_held(hand, gives) == BITE) >= 2
    own = BITE if has_spare_bite else discard_beside(hand, gives, VAMPIRE_DROPS)
    feigned = discard_beside(hand, HUNTER_GIVES, HUNTER_DROPS)
    bluffs = not is_urgent and dice.chance(bluff_rate)
    if state.step == "discard":
        return feigned if bluffs else own
    if own != feigned and not is_urgent:  # the discard has shown which way this turn goes
        bluffs = state.last_discard == feigned
    return first_held(now, HUNTER_GIVES if bluffs else gives)


def schemer(rules: Rules, state: State, moves: Moves, dice: Dice) -> int:
    """Bites the most bitten hunter and mirrors the least suspect. He gives the stake to a vampire
    who is under suspicion, or else seats the vampire third in the round."""
    if state.step == "bite":
        return cheapest(moves, dice, price_biting, state)
    if state.step == "mirror":
        return cheapest(moves, dice, price_mirroring, state, 1.0)
    is_exposed = state.suspicion[state.vampire] + ROUNDING >= EXPOSED
    if (is_exposed or rules.vampire_may_stake) and moves.has(state.vampire):
        return state.vampire
    return cheapest(moves, dice, places_from_third, state)


def poker_face(rules: Rules, state: State, moves: Moves, dice: Dice) -> int:
    """Bites and passes the stake at random, so gives nothing away. He mirrors any hunter."""
    if state.step == "mirror":
        return cheapest(moves, dice, price_mirroring, state, 0.0)
    return random(rules, state, moves, dice)


def is_one_bite_short(rules: Rules, state: State) -> bool:
    """Whether one more bite would win the game for the vampire."""
    return state.bite_count + 1 >= rules.bites_to_win


def first_held(hand: CardBag, order: Preference) -> int:
    """The first card in this order that the hand holds."""
    for card in order:
        if hand.count(card):
            return card
    raise ValueError("the hand is empty")


def discard_beside(hand: CardBag, gives: Preference, drops: Preference) -> int:
    """The card to discard, once the gift is set aside; though the discard is asked for first."""
    rest = copy(hand)
    rest.remove(first_held(hand, gives))
    return first_held(rest, drops)


def first_offered(moves: Moves, order: Preference) -> int:
    """The first move in this order that is on offer."""
    for move in order:
        if moves.has(move):
            return move
    raise ValueError("none of these is on offer")


def price_suspect(weights: PerSeat[float], way: int, seat: int) -> float:
    """A price for picking a seat, lowest for the LEAST or the MOST suspect, as `way` says."""
    large = weights[seat] * COARSE
    return way * (large - (large - weights[seat]))  # which drops its last 13 bits


def price_healing(state: State, weights: PerSeat[float], seat: int) -> float:
    """A price for healing a seat: lowest for the most bitten, and then the least suspect."""
    return price_suspect(weights, LEAST, seat) - 2 * state.bitten[seat]


def price_biting(state: State, seat: int) -> float:
    """A price for biting a seat: lowest for the most bitten hunter, and then the most suspect."""
    if seat == state.vampire:
        return 1.0
    return price_suspect(state.suspicion, MOST, seat) - 2 * state.bitten[seat]


def price_mirroring(state: State, heed: float, seat: int) -> float:
    """A price for revealing a seat: highest for the vampire; with `heed`, next for suspects."""
    return 2.0 if seat == state.vampire else heed * price_suspect(state.suspicion, LEAST, seat)


def places_from_third(state: State, leader: int) -> int:
    """How far the vampire would be from third in a round that this seat opens."""
    if leader == state.vampire:
        return state.players
    return abs((state.vampire - leader) % (state.players - 1) - 2)

"""How likely each suspect is to be the vampire, from what the whole table has seen."""

from typing import Annotated

from fairfang_kernels import Array, PerSeat, Record

from .state import BITE, NOTHING, Rules, State

FAINT = 1e-100  # no run of piles rules a seat out; only a reveal does


class BiteOdds(Record):
    """Scratch space for the chance of each number of bites in a pile."""

    of_bites: Annotated[Array[float], 8]  # by their number


def suspect_everybody(state: State) -> None:
    """Start with every suspect as likely as any other to be the vampire."""
    for seat in range(1, state.players):
        state.suspicion[seat] = state.discard_suspicion[seat] = 1 / (state.players - 1)


def weigh_pile(rules: Rules, state: State, bites: int) -> None:
    """Update the suspicion by a pile's bites. Who played into it is public, but not what."""
    if_absent = chance_of_bites(rules, state, bites, NOTHING) if bites else 1.0
    for seat in range(1, state.players):
        if state.gift[seat] != NOTHING:
            if bites:
                odds = chance_of_bites(rules, state, bites, seat) / if_absent
            else:  # the commonest case, in which the other seats cancel out
                odds = (1 - rules.assumed_bite_rate) / (1 - forced_rate(rules, state, seat))
            state.suspicion[seat] *= odds
            state.discard_suspicion[seat] *= odds
    rescale(state.suspicion)
    rescale(state.discard_suspicion)


def forced_rate(rules: Rules, state: State, hunter: int) -> float:
    """How often the table expects this hunter to have to give a bite."""
    return rules.forced_bite_rate[min(state.bitten[hunter], len(rules.forced_bite_rate) - 1)]


def chance_of_bites(rules: Rules, state: State, bites: int, vampire: int) -> float:
    """The chance of just so many bites in the pile, if the seat `vampire` is the vampire."""
    odds = BiteOdds().of_bites
    odds[0] = 1.0
    for seat in range(1, state.players):
        if state.gift[seat] != NOTHING:
            rate = rules.assumed_bite_rate if seat == vampire else forced_rate(rules, state, seat)
            for count in range(bites, 0, -1):
                odds[count] = odds[count] * (1 - rate) + odds[count - 1] * rate
            odds[0] *= 1 - rate
    return odds[bites]


def weigh_discard(rules: Rules, state: State, seat: int, card: int) -> None:
    """Update `discard_suspicion` by a seat's discard. The pile that follows rescales it."""
    factor = rules.bite_discard_factor if card == BITE else rules.other_discard_factor
    state.discard_suspicion[seat] *= factor


def weigh_reveal(state: State, shown: int) -> None:
    """Clear a seat that is shown to be a hunter; or all others, if it is the vampire."""
    for seat in range(1, state.players):
        if (seat == shown) != (shown == state.vampire):
            state.suspicion[seat] = state.discard_suspicion[seat] = 0.0
    rescale(state.suspicion)
    rescale(state.discard_suspicion)


def rescale(weights: PerSeat[float]) -> None:
    """Make the weights add up to 1, with none falling to 0 that was not."""
    total = 0.0
    for weight in weights:  # `sum` rounds otherwise from Python 3.12 on, which would change ties
        total += weight
    factor = 1 / total
    for seat in range(len(weights)):
        weights[seat] = max(weights[seat] * factor, FAINT) if weights[seat] else 0.0


def confidence(weights: PerSeat[float], holder: int) -> float:
    """The chance that the top suspect is the vampire, to a holder who knows that it is not."""
    top = total = 0.0
    for seat in range(1, len(weights)):
        if seat != holder:
            top, total = max(top, weights[seat]), total + weights[seat]
    return top / total if total else 0.0

"""What holds after every step of Nosferatu."""

from .library import held
from .state import BITE, CARDS, NIGHT, RENFIELD, Rules, State


def cards_are_conserved(rules: Rules, state: State) -> bool:
    """Every card is in a hand, a pile or the clock, or lies on a seat as a bite."""
    counts = [
        state.library.count(card)
        + state.discards.count(card)
        + state.face_down.count(card)
        + sum(held(state, seat, card) for seat in range(state.players))
        for card in range(len(CARDS))
    ]
    counts[BITE] += state.unplaced + sum(state.bitten)
    counts[NIGHT] += state.clock
    return counts == [rules.rumors, rules.components, rules.bites, rules.nights]


def each_bite_costs_a_card(rules: Rules, state: State) -> bool:
    """A suspect's cards and bites add up to the hand size, but in the middle of its turn."""
    in_turn = {"discard": 2, "give": 1, "lose": 1}.get(state.step, 0)
    extras = [
        state.hand[seat].size() + state.bitten[seat] - rules.hand_size
        for seat in range(1, state.players)
    ]
    is_between_turns = state.step == "give" and not any(extras)
    expected = [in_turn if seat == state.seat else 0 for seat in range(1, state.players)]
    return not state.hand[RENFIELD].size() and (is_between_turns or extras == expected)


def bites_are_within_limits(rules: Rules, state: State) -> bool:
    """No seat has too many bites, and the game ends on the bite that wins it."""
    is_decided = state.bite_count == rules.bites_to_win
    return (
        max(state.bitten) <= rules.max_bites_each
        and sum(state.bitten) <= state.bite_count <= rules.bites_to_win
        and is_decided == (state.ending == "bitten")
    )


def suspicion_fits_the_reveals(rules: Rules, state: State) -> bool:
    """Only seats that could be the vampire are suspected. A redeal must keep to the reveals too."""
    is_shown = state.vampire_revealed
    return state.revealed[state.vampire] == is_shown and all(
        (state.suspicion[seat] > 0) == (state.revealed[seat] and seat == state.vampire)
        if is_shown
        else (state.suspicion[seat] > 0) != state.revealed[seat]
        for seat in range(1, state.players)
    )

"""What holds after every step of Nosferatu."""

from .library import held
from .state import BITE, CARDS, NIGHT, RENFIELD, Rules, State


def cards_are_conserved(rules: Rules, state: State) -> bool:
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
    in_turn = {"discard": 2, "give": 1, "lose": 1}.get(state.step, 0)
    extras = [
        state.hand[seat].size() + state.bitten[seat] - rules.hand_size
        for seat in range(1, state.players)
    ]
    is_between_turns = state.step == "give" and not any(extras)
    return not state.hand[RENFIELD].size() and (
        is_between_turns or extras == [in_turn * (s == state.seat) for s in range(1, state.players)]
    )


def bites_are_within_limits(rules: Rules, state: State) -> bool:
    is_decided = state.bite_count == rules.bites_to_win
    return (
        max(state.bitten) <= rules.max_bites_each
        and sum(state.bitten) <= state.bite_count <= rules.bites_to_win
        and is_decided == (state.ending == "bitten")
    )


def suspicion_fits_the_reveals(rules: Rules, state: State) -> bool:
    """And so, after a redeal, does the vampire's seat."""
    is_shown = state.vampire_revealed
    return state.revealed[state.vampire] == is_shown and all(
        (state.suspicion[seat] > 0) == (state.revealed[seat] and seat == state.vampire)
        if is_shown
        else (state.suspicion[seat] > 0) != state.revealed[seat]
        for seat in range(1, state.players)
    )

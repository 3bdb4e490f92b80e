"""The moves at each step."""

from fairfang_kernels import Moves

from .state import CARDS, PASS, RITUALS, STAKE, Rules, State


def legal(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the moves of the present step: cards, rituals, uses of the stake, or seats."""
    if state.step == "lose" and rules.bite_loss == "random":
        moves.add(0)
    elif state.step in ("discard", "give", "lose"):
        for card in range(len(CARDS)):
            if state.hand[state.seat].count(card):
                moves.add(card)
    elif state.step == "ritual":
        for ritual in range(len(RITUALS)):
            if not state.spent[ritual]:
                moves.add(ritual)
    elif state.step == "dawn":
        moves.add(PASS)
        if state.seat != state.vampire or rules.vampire_may_stake:
            moves.add(STAKE)
    else:
        for seat in range(1, state.players):
            if may_pick(rules, state, seat):
                moves.add(seat)


def may_pick(rules: Rules, state: State, seat: int) -> bool:
    """Whether this suspect may be bitten, healed, revealed, staked or given the stake now."""
    if state.step == "bite":
        return state.bitten[seat] < rules.max_bites_each
    if state.step == "heal":
        return state.bitten[seat] > 0
    if state.step in ("mirror", "darkness"):
        return not state.revealed[seat] and seat != state.seat
    return seat != state.holder  # to stake, or to hold the stake; at first Renfield has it

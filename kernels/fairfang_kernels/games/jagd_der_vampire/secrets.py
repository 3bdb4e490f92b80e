"""Dealing again all that one seat cannot know."""

from fairfang_kernels import Dice

from .state import Rules, State, candidates


def redeal(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    """Deal again what this seat cannot know: the tomato's tower, and the cards not yet seen."""
    possible = candidates(rules, state, seat)
    skipped = dice.below(possible.bit_count())
    for tower in range(rules.towers):
        if possible >> tower & 1:
            state.tomato = tower if skipped == 0 else state.tomato
            skipped -= 1
    state.deck.redeal(state.unseen_spells, dice)
    for colour in range(len(rules.fate_cards)):
        state.fate[colour].redeal(state.unseen_fate[colour], dice)

"""The end of the game: fear is paid for, and ties are broken."""

from fairfang_kernels import Dice

from .goods import gain, has
from .names import FEAR, POWER, TIEBREAK
from .printed import Rules
from .state import State, everyone, most_of


def score_game(rules: Rules, state: State, dice: Dice) -> None:
    """Take each seat's penalty for fear, and find the winner: by power, and then the tie-breaks."""
    fearless = most_of(state, POWER, everyone(state))
    heirs = 0
    for seat, vampire in enumerate(state.vampire):
        state.fear[seat] = vampire.stock[FEAR]
        gain(state, seat, POWER, -rules.fear_penalty * vampire.stock[FEAR])
        for pupil in vampire.pupils:
            heirs |= int(has(rules.pupils[pupil], TIEBREAK)) << seat
    leaders = most_of(state, POWER, everyone(state))
    state.fear_decided = leaders & fearless == 0
    winners = leaders & heirs or leaders
    if winners.bit_count() > 1:
        state.tribute = dice.below(len(rules.tributes))
        winners = most_of(state, rules.tributes[state.tribute].asks, winners)
    state.tie_broken = winners != leaders
    state.last_opener_won = winners >> state.last_opener & 1 == 1
    most = max(state.chased)
    for seat in range(state.players):
        state.chased_most[seat] = state.chased[seat] == most > 0
        if winners >> seat & 1:
            state.win(seat)
            state.chased_most_won[seat] = True

"""Dr. Frank's Laboratory, which pays for discards."""

from fairfang_kernels import Dice, Moves

from .discards import KINDS, PREY_CARD, USED, discard, held
from .goods import resolve
from .printed import Rules
from .state import PASS, State


def can_sell(kind: int, by_minion: bool, sold: int) -> bool:
    """Whether a kind of card may be sold. A minion sells one used card and one prey at most."""
    return not by_minion or (kind in (USED, PREY_CARD) and not sold >> kind & 1)


def offer_sales(state: State, moves: Moves) -> None:
    """Offer PASS, and each card that the Laboratory would take."""
    moves.add(PASS)
    for kind in range(KINDS):
        if can_sell(kind, state.turn.by_minion, state.turn.taken):
            for card in held(state.vampire[state.mover], kind):
                moves.add(1 + KINDS * card + kind)


def sell(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Discard the chosen card for its reward, or PASS to end the visit."""
    if move == PASS:
        state.step = "acted"
        return
    card, kind = divmod(move - 1, KINDS)
    discard(state, state.mover, kind, card)
    resolve(state, state.mover, rules.laboratory[kind], dice)
    if kind == PREY_CARD:
        resolve(state, state.mover, rules.prey[card].lower, dice)
    state.turn.taken |= 1 << kind

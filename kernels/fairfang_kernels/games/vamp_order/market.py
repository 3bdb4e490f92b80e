"""The Black Market: one token at a time, each moving its price."""

from fairfang_kernels import Moves

from .names import COIN, TRADED
from .printed import Rules
from .state import PASS, State

MOST_TRADES = 200  # in a visit, since buying and selling can break even for ever


def price(rules: Rules, state: State, good: int) -> int:
    """What one of a good costs now, in coins."""
    return rules.market[good][state.cubes[good]]


def sale_price(price: int) -> int:
    """What a good sells for, when this is its price."""
    return max(price - 1, 1)


def offer_trades(rules: Rules, state: State, moves: Moves) -> None:
    """Offer PASS, and each good that the player can buy or sell."""
    stock = state.vampire[state.mover].stock
    moves.add(PASS)
    for good in range(TRADED if state.turn.count < MOST_TRADES else 0):
        if stock[COIN] >= price(rules, state, good):
            moves.add(1 + 2 * good)
        if stock[good]:
            moves.add(2 + 2 * good)


def trade(rules: Rules, state: State, move: int) -> None:
    """Buy or sell one of a good, which moves its price; or PASS to end the visit."""
    if move == PASS:
        state.step = "acted"
        return
    stock = state.vampire[state.mover].stock
    good, sells = divmod(move - 1, 2)
    cost, way = price(rules, state, good), -1 if sells else 1
    stock[COIN] += sale_price(cost) if sells else -cost
    stock[good] += way
    state.cubes[good] = max(0, min(state.cubes[good] + way, len(rules.market[good]) - 1))
    state.trades[state.mover][move - 1] += 1
    state.turn.count += 1

"""The agents at tic-tac-toe and Pig, where perfect play can be worked out."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import fairfang
from helpers import EXAMPLES, TOY_GAMES, at_least, near

pytestmark = pytest.mark.usefixtures("no_quick_check")

TIC_TAC_TOE, PIG = str(EXAMPLES / "tic_tac_toe.py"), str(EXAMPLES / "pig.py")

PERFECT = """
from functools import cache

from fairfang import cheapest
from tic_tac_toe import LINES, MARKS


@cache
def outlook(mine, theirs):
    if any(all(theirs >> square & 1 for square in line) for line in LINES):
        return -1
    free = [square for square in range(9) if not (mine | theirs) >> square & 1]
    return max((-outlook(theirs, mine | 1 << square) for square in free), default=0)


OUTLOOKS = [0 if n >> 9 & n else outlook(n >> 9, n % 512) for n in range(512 * 512)]


def perfect(rules, state, moves, dice):
    return cheapest(moves, dice, rivals_outlook, state)


def rivals_outlook(state, move):
    position = 1 << move
    for square, mark in enumerate(state.grid):
        if mark:
            position |= 1 << square + 9 * (mark != MARKS[state.seat])
    return OUTLOOKS[position]
"""


def duels(game, *strategies, **scenario):
    (contest,) = fairfang.tournament({"game": game, **scenario}, strategies, players=2).contests
    return {(each.strategy, each.against): each for each in contest.duels}


def test_search_almost_never_loses_tic_tac_toe(here):
    (here / "perfect.py").write_text(PERFECT)
    search, games = "search(iterations=3000)", 1000
    found = duels(
        TIC_TAC_TOE, search, "perfect", "random", strategy_files="perfect.py", games=games
    )
    assert found["perfect", search].win_rate.mean <= 0.002
    assert found["random", search].win_rate.mean <= 0.002
    assert found[search, "random"].win_rate.mean > at_least(0.95, 2 * games) / (2 * games)
    assert found[search, "perfect"].win_rate.mean == 0 < found["perfect", "random"].win_rate.mean


GOAL, HOLD_AT = 30, 8


@cache
def best_reply():
    """The most that any strategy can win against hold(at=HOLD_AT), over both seats."""
    ours, theirs = (np.zeros((GOAL, GOAL, GOAL + 6)) for _ in range(2))  # own, other's, pot
    own, other, pot = np.indices((GOAL, GOAL, GOAL + 6))
    banked, has_won = np.minimum(own + pot, GOAL - 1), own + pot >= GOAL

    def choices(mover, waiting):
        onward = sum(mover[own, other, np.minimum(pot + n, GOAL + 5)] for n in range(2, 7))
        return (1 - waiting[other, own, 0] + onward) / 6, 1 - waiting[other, banked, 0]

    for _ in range(300):
        roll, hold = choices(theirs, ours)
        theirs = np.where(has_won, 1, np.where(pot >= HOLD_AT, hold, roll))
        ours = np.where(has_won, 1, np.maximum(*choices(ours, theirs)))
    return (ours[0, 0, 0] + 1 - theirs[0, 0, 0]) / 2


@pytest.mark.parametrize("agent", ["search", "flat"])
def test_at_pig_a_larger_budget_helps_and_never_beats_the_best_reply(agent):
    games, rival, rates = 4000, f"hold(at={HOLD_AT})", []
    for label in (f"{agent}(iterations={budget})" for budget in (2, 16, 128)):
        rates.append(
            duels(PIG, label, rival, games=games, rules={"goal": GOAL})[label, rival].win_rate
        )
    assert all(lower.high < higher.low for lower, higher in pairwise(rates))
    assert rates[-1].low > 0.5
    assert rates[-1].mean < best_reply()


def test_rollouts_by_a_strategy_improve_on_it():
    search = "search(iterations=200, rollout=hold(at=8))"
    assert duels(PIG, search, "hold(at=8)", games=2000, rules={"goal": GOAL})[
        search, "hold(at=8)"
    ].beats


@pytest.mark.parametrize(("game", "own"), [(PIG, "hold(at=20)"), (TIC_TAC_TOE, "alert")])
def test_a_tiny_budget_leaves_the_rollouts_play_as_it_is(game, own):
    search = f"search(iterations=4, rollout={own})"
    assert duels(game, search, own, games=1000)[search, own].lead.mean == 0


def test_equal_moves_are_made_equally_often():
    search, games, hands = "search(iterations=200)", 3000, str(TOY_GAMES / "hands.py")
    found = duels(hands, search, "rock", "paper", games=games)
    for rate in *found[search, "rock"].by_seat, *found[search, "paper"].by_seat:
        assert near(rate.mean, 1 / 3, 2 / 9, games)

"""The exact shape of `tug.py`, from every way that its coins can fall."""

from functools import cache
from itertools import accumulate, groupby, product
from math import comb
from statistics import fmean

from helpers import TOY_GAMES

TUG = TOY_GAMES / "tug.py"


def tug(**scenario):
    return {"game": str(TUG), "players": 2, "games": 10, **scenario}


def chance(rope, left):
    """Seat 1's, in a game of an odd length."""
    return sum(comb(left, ups) for ups in range(left + 1) if rope + 2 * ups > left) / 2**left


@cache
def exact(pulls=11, slack=20):
    games = [_game([0, *accumulate(steps)], slack) for steps in product((1, -1), repeat=pulls)]
    return {name: fmean(game[name] for game in games) for name in games[0]}


def _game(ropes, slack):
    pulls = len(ropes) - 1
    chances = [chance(rope, pulls - turn) for turn, rope in enumerate(ropes)]
    leaders = [1 if each >= 0.575 else 2 if each <= 0.425 else None for each in chances]
    winners = chances if ropes[-1] > 0 else [1 - each for each in chances]
    stakes = [
        slack / 200 * (chance(rope + 1, pulls - turn) - chance(rope - 1, pulls - turn))
        for turn, rope in enumerate(ropes[:-1], 1)
    ]
    return {
        "lead_changes": len(list(groupby(filter(None, leaders)))) - 1,
        "comebacks": leaders[pulls // 2] not in (None, leaders[-1]),
        "settled": max(turn + 1 for turn, each in enumerate(winners) if each < 0.9) / pulls,
        "real_choices": fmean(stake >= 0.05 for stake in stakes),
    }

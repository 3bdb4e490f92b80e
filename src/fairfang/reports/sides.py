"""The answer for a game of sides."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ..result import WIN_RATE, Cell, Result
from .wording import by_case, listed, percent, share


def sentences(result: Result, cells: list[Cell]) -> Iterator[str]:
    """`cells` are the baseline's."""
    for place, side in enumerate(result.sides):
        opening = "Under the baseline rules, games" if result.ranking and not place else "Games"
        rate = partial(Cell.figure, name=f"{WIN_RATE}.{side}")
        yield f"{opening} won by {side}: {by_case(cells, rate, partial(percent, unit='%'))}."
    if len(cells) > 1 and (leaders := Counter(c.best_side for c in cells if c.best_side)):
        ahead = [f"{side} in {share(count, len(cells))}" for side, count in leaders.most_common()]
        yield f"Clearly ahead: {listed(ahead, most=8)}."

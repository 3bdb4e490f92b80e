"""Where each square of a board goes on the page. Points are complex numbers."""

import cmath
import math
from collections.abc import Collection, Container
from functools import lru_cache
from itertools import combinations, pairwise
from statistics import fmean, median

import numpy as np

from fairfang_kernels.parts.drawing import Drawing
from fairfang_kernels.primitives.records import Numbers

from ...utils import added_up

ROUNDS = 200  # of nudging squares into place
MOST_ROUNDS, MOST_PAIRS = 2000, 60_000_000  # in finding places by distances, over all its rounds
STILL = 1e-4  # of a step: a round that moves no square further is the last
THIN = 4  # times as long as it is wide, past which a track is folded into rows
ELBOW_ROOM = 0.95  # the share of the usual gap, under which two squares overlap


def lay_out(board: Drawing) -> list[complex]:
    """Each square's place, on a scale where most squares are about 1 from the nearest."""
    given = {square: complex(*place) for square, place in board.places.items()}
    if len(given) == len(board.names):
        return _to_scale([given[square] for square in range(len(board.names))], given)
    free = _folded(_upright(_to_scale(_by_distances(len(board.names), tuple(_edges(board))))))
    if len(given) < 2:
        return _parted(free, ())
    return _parted(_to_scale(_around(board, free, given), given), given)


def _to_scale(places: list[complex], fixed: Collection[int] = ()) -> list[complex]:
    """Places scaled to a usual gap of 1, or larger if squares that cannot move would overlap."""
    gap = median(min((abs(a - b) for b in places if b != a), default=1) for a in places)
    gap = min([gap, *(abs(places[a] - places[b]) / 0.75 for a, b in combinations(fixed, 2))])
    return [place / gap for place in places]


def _parted(places: list[complex], fixed: Container[int]) -> list[complex]:
    """Places after overlapping squares have pushed each other away. Fixed ones do not move."""
    places = list(places)
    for _ in range(ROUNDS // 4):
        order = sorted(range(len(places)), key=lambda s: places[s].imag)
        is_clear = True
        for rank, a in enumerate(order):
            for b in order[rank + 1 :]:
                if places[b].imag - places[a].imag > 1:
                    break
                apart = places[b] - places[a] or cmath.rect(0.01, b)
                if abs(apart) < ELBOW_ROOM and not (a in fixed and b in fixed):
                    is_clear = False
                    push = apart / abs(apart) * (1 - abs(apart)) / 2
                    if a not in fixed:
                        places[a] -= push
                    if b not in fixed:
                        places[b] += push
        if is_clear:
            break
    return places


def _folded(places: list[complex]) -> list[complex]:
    """A long, thin track folded into rows that run to and fro, from the bottom up."""
    xs = [place.real for place in places]
    start = max(place.imag for place in places)
    length = start - min(place.imag for place in places)
    pitch = max(xs) - min(xs) + 1.3  # from one row to the next
    if length < max(THIN * pitch, 14):
        return places
    across = math.ceil(math.sqrt(length * pitch))
    bends = (divmod(start - place.imag + 0.5, across) for place in places)
    return [
        complex(across - along if row % 2 else along, (x if row % 2 else -x) - row * pitch)
        for x, (row, along) in zip(xs, bends, strict=True)
    ]


def _edges(board: Drawing) -> list[tuple[int, int]]:
    """The pairs to keep close: the paths, and other links only for squares that have no path."""
    paths = [(square, other) for square, near in enumerate(board.neighbours) for other in near]
    joined = {square for pair in paths for square in pair}
    others = (pair for links in board.links.values() for pair in links.pairs)
    return paths + [(a, b) for a, b in others if a not in joined or b not in joined]


@lru_cache(maxsize=8)  # each map of a board asks again
def _by_distances(size: int, edges: tuple[tuple[int, int], ...]) -> list[complex]:
    """Places whose distances on the page are as near as may be to those along the edges.

    It lowers Kamada and Kawai's stress by majorisation, in which no round can make it worse.
    """
    from scipy.sparse.csgraph import shortest_path

    joined = np.zeros((size, size))
    joined[tuple(np.array(edges, int).reshape(-1, 2).T)] = 1
    steps = shortest_path(joined, directed=False, unweighted=True)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() / 2 + 2  # for those with no route
    closeness = np.divide(1, steps, out=np.zeros_like(steps), where=steps > 0)
    weights = closeness**2
    balance = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / size)
    places = _roughly(steps)
    for _ in range(min(MOST_PAIRS // size**2, MOST_ROUNDS)):
        pulls = closeness / np.maximum(abs(places[:, None] - places), 1e-9)
        points = np.c_[places.real, places.imag]
        moved = balance @ (pulls.sum(axis=1)[:, None] * points - pulls @ points) @ [1, 1j]
        places, is_still = moved, abs(moved - places).max() < STILL
        if is_still:
            break
    return list(map(complex, places))


def _roughly(steps: Numbers) -> Numbers:
    """A rough layout to start from. Each axis goes by the distances from two far ends."""
    left, axes = steps**2, []  # the squared distances, less what the axes so far account for
    for _ in "xy":
        one = left[0].argmax()
        other = left[one].argmax()
        axes.append((left[one] - left[other]) / math.sqrt(max(left[one, other], 1)) / 2)
        left = left - (axes[-1][:, None] - axes[-1]) ** 2
    # Squares that lie on one spot, or all in one line, would never part.
    nudges = 0.1 * np.exp(1j * np.arange(len(steps)))
    rough: Numbers = axes[0] + 1j * axes[1] + nudges
    return rough


def _upright(places: list[complex]) -> list[complex]:
    """Places turned to be longest from top to bottom, as suits a phone.

    The squares count from low down, anticlockwise.
    """
    middle = added_up(places) / len(places)
    lie = cmath.phase(added_up((place - middle) ** 2 for place in places)) / 2
    turned = [(place - middle) * cmath.rect(1, math.pi / 2 - lie) for place in places]
    turned = turned if turned[0].imag >= 0 else [-place for place in turned]
    is_clockwise = added_up((a.conjugate() * b).imag for a, b in pairwise(turned)) > 0
    return [-place.conjugate() for place in turned] if is_clockwise else turned


def _around(board: Drawing, free: list[complex], given: dict[int, complex]) -> list[complex]:
    """The free layout, fitted to the given places. What is left over fades along the paths."""
    fits = [_fitted(layout, given) for layout in (free, [place.conjugate() for place in free])]
    fit = min(
        fits, key=lambda layout: added_up(abs(layout[s] - place) ** 2 for s, place in given.items())
    )
    pulls = [given.get(square, place) - place for square, place in enumerate(fit)]
    beside: dict[int, set[int]] = {}
    for a, b in (pair for edge in _edges(board) for pair in (edge, edge[::-1])):
        beside.setdefault(a, set()).add(b)
    for _ in range(ROUNDS):
        for square in beside.keys() - given.keys():
            pulls[square] = added_up(pulls[other] for other in beside[square]) / len(beside[square])
    return [place + pull for place, pull in zip(fit, pulls, strict=True)]


def _fitted(places: list[complex], given: dict[int, complex]) -> list[complex]:
    """Places moved, turned and scaled to lie as near as they can to the given ones."""
    ours = added_up(places[s] for s in given) / len(given)
    theirs = added_up(given.values()) / len(given)
    together = added_up((p - theirs) * (places[s] - ours).conjugate() for s, p in given.items())
    factor = together / len(given) / (fmean(abs(places[s] - ours) ** 2 for s in given) or 1)
    return [(place - ours) * factor + theirs for place in places]

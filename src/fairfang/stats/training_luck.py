"""Allowing for the luck of training: `learned` is several learners, and no two play quite alike."""

import math
from collections.abc import Iterable
from statistics import NormalDist, fmean, stdev

from ..results.base import Estimate, Z
from .intervals import Bounds

UNBOUNDED = -math.inf, math.inf


def over_learners(
    found: Estimate, by_learner: Iterable[float], z: float, bounds: Bounds
) -> Estimate:
    """An interval, widened if need be to Student's, in which each learner is one observation."""
    values = list(by_learner)
    if len(values) < 2 or not z:
        return found
    from scipy.special import stdtrit

    t = -float(stdtrit(len(values) - 1, NormalDist().cdf(-z)))
    reach = t * stdev(values) / math.sqrt(len(values))
    low, high = max(found.mean - reach, bounds[0]), min(found.mean + reach, bounds[1])
    return Estimate(found.mean, min(found.low, low), max(found.high, high))


def widened(
    found: Estimate | None, each: Iterable[Estimate | None], z: float, bounds: Bounds = UNBOUNDED
) -> Estimate | None:
    """The same, from each learner's own estimate. A figure that does not apply is None."""
    return found and over_learners(found, (own.mean for own in each if own), z, bounds)


def mean_of(by_learner: Iterable[float], bounds: Bounds = UNBOUNDED) -> Estimate:
    """The average of a figure that each learner has, on dice of its own."""
    values = list(by_learner)
    mean = fmean(values)
    return over_learners(Estimate(mean, mean, mean), values, Z, bounds)

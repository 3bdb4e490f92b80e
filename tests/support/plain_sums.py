"""Sums worked out the obvious way. Arrays have a row for each seat and a column for each game."""

import numpy as np

from fairfang.stats.tally import Products, Sums


def by_game(values, counted=None):
    counted = np.ones(values.shape, bool) if counted is None else counted
    return (values * counted).sum(axis=0), counted.sum(axis=0)


def sums_of(values, counted=None):
    kept = values if counted is None else values[counted]
    if not kept.size:
        return None
    totals, counts = by_game(values, counted)
    sums = counts.sum(), totals.sum(), counts @ counts, totals @ totals, counts @ totals
    return Sums(*map(int, (np.count_nonzero(counts), *sums, kept.min(), kept.max())))


def products_of(own, baseline):
    (totals, counts), (base_totals, base_counts) = by_game(*own), by_game(*baseline)
    sums = totals @ base_totals, counts @ base_counts, totals @ base_counts, counts @ base_totals
    return Products(*map(int, sums))

"""Count the certainty that is lost where an arm's rows vary far more than chance allows."""

from dataclasses import replace

import numpy as np

from ...cells.arrow import Codes, Floats, count_distinct, sums_by
from ...limits import MAX_DATES
from ..compare import SURELY
from ..rows import Rows
from ..totals import chi_square_tail, ratio

_MOST_FIXED_SEGMENTS = 12


def scatter(rows: Rows) -> Rows:
    if not rows.summed or rows.counts is None or len(rows.sums) == len(rows.names) or rows.design.unit:
        return rows
    counts, sums, arms = rows.counts, rows.sums, rows.arms.codes
    if rows.bernoulli and (late := sums > counts).any():
        counts, sums = counts * ~late, sums * ~late
    factors = _factors(rows)
    freedom = int(
        np.count_nonzero(counts) + 1 - sum(np.count_nonzero(sums_by(each, counts)) for each in factors)
    )
    if freedom < 1:
        return rows
    means = _fitted(factors, counts, sums)
    if rows.squares is None:
        chance = np.maximum(counts * means * (1 - means), counts > 0)
    else:
        chance = counts * ratio(sums_by(arms, rows.squares), sums_by(arms, np.maximum(counts - 1, 0)))[arms]
    misses = (sums - counts * means) ** 2
    statistic = ratio(misses, chance).sum()
    if statistic < 1.5 * freedom or chi_square_tail(statistic, freedom) >= SURELY:
        return rows
    # Large rows weigh most in a mean. The last factor allows for an estimate made from few rows.
    times = max(statistic, len(sums) * misses.sum() / chance.sum()) / freedom * (1 + 2 / freedom)
    return replace(rows, worth=rows.worth / times).noting("note.scatter", times=round(float(times), 1))


def _factors(rows: Rows) -> tuple[Codes, Codes]:
    """What may move a row's mean without being scatter: its arm in its segment, and its date.

    A few segments are the whole population, and what a date or a shop does to all arms cancels.
    """
    layout, cells, strata = rows.layout, rows.arms.codes, rows.dates
    for name in dict.fromkeys([*layout.labels, *layout.segment_columns, *layout.identifiers]):
        groups = None if name in layout.columns.values() else rows.grouped_by(name, MAX_DATES)
        if not groups:
            continue
        pairs = count_distinct(groups.codes.astype(np.int32) * len(rows.names) + rows.arms.codes)
        if pairs < 1.5 * len(groups.labels):  # each belongs to one arm, as a campaign does
            continue
        if len(groups.labels) > _MOST_FIXED_SEGMENTS and name != rows.design.segment and not strata:
            strata = groups
        else:
            cells = cells.astype(np.int64) * len(groups.labels) + groups.codes
            cells = np.unique(cells, return_inverse=True)[1] if cells.max() > len(cells) else cells
    return cells, strata.codes if strata else np.zeros_like(cells)


def _fitted(factors: tuple[Codes, Codes], counts: Floats, sums: Floats) -> Floats:
    """Least squares: each factor in turn takes up what the other leaves."""
    means, sizes = np.zeros(len(sums)), [sums_by(codes, counts) for codes in factors]
    for _ in range(200):
        for codes, size in zip(factors, sizes, strict=True):
            step = ratio(sums_by(codes, sums - counts * means), size)
            means += step[codes]
        if np.abs(step).max() <= 1e-6 * np.abs(means).max():
            break
    return means

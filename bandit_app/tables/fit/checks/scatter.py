"""Count the certainty that is lost where an arm's rows vary far more than chance allows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...cells.arrow import Codes, Floats, sums_by
from ...limits import MAX_DATED_CELLS, MAX_DATES
from ..groups import Groups
from ..rows import Rows
from ..totals import SURELY, chi_square_tail, ratio

_MOST_FIXED_SEGMENTS = 12


def scatter(rows: Rows) -> Rows:
    if not rows.summed or rows.counts is None or len(rows.sums) == len(rows.names) or rows.design.unit:
        return rows
    counts, sums, arms = rows.counts, rows.sums, rows.arms.codes
    if rows.bernoulli and (late := sums > counts).any():
        counts, sums = counts * ~late, sums * ~late
    factors = _factors(rows)
    levels = sum(np.count_nonzero(sums_by(each, counts)) for each in factors)
    freedom = int(np.count_nonzero(counts) + 1 - levels)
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
    return replace(rows, worth=rows.worth / times).noting("scatter", times=round(float(times), 1))


def crossing(rows: Rows) -> Iterator[Groups]:
    """The other columns whose groups were split among the arms, where a campaign belongs to one arm."""
    layout, most = rows.layout, min(MAX_DATES, MAX_DATED_CELLS // len(rows.names))
    for name in dict.fromkeys([*layout.labels, *layout.segment_columns, *layout.identifiers]):
        groups = None if name in layout.columns.values() else rows.grouped_by(name, most)
        if groups and np.count_nonzero(rows.tally(groups)) >= 1.5 * len(groups.labels):
            yield groups


def _factors(rows: Rows) -> tuple[Codes, Codes]:
    """What may move a row's mean without being scatter: its arm in its segment, and its date.

    A few segments are the whole population, and what a date or a shop does to all arms cancels.
    """
    cells, strata = rows.arms.codes, rows.dates
    for groups in crossing(rows):
        if len(groups.labels) > _MOST_FIXED_SEGMENTS and groups.column != rows.design.segment and not strata:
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

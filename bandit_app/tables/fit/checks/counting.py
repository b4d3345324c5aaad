"""Whether rows that sum up observations count each of them once."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Hashes, Integers, count_distinct, mixed
from ...cells.words import says
from ...notices import Doubt, answer
from ...options import Shape
from ..rows import Rows
from ..totals import ratio
from .contradictions import doubt_rows

# Ordinary traffic often rises twice or three times running, so few dates must also grow this much.
_LEAST_GROWTH = {1: np.inf, 2: np.inf, 3: 1.8, 4: 1.25}


def _keys(rows: Rows, labels: Iterable[str]) -> Hashes:
    """The same hash for rows with the same arm, ``labels`` and identifiers."""
    keys = mixed(np.ones(len(rows.sums), np.uint64), rows.arms.codes)
    for name in rows.layout.identifiers:
        keys = mixed(keys, rows.table.column(name).fingerprints())
    for name in set(labels) - {rows.arms.column}:
        keys = mixed(keys, rows.table.column(name).distinct[1])
    return keys


def repeats(rows: Rows) -> Rows:
    """Rows with the same labels and counts as an earlier one."""
    if rows.counts is None or len(rows.counts) == len(rows.names):
        return rows
    keys, sums = _keys(rows, [*rows.layout.labels, *rows.layout.segment_columns]), np.nan_to_num(rows.sums)
    if not rows.summed:  # in a table of frequencies, the outcome is a label too
        keys = mixed(keys, ratio(sums, rows.counts).view(np.uint64))
    if (labelled := count_distinct(keys)) == len(keys):
        return rows
    first = np.unique(mixed(mixed(keys, rows.counts), sums.view(np.uint64)), return_index=True)[1]
    # Where the labels do not tell rows apart anyway, some rows agree by chance.
    if labelled < 0.9 * len(first) and 2 * len(first) > len(keys):
        return rows
    again = np.bincount(first, minlength=len(keys)) == 0
    return doubt_rows(rows, "repeats", again, rows.table.column(rows.arms.column), "both_count")


def running_totals(rows: Rows) -> Rows:
    chosen, layout = rows.design.running_totals, rows.layout
    if not rows.summed or not layout.has_trials or chosen is False:
        if chosen:
            raise UserError("tables.needs_counts", option="running-totals")
        return rows
    assert rows.counts is not None
    earlier, later, starts, ends = _steps(rows)
    counts, named = rows.counts, any(says(name, "cumulative") for name in layout.columns.values())
    falls = counts[later] < counts[earlier]
    if rows.bernoulli:
        falls |= rows.sums[later] < rows.sums[earlier] * (0.98 if layout.shape is Shape.RATES else 1)
    only_grows = len(falls) and falls.mean() <= 0.05  # a long series may hold a correction
    if chosen or (named and only_grows):
        if (fallen := counts[later] < 0.95 * counts[earlier]).any():
            raise UserError("tables.not_running", **rows.cell(later[fallen.argmax()]))
        return _increases(rows, earlier, later)
    answers = answer("running", {"running_totals": True}), answer("not_running", {"running_totals": False})
    if named and len(falls):
        return rows.doubting(Doubt.of("running_totals.named", *answers))
    if only_grows and (counts[later] > counts[earlier]).mean() > 0.6:
        dates = round(len(counts) / len(starts)) - (not rows.dates)  # undated rows may just be sorted by size
        if counts[ends].sum() >= _LEAST_GROWTH.get(max(dates, 1), 1.02) * counts[starts].sum():
            return rows.doubting(Doubt.of("running_totals.grow", *answers))
    return rows


def _steps(rows: Rows) -> tuple[Integers, Integers, Integers, Integers]:
    """Each row and the next of its arm and segment, then the first and the last row of each such series."""
    if rows.dates:
        series = _keys(rows, set(rows.layout.labels) - {rows.dates.column}) << np.uint64(16)
        order = np.argsort(series | rows.dates.codes.astype(np.uint16), kind="stable")
    else:
        order = np.argsort(series := rows.arms.codes.astype(np.uint64), kind="stable")
    follows = np.diff(series[order]) == 0
    return order[:-1][follows], order[1:][follows], order[np.r_[True, ~follows]], order[np.r_[~follows, True]]


def _increases(rows: Rows, earlier: Integers, later: Integers) -> Rows:
    """What each row adds to the one before it. A correction downwards applies to the earlier rows."""
    assert rows.counts is not None
    raw = rows.sums**2 / np.maximum(rows.counts, 1) + (0 if rows.squares is None else rows.squares)
    totals = np.array([rows.counts, rows.sums, raw])
    growing = totals[: 1 + rows.bernoulli]
    while (growing[:, earlier] > growing[:, later]).any():
        growing[:, earlier] = np.minimum(growing[:, earlier], growing[:, later])
    totals[:, later] -= totals[:, earlier]
    counts, sums, raw = totals
    squares = None if rows.squares is None else np.maximum(raw - ratio(sums**2, counts), 0)
    design = replace(rows.design, running_totals=True)
    return replace(rows, counts=counts, sums=sums, squares=squares, design=design).noting("note.cumulative")

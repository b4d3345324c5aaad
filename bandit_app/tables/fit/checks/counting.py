"""Whether the rows count each observation once."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Hashes, Integers, Mask, count_distinct, mixed
from ...cells.words import says
from ...limits import MAX_DATES, MOST_EXPORTS
from ...notices import answer
from ...options import Shape
from ..compare import leads
from ..rows import Rows
from ..totals import ratio
from .contradictions import doubt_rows

# Ordinary traffic often rises once, twice or three times running, so few dates must also grow this much.
_LEAST_GROWTH = {2: 1.8, 3: 1.8, 4: 1.25}
_LEAST_CHANGES = 10  # of outcome from row to row, before two equal halves of a log are beyond chance


def _keys(rows: Rows, labels: Iterable[str]) -> Hashes:
    """The same hash for rows with the same arm, identifiers and ``labels``, in any letter case."""
    keys, identifiers = mixed(np.ones(len(rows.sums), np.uint64), rows.arms.codes), rows.layout.identifiers
    for name in {*labels, *identifiers} - {rows.arms.column, rows.dates and rows.dates.column}:
        groups = None if name in identifiers else rows.grouped_by(name, MAX_DATES)
        keys = mixed(keys, groups.codes if groups else rows.table.column(name).fingerprints())
    return keys


def repeats(rows: Rows) -> Rows:
    """Rows with the same labels as another, and the same counts or a date that was exported again."""
    if rows.counts is None:
        return _second_copy(rows)
    if len(rows.counts) == len(rows.names):
        return rows
    keys, sums = _keys(rows, [*rows.layout.labels, *rows.layout.segment_columns]), np.nan_to_num(rows.sums)
    if dates := rows.dates:  # a day may be written in two ways, and more than that are its hours
        first, stamps = rows.table.column(dates.column).distinct
        keys = mixed(keys, stamps if len(first) > 2 * len(dates.labels) else dates.codes)
    if not rows.summed:  # in a table of frequencies, the outcome is a label too
        keys = mixed(keys, np.nan_to_num(rows.means).view(np.uint64))
    if (labelled := count_distinct(keys)) == len(keys):
        return rows
    first = np.unique(mixed(mixed(keys, rows.counts), sums.view(np.uint64)), return_index=True)[1]
    arm = rows.table.column(rows.arms.column)
    if dates and rows.summed and labelled < len(first) <= MOST_EXPORTS * labelled:
        fullest_first = np.lexsort([sums, rows.counts])[::-1]
        fullest = fullest_first[np.unique(keys[fullest_first], return_index=True)[1]]
        return doubt_rows(rows, "repeats.date", _all_but(fullest, len(keys)), arm, "both_count")
    # Where the labels do not tell rows apart anyway, some rows agree by chance.
    if labelled < 0.9 * len(first) and 2 * len(first) > len(keys):
        return rows
    return doubt_rows(rows, "repeats.pasted", _all_but(first, len(keys)), arm, "both_count")


def _second_copy(rows: Rows) -> Rows:
    """Single observations agree all the time, so a log is doubted only if its second half is its first."""
    half, columns = len(rows.sums) // 2, (column.texts for column in rows.table.columns)
    if rows.layout.arm_columns or not all(texts[:half].equals(texts[half:]) for texts in columns):
        return rows
    # Rows that hardly vary, or that take turns in a shorter cycle, agree without having been pasted.
    outcomes = np.nan_to_num(rows.sums[:half]).astype(float)
    written = mixed(outcomes.view(np.uint64), rows.arms.codes[:half]).tobytes()
    if np.count_nonzero(np.diff(outcomes)) < _LEAST_CHANGES or written in (2 * written)[1:-1]:
        return rows
    arm = rows.table.column(rows.arms.column)
    return doubt_rows(rows, "repeats.pasted", np.arange(2 * half) >= half, arm, "both_count")


def _all_but(kept: Integers, count: int) -> Mask:
    return np.isin(np.arange(count), kept, invert=True)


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
        return rows.doubting("running_totals.named", *answers)
    dates = round(len(counts) / len(ends)) - (not rows.dates)  # undated rows may just be sorted by size
    if rows.bernoulli and dates >= 5 and not only_grows:
        for one, other in ((rows.sums, counts), (counts, rows.sums)):
            outgrows = one[ends].sum() * other[starts].sum() > 3 * one[starts].sum() * other[ends].sum()
            if outgrows and (one[later] > one[earlier]).mean() > 0.8 and (one[later] >= one[earlier]).all():
                return rows.doubting("running_totals.one", answers[1])
    if not only_grows or (counts[later] > counts[earlier]).mean() <= 0.6 or dates < (2 if rows.dates else 3):
        return rows
    grown = counts[ends].sum() >= _LEAST_GROWTH.get(dates, 1.02) * counts[starts].sum()
    return rows.doubting("running_totals.grow", *answers) if grown or _proves(rows, earlier, later) else rows


def _proves(rows: Rows, earlier: Integers, later: Integers) -> bool:
    """Whether the rows could well be running totals, and adding them up is what makes proof of a lead."""
    once, pooled = _increases(rows, earlier, later), rows.daily.pooled()
    assert once.counts is not None
    arms, counts = rows.arms.codes[later], once.counts[later]
    likely = (once.sums[later] - counts * pooled.means[arms]) ** 2 <= 9 * counts * pooled.sds[arms] ** 2
    added, counted_once = leads(rows, once.averages)
    return bool(rows.dates and likely.all()) and added > 2.8 and counted_once < min(added - 0.3, 3.2)


def _steps(rows: Rows) -> tuple[Integers, Integers, Integers, Integers]:
    """Each row and the next of its arm and segment, then the first and the last row of each such series."""
    series = _keys(rows, rows.layout.labels) if rows.dates else rows.arms.codes
    order = np.lexsort([rows.dates.codes, series] if rows.dates else [series])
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
    return replace(rows, counts=counts, sums=sums, squares=squares, design=design).noting("cumulative")

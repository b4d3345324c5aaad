"""Checks of rows that sum up observations: do the numbers agree, and is each observation counted once?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Codes, Floats, Integers, Mask, sums_by
from ...cells.numbers import read_numbers
from ...cells.table import Column, RowNumbers
from ...cells.words import meaning, negates, says
from ...limits import MAX_DATES
from ...notices import Doubt, answer, shorten
from ...options import Shape
from ..compare import SURELY
from ..rows import Rows
from ..totals import chi_square_tail, ratio

_MOST_FIXED_SEGMENTS = 12
# Ordinary traffic often rises twice or three times running, so few dates must also grow this much.
_LEAST_GROWTH = {1: np.inf, 2: np.inf, 3: 1.8, 4: 1.25}


def _alike(*columns: Floats | Codes) -> Integers:
    """The same code for rows that agree in all the columns."""
    codes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes = np.unique(
            codes * len(codes) + np.unique(column, return_inverse=True)[1], return_inverse=True
        )[1]
    return codes


def _codes(rows: Rows, names: Sequence[str]) -> list[Codes]:
    return [rows.table.column(name).distinct[1] for name in names if name != rows.arms.column]


def _doubt_rows(rows: Rows, case: str, faulty: Mask, other: Column, keep: str = "") -> Rows:
    """With a doubt that shows the first faulty row's outcome and its cell in ``other``.

    Its answers skip all such rows or, under the label ``keep``, keep them.
    """
    numbers = rows.outcome.rows
    if not (faulty := faulty & ~rows.table.kept_rows.among(numbers)).any():
        return rows
    first, listed = int(faulty.argmax()), RowNumbers.write(numbers[faulty])
    shown = {"rows": shorten(listed, 30)}
    answers = [answer("skip", {"skip_row": listed}, **shown)] * (len(np.unique(rows.arms.codes[~faulty])) > 1)
    answers += [answer(keep, {"keep_row": listed})] * bool(keep)
    beside = {"other": shorten(other.name), "stated": shorten(other.text(first))}
    return rows.doubting(Doubt.of(case, *answers, **rows.cell(first), **shown, **beside))


def contradictions(rows: Rows) -> Rows:
    if not (rows.summed and rows.bernoulli and rows.layout.has_trials):
        return rows
    assert rows.counts is not None
    arms, excess = rows.arms.codes, rows.sums - rows.counts
    if (impossible := (excess > 0) & (sums_by(arms, excess) > 0)[arms]).any():
        rows.outcome.refuse(impossible, "tables.more_successes", trials=int(rows.counts[impossible.argmax()]))
    # Conversions may be logged a day after their visits, but not more than a good part of a day's.
    most = np.full(len(rows.names), 10.0)
    np.maximum.at(most, arms[excess <= 0], rows.sums[excess <= 0] / 2)
    far = excess > most[arms]
    table = rows.table.noting_rows(
        "tables.note.late", (excess > 0) & ~far, rows.table.column(rows.arms.column)
    )
    rows = replace(rows, table=table)
    if far.any():
        rows = _doubt_rows(rows, "contradictions.excess", far, table.column(rows.layout.columns["trials"]))
    for name in rows.layout.witnesses:
        with suppress(UserError):  # a column that is not used may hold anything
            rows = _against_witness(rows, rows.table.column(name), far)
    with suppress(UserError):
        rows = _against_total(rows)
    return rows


def _claims(rows: Rows, column: Column, counts: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The successes that the column implies, and its rounding, under each meaning that it could have."""
    values = read_numbers(rows.table, [column], shares=[column.name] * (meaning(column.header) == "rate"))[0][
        0
    ]
    known = values[~np.isnan(values)]
    step = next(
        (10.0**-places for places in range(9) if np.allclose(known, known.round(places), 0, 1e-12)), 0
    )
    if step < 1 or meaning(column.header) == "rate":
        for scale in (1, 100):
            yield values / scale * counts, step / scale * counts
    elif rows.layout.shape is Shape.RATES:
        yield values, 1 + 0.01 * values
    elif "failures" in rows.layout.columns:  # their total
        yield values - (counts - rows.sums), 0 * values
    else:  # the failures
        yield counts - values, 0 * values


def _against_witness(rows: Rows, column: Column, known: Mask) -> Rows:
    """A column that follows from the counts in half the rows must do so in the others."""
    assert rows.counts is not None
    for successes, rounding in _claims(rows, column, rows.counts):
        gap = np.abs(successes - rows.sums) - rounding
        agrees = (gap <= 1e-6) & (2 * rounding < rows.sums)
        wrong = gap > (0.1 if rounding.any() else 0.02) * np.maximum(np.minimum(successes, rows.sums), 1)
        if agrees.sum() >= wrong.sum() > 0 or (wrong.any() and negates(column.header, rows.outcome.header)):
            return _doubt_rows(rows, "contradictions.witness", wrong & ~known, column, "counts_right")
    return rows


def _against_total(rows: Rows) -> Rows:
    """A totals row that matches one of the two counts must match the other. People may count once in it."""
    footer, columns = rows.table.total_row, rows.layout.columns
    if footer is None or rows.counts is None or not {"trials", "successes"} <= columns.keys():
        return rows
    cells = [footer.column(columns["trials"]), footer.column(columns["successes"])]
    stated = np.concatenate(read_numbers(footer, cells, counts=[each.name for each in cells])[0])
    added = np.array([rows.counts.sum(), rows.sums.sum()])
    if (stated == added).any() and (wrong := np.abs(stated - added) > 2 + stated * [0.2, 0.05]).any():
        cell = cells[wrong.argmax()].cell(0)
        ignore = answer("ignore_total", {"skip_row": cell["row"]})
        return rows.doubting(Doubt.of("contradictions.total", ignore, **cell, sum=int(added[wrong][0])))
    return rows


def repeats(rows: Rows) -> Rows:
    """Rows with the same labels and counts as an earlier one."""
    if rows.counts is None or len(rows.counts) == len(rows.names):
        return rows
    layout = rows.layout
    names = dict.fromkeys([*layout.labels, *layout.identifiers, *layout.segment_columns])
    outcomes = [] if rows.summed else [ratio(np.nan_to_num(rows.sums), rows.counts)]
    keys = _alike(rows.arms.codes, *_codes(rows, list(names)), *outcomes)
    first = np.unique(_alike(keys, rows.counts, np.nan_to_num(rows.sums)), return_index=True)[1]
    again = np.ones(len(keys), dtype=bool)
    again[first] = False
    # Where the labels do not tell rows apart anyway, some rows agree by chance.
    if keys.max() + 1 < 0.9 * len(first) and 2 * again.sum() < len(again):
        return rows
    return _doubt_rows(rows, "repeats", again, rows.table.column(rows.arms.column), "both_count")


def running_totals(rows: Rows) -> Rows:
    chosen, layout = rows.design.running_totals, rows.layout
    if not rows.summed or not layout.has_trials or chosen is False:
        if chosen:
            raise UserError("tables.needs_counts", option="running-totals")
        return rows
    assert rows.counts is not None
    labels = [
        name for name in (*layout.labels, *layout.identifiers) if rows.dates and name != rows.dates.column
    ]
    series = _alike(rows.arms.codes, *_codes(rows, labels))
    order = np.lexsort((rows.dates.codes, series) if rows.dates else (series,))
    follows = series[order][1:] == series[order][:-1]
    earlier, later = order[:-1][follows], order[1:][follows]
    rises, gains = rows.counts[later] - rows.counts[earlier], rows.sums[later] - rows.sums[earlier]
    rounding = 0.02 * rows.sums[later] if layout.shape is Shape.RATES else 0
    falls = (rises < 0) | (rows.bernoulli & (gains < -rounding))
    only_grows = falls.sum() <= len(falls) / 20  # a long series may hold a correction
    named = any(says(name, "cumulative") for name in layout.columns.values())
    if chosen or (named and only_grows and len(later)):
        if (fallen := rows.counts[later] < 0.95 * rows.counts[earlier]).any():
            raise UserError("tables.not_running", **rows.cell(later[fallen.argmax()]))
        return _increases(rows, earlier, later)
    lengths, lowest, highest = np.bincount(series), *np.full((2, series.max() + 1), [[np.inf], [0]])
    np.minimum.at(lowest, series, rows.counts)
    np.maximum.at(highest, series, rows.counts)
    grown = highest.sum() / max(lowest.sum(), 1) >= _LEAST_GROWTH.get(lengths.max() - (not rows.dates), 1.02)
    if len(later) and (named or (only_grows and grown and lengths.max() > 2 and (rises > 0).mean() > 0.6)):
        answers = (
            answer("running", {"running_totals": True}),
            answer("not_running", {"running_totals": False}),
        )
        return rows.doubting(Doubt.of("running_totals.named" if named else "running_totals.grow", *answers))
    return rows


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


def scatter(rows: Rows) -> Rows:
    """Count the certainty that is lost where an arm's rows vary far more than chance allows.

    What a date does to all arms cancels, and a few segments are the whole population: neither is scatter.
    """
    if not rows.summed or rows.counts is None or len(rows.sums) == len(rows.names) or rows.design.unit:
        return rows
    cells, strata = rows.arms.codes.astype(np.int64), rows.dates
    for name in dict.fromkeys([*rows.layout.labels, *rows.layout.segment_columns, *rows.layout.identifiers]):
        groups = None if name in rows.layout.columns.values() else rows.grouped_by(name, MAX_DATES)
        if groups and _alike(groups.codes, rows.arms.codes).max() + 1 >= 1.5 * len(groups.labels):
            few = len(groups.labels) <= _MOST_FIXED_SEGMENTS or name == rows.design.segment
            cells, strata = (_alike(cells, groups.codes), strata) if few or strata else (cells, groups)
    used = (rows.counts > 0) & (rows.sums <= rows.counts if rows.bernoulli else True)
    counts, sums, arms = rows.counts[used], rows.sums[used], rows.arms.codes[used]
    factors = [_alike(cells[used]), _alike(strata.codes[used] if strata else 0 * arms)]
    freedom = len(sums) - sum(int(each.max()) + 1 for each in factors) + 1
    fitted = np.zeros(len(sums))
    for _ in range(200 if freedom > 0 else 0):  # each factor in turn takes up what the other leaves
        before = fitted
        for codes in factors:
            fitted = fitted + (sums_by(codes, sums - counts * fitted) / sums_by(codes, counts))[codes]
        if np.allclose(fitted, before, 1e-5, 0):
            break
    if rows.squares is None:
        chance = np.maximum(counts * fitted * (1 - fitted), 1)
    else:
        chance = counts * ratio(sums_by(arms, rows.squares[used]), sums_by(arms, counts - 1))[arms]
    misses = (sums - counts * fitted) ** 2
    statistic = ratio(misses, chance).sum()
    if statistic < 1.5 * freedom or chi_square_tail(statistic, freedom) >= SURELY:
        return rows
    # Large rows weigh most in a mean. The last factor allows for an estimate made from few rows.
    times = max(statistic, len(sums) * misses.sum() / chance.sum()) / freedom * (1 + 2 / freedom)
    return replace(rows, worth=rows.worth / times).noting("note.scatter", times=round(float(times), 1))

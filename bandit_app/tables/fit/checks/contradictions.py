"""Whether a table's numbers agree with each other."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Floats, Mask, sums_by
from ...cells.numbers import read_numbers
from ...cells.table import Column, RowNumbers
from ...cells.words import meaning, negates
from ...notices import answer, shorten
from ...options import Shape
from ..rows import Rows


def doubt_rows(rows: Rows, case: str, faulty: Mask, other: Column, keep: str = "") -> Rows:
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
    return rows.doubting(case, *answers, **rows.cell(first), **shown, **beside)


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
    trials = table.column(rows.layout.columns.get("trials", rows.outcome.name))
    rows = doubt_rows(replace(rows, table=table), "contradictions.excess", far, trials)
    for name in rows.layout.witnesses:
        with suppress(UserError):  # a column that is not used may hold anything
            rows = _against_witness(rows, rows.table.column(name), far)
    with suppress(UserError):
        rows = _against_total(rows)
    return rows


def _claims(rows: Rows, column: Column, counts: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The successes that the column implies, and its rounding, under each meaning that it could have."""
    is_rate = meaning(column.header) == "rate"
    (values,), _ = read_numbers(rows.table, [column], shares=[column.name] * is_rate)
    exact = (np.allclose(values, values.round(places), 0, 1e-12, equal_nan=True) for places in range(9))
    step = next((10.0**-places for places, fits in enumerate(exact) if fits), 0)
    if step < 1 or is_rate:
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
    # "Not converted" says what it is, but a lone "No" may number the rows.
    named = negates(column.header, rows.outcome.header) and meaning(column.header) != "id"
    for successes, rounding in _claims(rows, column, rows.counts):
        gap = np.abs(successes - rows.sums) - rounding
        agrees = (gap <= 1e-6) & (2 * rounding < rows.sums)
        wrong = gap > (0.1 if rounding.any() else 0.02) * np.maximum(np.minimum(successes, rows.sums), 1)
        if agrees.sum() >= wrong.sum() > 0 or (named and wrong.any()):
            return doubt_rows(rows, "contradictions.witness", wrong & ~known, column, "counts_right")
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
        return rows.doubting("contradictions.total", ignore, **cell, sum=int(added[wrong][0]))
    return rows

"""Fit arms from single rewards: a row per observation or per outcome, or a column per arm."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_app.text.i18n import UserError

from ..cells.arrow import Floats, Mask, blocks, matches
from ..cells.numbers import read_numbers
from ..cells.table import Column, Table
from ..cells.words import UNKNOWN, fold, is_total_phrase, meaning, mentions_total, words_of
from ..limits import MAX_ARMS, MAX_MAGNITUDE, MAX_NAME_LENGTH
from ..notices import Notice, listing, shorten
from ..roles.layout import Layout
from ..tidy.pivot import fill_merged, fill_outer_labels
from ..tidy.subtotals import without_totals
from .adding import add_up
from .combine import combine
from .dates import Dates, dates_of
from .names import check_arm_count, group_arms
from .result import Fit
from .trust import MAX_KURTOSIS


@dataclass(frozen=True, eq=False)
class _Log:
    """Rewards, NaN where missing, each with its arm and how often it came. ``cell`` points at one."""

    names: list[str]
    arms: NDArray[Any]
    values: NDArray[Any]
    counts: Floats | None
    dates: Dates | None
    cell: Callable[[int], dict[str, object]]

    def first(self, rows: Mask) -> dict[str, object]:
        return self.cell(int(rows.argmax()))

    def how_many(self, rows: Mask) -> int:
        return int(rows.sum() if self.counts is None else self.counts[rows].sum())


def fit_observations(table: Table, layout: Layout) -> Fit:
    arm, counts = layout.columns["arm"], None
    if "count" in layout.columns:
        table, counts = _frequencies(fill_outer_labels(table, _labels(table, layout)), layout)
    table, values = _rewards(table, layout)
    if counts is None and (totals := _total_rows(table, table.column(arm), values)).any():
        table, values = table.without("tables.note.totals", totals, table.column(arm)), values[~totals]
    table = fill_merged(table, arm)
    labels, column = table.column(arm), table.column(layout.columns["reward"])
    names, arm_of_row, notes = group_arms(labels)
    if fold(labels.header) in map(fold, names) and not meaning(labels.header):
        # The "header" is a row of data whose reward could not be read.
        cell = {"row": str(table.header_row), "column": shorten(column.name), "value": shorten(column.header)}
        raise UserError("tables.not_a_number", **cell)
    log = _Log(names, arm_of_row, values, counts, dates_of(table, layout, len(names)), column.cell)
    return _fit(log, [*table.notes, *notes], np.isnan(values))


def _labels(table: Table, layout: Layout) -> list[str]:
    return [name for name in table.names if name in (*layout.labels, layout.columns["reward"])]


def _frequencies(table: Table, layout: Layout) -> tuple[Table, Floats]:
    column, arm = table.column(layout.columns["count"]), layout.columns["arm"]
    (counts,), notes = read_numbers(table, [column], counts=[column.name])
    column.refuse((counts < 0) | (counts % 1 > 0), "tables.not_a_count")
    name = {"column": shorten(column.name)}
    table = table.noting(*notes, Notice("tables.note.count", name))
    table = table.noting_rows("tables.note.blank_is_none", np.isnan(counts), table.column(arm), **name)
    counts = np.nan_to_num(counts)
    table, stays = without_totals(
        table, arm, layout.labels, counts, 0 * counts, outcome=layout.columns["reward"]
    )
    counts, arms = counts[stays], table.column(arm).distinct()[1]
    waiting = (np.bincount(arms, counts) == 0)[arms]
    return table.noting_rows("tables.note.not_started", waiting, table.column(arm)).take(~waiting), counts[
        ~waiting
    ]


def _rewards(table: Table, layout: Layout) -> tuple[Table, NDArray[Any]]:
    column = table.column(layout.columns["reward"])
    name = {"column": shorten(column.name)}
    if layout.success is None:
        (values,), notes = read_numbers(table, [column], compact=True)
        table = table.noting(*notes)
    else:
        wanted = fold(layout.success)
        if not (won := column.each(lambda text: fold(text) == wanted)).any():
            raise UserError(
                "tables.no_such_value", **name, value=shorten(layout.success), values=listing(layout.outcomes)
            )
        values = won.astype(np.float16)
        values[matches(column.texts, UNKNOWN) & ~won] = np.nan
        table = table.noting(Notice("tables.note.success", {**name, "value": shorten(layout.success)}))
    missing = np.isnan(values)
    if missing.any() and not missing.all() and (missing | (values == 1)).all():  # only successes are marked
        values[blank := ~column.filled()] = 0
        table = table.noting_rows(
            "tables.note.blank_is_none", blank, table.column(layout.columns["arm"]), **name
        )
    return table, values


def _total_rows(table: Table, labels: Column, values: NDArray[Any]) -> Mask:
    """The rare labels of a log that say they are totals, or whose rewards add up all the others."""
    first, codes = labels.distinct()
    if not 2 < len(first) <= 3 * MAX_ARMS:
        return np.zeros(len(codes), dtype=bool)
    names = [labels.text(index) for index in first]
    totals = add_up(codes, len(names), None, values)
    counts, sums = totals.counts[0], totals.sums[0]
    plain = {tuple(words_of(name)) for name in names}
    found = np.zeros(len(names), dtype=bool)
    for index, name in enumerate(names):
        rest = tuple(word for word in words_of(name) if not mentions_total(word))
        found[index] = (
            counts[index] == 1 and mentions_total(name) and (is_total_phrase(name) or rest in plain)
        )
    left = sums[~found].sum() - sums
    adds_up = (
        np.isclose(sums, left, rtol=1e-9, atol=0) & (np.abs(sums) > counts) & (4 * counts <= counts.sum())
    )
    found |= (
        adds_up
        & (counts < len(names))
        & [count == 1 or not name or is_total_phrase(name) for name, count in zip(names, counts, strict=True)]
    )
    return np.asarray(found[codes] & ~table.kept_rows.among(labels.rows))


def fit_columns(table: Table, layout: Layout) -> Fit:
    names = list(layout.arm_columns)
    check_arm_count(names)
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise UserError(
                "tables.long_name", row=str(table.header_row), value=shorten(name), limit=MAX_NAME_LENGTH
            )
    columns = [table.column(name) for name in names]
    numbers, notes = read_numbers(table, columns, compact=True)
    if _ends_in_sums(numbers) and not table.kept_rows.among(columns[0].rows[-1:]).any():
        last = listing(column.text(-1) for column in columns)
        notes.append(Notice("tables.note.total_row", {"row": str(columns[0].rows[-1]), "value": last}))
        table, numbers = table.take(slice(-1)), [values[:-1] for values in numbers]
    height, dates = table.row_count, dates_of(table, layout, len(names))
    gaps = np.concatenate(list(map(_gaps, columns, numbers)))
    log = _Log(
        names,
        np.arange(len(names), dtype=np.int16).repeat(height),
        np.concatenate(numbers),
        None,
        dates and replace(dates, codes=np.tile(dates.codes, len(names))),
        lambda index: columns[index // height].cell(index % height),
    )
    del numbers
    return _fit(log, [*table.notes, *notes], gaps)


def _ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row is a totals row without a label."""
    if len(columns[0]) < 4 or all(values[-1] in (0, 1) for values in columns):
        return False
    sums = ((np.nansum(values[:-1], dtype=float), float(values[-1])) for values in columns)
    return all(np.isclose(*pair, rtol=1e-9, atol=0) for pair in sums)


def _gaps(column: Column, values: Floats) -> Mask:
    """The missing cells, apart from the blanks below a column that is shorter than the others."""
    filled = column.filled()[: len(values)]
    return np.isnan(values) & np.logical_or.accumulate(filled[::-1])[::-1]


def _fit(log: _Log, notes: list[Notice], missing: Mask) -> Fit:
    if missing.any():
        notes.append(Notice("tables.note.missing", {**log.first(missing), "count": log.how_many(missing)}))
    totals = add_up(log.arms, len(log.names), log.dates, log.values, log.counts, each=True)
    counts = totals.counts.sum(axis=0)
    started = counts > 0
    if not started.all():
        if started.sum() < 2:
            arm = int(started.argmin())
            raise UserError("tables.no_rewards", arm=shorten(log.names[arm]), **log.first(log.arms == arm))
        waiting = listing(name for name, runs in zip(log.names, started, strict=True) if not runs)
        notes.append(Notice("tables.note.no_rewards", {"arms": waiting}))
    strays = ~((log.values == 0) | (log.values == 1) | np.isnan(log.values))
    if strays.any() and (counts == 1).any():
        arm = int((counts == 1).argmax())
        cell = log.first((log.arms == arm) & ~np.isnan(log.values))
        raise UserError("tables.one_reward", arm=shorten(log.names[arm]), **cell)
    names = [name for name, runs in zip(log.names, started, strict=True) if runs]
    fit = combine("gaussian" if strays.any() else "bernoulli", names, totals.take(arms=started), log.dates)
    for each in fit.arms:
        if each.sd > MAX_MAGNITUDE:
            raise UserError("tables.too_spread", arm=shorten(each.name))
    warnings = list(fit.warnings)
    if strays.any():
        # A stray 2 or 11 alone can turn yes/no outcomes into Gaussian rewards.
        if (count := log.how_many(strays)) < log.how_many(log.values == 1) / 5:
            warnings.append(Notice("tables.warning.nearly_binary", {**log.first(strays), "count": count}))
        warnings += _heavy_tails(log, totals.sums.sum(axis=0) / np.maximum(counts, 1), counts)
    return replace(fit, warnings=tuple(warnings), notes=(*notes, *fit.notes))


def _heavy_tails(log: _Log, means: Floats, counts: Floats) -> list[Notice]:
    def squares(rows: slice) -> Floats:
        deviations: Floats = np.nan_to_num(log.values[rows] - means[log.arms[rows]])
        return deviations**2

    second, fourth = np.zeros((2, len(means)))
    for rows in blocks(len(log.values)):
        weighted = (square := squares(rows)) * (1 if log.counts is None else log.counts[rows])
        second += np.bincount(log.arms[rows], weighted, len(means))
        fourth += np.bincount(log.arms[rows], weighted * square, len(means))
    heavy = fourth * counts > MAX_KURTOSIS * second**2
    if not heavy.any():
        return []
    extremes = ((squares(rows) * heavy[log.arms[rows]], rows.start) for rows in blocks(len(log.values)))
    worst = max((block.max(), start + int(block.argmax())) for block, start in extremes)[1]
    names = listing(name for name, is_heavy in zip(log.names, heavy, strict=True) if is_heavy)
    return [Notice("tables.warning.heavy_tails", {**log.cell(worst), "arms": names})]

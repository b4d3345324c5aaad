"""Rows from single rewards: a row per observation or per outcome, or a column per arm."""

from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_app.text.i18n import UserError

from ..cells.arrow import Floats, Mask, blocks, matches
from ..cells.numbers import read_numbers
from ..cells.table import Table
from ..cells.words import UNKNOWN, fold, meaning
from ..limits import MAX_NAME_LENGTH
from ..notices import Notice, listing, shorten
from ..options import Design
from ..roles.layout import Layout
from ..tidy.pivot import fill_merged, fill_outer_labels
from ..tidy.subtotals import ends_in_sums, log_without_totals, without_totals
from .checks.outcome import wild_values
from .groups import Groups, check_arm_count, group_arms, group_dates
from .rows import Rows


def log_rows(table: Table, layout: Layout, design: Design) -> Rows:
    arm, reward, counts = layout.columns["arm"], layout.columns["reward"], None
    if "count" in layout.columns:
        labels = [name for name in table.names if name in (*layout.labels, reward)]
        table, counts = _frequencies(fill_outer_labels(table, labels), layout)
    table, values = _rewards(table, layout, design)
    if counts is None:
        table, values = log_without_totals(table, arm, values)
    table = fill_merged(table, arm)
    arms, notes = group_arms(names := table.column(arm))
    if fold(names.header) in map(fold, arms.labels) and not meaning(names.header):
        # The "header" is a row of data whose reward could not be read.
        value = shorten(table.column(reward).header)
        raise UserError("tables.not_a_number", row=str(table.header_row), column=shorten(reward), value=value)
    dates, sums = group_dates(table, layout, arms), values if counts is None else values * counts
    return _settled(Rows(table.noting(*notes), layout, design, arms, dates, sums, counts))


def _frequencies(table: Table, layout: Layout) -> tuple[Table, Floats]:
    column, arm = table.column(layout.columns["count"]), layout.columns["arm"]
    (counts,), notes = read_numbers(table, [column], counts=[column.name])
    column.refuse((counts < 0) | (counts % 1 > 0), "tables.not_a_count")
    name = {"column": shorten(column.name)}
    table = table.noting(*notes, Notice("tables.note.count", name))
    table = table.noting_rows("tables.note.blank_is_none", np.isnan(counts), table.column(arm), **name)
    counts, reward = np.nan_to_num(counts), layout.columns["reward"]
    table, stays = without_totals(table, [arm, *layout.labels, reward], counts, 0 * counts, outcome=reward)
    return table, counts[stays]


def _rewards(table: Table, layout: Layout, design: Design) -> tuple[Table, NDArray[Any]]:
    column = table.column(layout.columns["reward"])
    name = {"column": shorten(column.name)}
    if layout.success is None:
        (values,), notes = read_numbers(table, [column], compact=True)
    else:
        wanted, said = fold(layout.success), {**name, "value": shorten(layout.success)}
        if not (won := column.each(lambda text: fold(text) == wanted)).any():
            raise UserError("tables.no_such_value", **said, values=listing(layout.outcomes))
        values, notes = won.astype(np.float16), [Notice("tables.note.success", said)]
        values[matches(column.texts, UNKNOWN + "|" * (design.blank == "skip")) & ~won] = np.nan
    table, missing = table.noting(*notes), np.isnan(values)
    if not design.blank and missing.any() and not missing.all() and (missing | (values == 1)).all():
        values[blank := ~column.filled()] = 0  # only the successes were written down
        arms = table.column(layout.columns["arm"])
        table = table.noting_rows("tables.note.blank_is_none", blank, arms, **name)
    return table, values


def column_rows(table: Table, layout: Layout, design: Design) -> Rows:
    names = list(layout.arm_columns)
    check_arm_count(names)
    if len(longest := max(names, key=len)) > MAX_NAME_LENGTH:
        row = str(table.header_row)
        raise UserError("tables.long_name", row=row, value=shorten(longest), limit=MAX_NAME_LENGTH)
    columns = [table.column(name) for name in names]
    numbers, notes = read_numbers(table, columns, compact=True)
    if ends_in_sums(numbers) and not table.kept_rows.among(columns[0].rows[-1:]).any():
        last = listing(column.text(-1) for column in columns)
        notes.append(Notice("tables.note.total_row", {"row": str(columns[0].rows[-1]), "value": last}))
        table, numbers = table.take(slice(-1)), [values[:-1] for values in numbers]
    # The blanks below a column that is shorter than the others are no observations at all.
    filled = [table.column(name).filled() for name in names]
    reached = np.concatenate([np.logical_or.accumulate(each[::-1])[::-1] for each in filled])
    if design.blank == "zero" and (skipped := np.diff(table.columns[0].rows) > 1).any():
        raise UserError("tables.empty_rows", row=str(table.columns[0].rows[skipped.argmax()] + 1))
    arms = Groups("", tuple(names), np.arange(len(names), dtype=np.int16).repeat(table.row_count))
    dates, values = group_dates(table, layout, arms), np.concatenate(numbers)
    del numbers
    return _settled(Rows(table.noting(*notes), layout, design, arms, dates, values), reached)


def _settled(rows: Rows, observed: Mask | bool = True) -> Rows:
    """With missing and wild rewards as the user wants them, and without the arms that have no reward yet."""
    if rows.design.outliers == "skip":
        rows = rows.taking(wild_values(rows)[0], np.nan)
    missing, arms = np.isnan(rows.sums), rows.arms
    if missing.any() and (blanks := missing & observed).any():
        if rows.design.blank == "zero":
            rows, missing = rows.taking(blanks, 0).noting("zeros", **rows.cells(blanks)), missing & ~blanks
        else:
            rows = replace(rows.noting("missing", **rows.cells(blanks)), blanks=blanks)
    values = rows.means
    binary = all((np.isin(values[part], (0, 1)) | missing[part]).all() for part in blocks(len(values)))
    sizes = (rows := replace(rows, bernoulli=binary)).tally(None)[0]
    if (sizes > 0).sum() < 2:
        cell = rows.cell((arms.codes == sizes.argmin()).argmax())
        raise UserError("tables.no_rewards", arm=shorten(arms.labels[sizes.argmin()]), **cell)
    if not binary and (lone := (sizes == 1)[arms.codes] & ~missing).any():
        raise UserError(
            "tables.one_reward", arm=shorten(arms.labels[arms.codes[lone][0]]), **rows.cells(lone)
        )
    if sizes.all():
        return rows
    # The rows of such an arm are all missing, so they can stay as another arm's without counting.
    started = replace(
        arms.merged(np.maximum(np.cumsum(sizes > 0), 1)), labels=(*compress(arms.labels, sizes),)
    )
    rows = replace(rows, arms=started, blanks=missing & observed & (sizes > 0)[arms.codes])
    return rows.noting("no_rewards", arms=listing(compress(arms.labels, sizes == 0)))

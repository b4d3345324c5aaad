"""Fill in the labels that a pivot table or merged cells give only once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..cells.arrow import Mask
from ..cells.table import Column, Table
from ..cells.words import says

MOST_LABEL_TEXTS = 10_000


def fill_outer_labels(table: Table, labels: Sequence[str]) -> Table:
    """A row that starts with blanks and goes on with a new label belongs to the labels above it."""
    columns = [table.column(name) for name in labels]
    if len(columns) < 2 or columns[0].filled().all():
        return table
    codes = np.array([column.distinct[1] for column in columns])
    if codes.max() > MOST_LABEL_TEXTS:
        return table
    filled = np.array([column.filled() for column in columns])
    totals = np.any([column.each(lambda text: says(text, "totals")) for column in columns], axis=0)
    leading, blocks = np.ones(table.row_count, dtype=bool), np.zeros(table.row_count, dtype=np.int64)
    for place, column in enumerate(columns[:-1]):
        inner = slice(place + 1, None)
        has_inner = filled[inner].any(axis=0)
        heads = filled[place] & has_inner & ~totals
        # A pivot table names each group once. A flat export with a blank in it does not.
        if len(set(zip(blocks[heads].tolist(), codes[place, heads].tolist(), strict=True))) < heads.sum():
            break
        leading &= ~filled[place]
        new_inner = (np.diff(codes[inner], prepend=-1) != 0).any(axis=0)
        table = _fill(table, column, leading & has_inner & new_inner)
        blocks = np.cumsum(~leading)
    return table


def fill_merged(table: Table, name: str) -> Table:
    """Names that each stand once, at the head of their rows, as merged cells are saved."""
    column = table.column(name)
    filled = column.filled()
    if filled.all() or not filled[0]:
        return table
    heads = int((filled[:-1] & ~filled[1:]).sum())
    once = len(column.texts.filter(filled).unique()) == filled.sum()
    return _fill(table, column, ~filled) if once and heads > 1 and 2 * heads > filled.sum() else table


def _fill(table: Table, column: Column, blanks: Mask) -> Table:
    places = np.arange(len(column))
    above = np.maximum.accumulate(np.where(column.filled(), places, -1))
    blanks = blanks & (above >= 0)
    whole = replace(column, texts=column.texts.take(np.where(blanks, above, places)))
    return table.with_column(whole).noting_rows("tables.note.filled", blanks, whole, column=column.name[:60])

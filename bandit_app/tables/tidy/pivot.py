"""Fill in the labels that a pivot table or merged cells give only once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..cells.arrow import Mask
from ..cells.table import Column, Table
from ..cells.words import says


def fill_outer_labels(table: Table, labels: Sequence[str]) -> Table:
    """A row that starts with blanks and goes on with a label belongs to the labels above it."""
    columns, leading = [table.column(name) for name in labels], np.ones(table.row_count, dtype=bool)
    for place, column in enumerate(columns[:-1] if labels and not columns[0].filled().all() else ()):
        has_inner = np.any([each.filled() for each in columns[place + 1 :]], axis=0)
        heads = column.filled() & has_inner & ~column.each(lambda text: says(text, "totals"))
        # A pivot table names each group once within the one around it. A flat export with a blank does not.
        if len(np.unique([np.cumsum(~leading)[heads], column.distinct[1][heads]], axis=1).T) < heads.sum():
            break
        leading &= ~column.filled()
        table = _fill(table, column, leading & has_inner)
    return table


def fill_merged(table: Table, name: str) -> Table:
    """Names that each stand once, at the head of their rows, as merged cells are saved."""
    filled = (column := table.column(name)).filled()
    heads = int((filled[:-1] & ~filled[1:]).sum())
    merged = heads > 1 and filled[0] and 2 * heads > filled.sum() == len(column.distinct[0]) - 1
    return _fill(table, column, ~filled) if merged else table


def _fill(table: Table, column: Column, blanks: Mask) -> Table:
    places = np.arange(len(column))
    above = np.maximum.accumulate(np.where(column.filled(), places, -1))
    whole = replace(column, texts=column.texts.take(np.where(blanks := blanks & (above >= 0), above, places)))
    table = replace(table, columns=tuple(whole if each is column else each for each in table.columns))
    return table.noting_rows("tables.note.filled", blanks, whole, column=column.name[:60])

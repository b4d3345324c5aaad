"""The second stage: cells become one table with named columns.

``pivot`` and ``subtotals`` need to know the arms' column, so the fit applies them once it does.
"""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from bandit_app.text.i18n import UserError

from ..cells.table import RowNumbers, Table
from ..cells.words import fold
from ..notices import listing, note
from ..options import Format
from .frame import frame
from .reshape import is_sideways, transposed, unstacked
from .sheets import sheets_as_arms


def tidy_table(grid: Table, chosen: Format, named: Collection[str] = ()) -> Table:
    """The ``named`` columns, which the user gave roles to, stay columns: no guess reshapes them."""
    named = frozenset(map(fold, named))
    table = sheets_as_arms(grid, chosen, named) or _upright(grid, chosen, named)
    if table.separator and table.header_row is not None:
        # A cell beyond the header means that a row was split in the wrong place, as in A,1,5.
        for column in takewhile(lambda column: not column.header, reversed(table.columns)):
            column.refuse(column.filled(), "tables.extra_cell")
    table.kept_rows.require(table.rows, "tables.cannot_keep")
    if chosen.transpose is None and not table.transposed:
        table = unstacked(table, named)
    return replace(table, decimal=chosen.decimal, every_sheet=list)


def _upright(grid: Table, chosen: Format, named: Collection[str]) -> Table:
    if grid.row_count and len(grid.columns) < 2:
        raise UserError("tables.no_table")
    if chosen.sheet is None and (others := listing(name for name in grid.sheets if name != grid.sheet)):
        grid = grid.noting(note("sheet", sheet=grid.sheet, others=others))
    if is_sideways(grid, chosen.header_row, named) if chosen.transpose is None else chosen.transpose:
        grid = transposed(grid, chosen.header_row)
        chosen = replace(chosen, header_row=int(grid.rows[0]))
    table = frame(grid, chosen)
    if chosen.skip_row:
        below = grid.rows[grid.rows > (table.header_row or 0)]
        RowNumbers.read(chosen.skip_row).require(below, "tables.cannot_skip")
    return table

"""The second stage: cells become one table with named columns.

``pivot`` and ``subtotals`` need to know the arms' column, so the fit applies them once it does.
"""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from bandit_app.text.i18n import UserError

from ..cells.table import RowNumbers, Table
from ..cells.words import fold
from ..notices import Notice, listing
from ..options import Format
from ..read import Cells
from ..read.grid import RawCells
from .frame import find_header, frame
from .reshape import is_sideways, unstacked
from .sheets import sheets_as_arms


def tidy_table(cells: Cells, chosen: Format, named: Collection[str] = ()) -> Table:
    """The ``named`` columns, which the user gave roles to, stay columns: no guess reshapes them."""
    named = frozenset(map(fold, named))
    if not (table := sheets_as_arms(cells, chosen, named)):
        table = _upright(cells.grid, chosen, named)
        notes = cells.notes
        if chosen.sheet is None and len(cells.sheets) > 1:
            others = listing(name for name in cells.sheets if name != cells.sheet)
            notes = (Notice("tables.note.sheet", {"sheet": cells.sheet, "others": others}),)
        table = replace(table, sheet=cells.sheet, notes=notes + table.notes)
    if cells.separator and table.header_row is not None:
        # A cell beyond the header means that a row was split in the wrong place, as in A,1,5.
        for column in takewhile(lambda column: not column.header, reversed(table.columns)):
            column.refuse(column.filled(), "tables.extra_cell")
    table.kept_rows.require(table.columns[0].rows, "tables.cannot_keep")
    if chosen.transpose is None and not table.transposed:
        table = unstacked(table, named)
    return replace(table, separator=cells.separator, sheets=cells.sheets, decimal=chosen.decimal)


def _upright(grid: RawCells, chosen: Format, named: Collection[str]) -> Table:
    if len(grid.rows) and len(grid.columns) < 2:
        raise UserError("tables.no_table")
    transposed = is_sideways(grid, chosen.header_row, named) if chosen.transpose is None else chosen.transpose
    notes = []
    if transposed:
        header, start = find_header(grid, chosen.header_row)
        as_saved = frame(grid, Format(header_row=chosen.header_row))
        notes = [note for note in as_saved.notes if note.key == "tables.note.title_rows"]
        notes.append(Notice("tables.note.transposed"))
        grid = grid.transposed(header.index if header else start)
        chosen = replace(chosen, header_row=int(grid.rows[0]))
    table = frame(grid, chosen)
    if chosen.skip_row:
        below = grid.rows[grid.rows > (table.header_row or 0)]
        RowNumbers.read(chosen.skip_row).require(below, "tables.cannot_skip")
    return replace(table, transposed=transposed, notes=(*notes, *table.notes))

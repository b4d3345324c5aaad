"""The first stage: a file's bytes, or pasted text, become a table."""

from dataclasses import replace
from itertools import takewhile

from bandit_app.text.i18n import UserError

from .delimited import decode, read_delimited
from .frame import frame
from .limits import MAX_BYTES, MEGABYTE
from .table import DecimalMark, Notice, Table, listing
from .workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def read_table(
    source: bytes | str,
    *,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    header_row: int | None = None,
) -> Table:
    """Read CSV, TSV, xlsx or pasted text, told apart by content.

    ``header_row`` is the header's row in the spreadsheet, or 0 for none. What is None is worked out.
    """
    if len(source) > MAX_BYTES:
        raise UserError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    if isinstance(source, bytes) and source.startswith(_OLD_OR_LOCKED_EXCEL):
        raise UserError("tables.old_workbook")
    if isinstance(source, bytes) and source.startswith(_ZIP):
        return replace(_from_workbook(source, sheet, header_row), decimal=decimal)
    grid, separator = read_delimited(source if isinstance(source, str) else decode(source))
    table = frame(grid, header_row)
    if table.header_row is not None:
        # A cell beyond the header means that a row was split in the wrong place, as in A,1,5.
        for column in takewhile(lambda column: not column.header, reversed(table.columns)):
            column.refuse(column.filled(), "tables.extra_cell")
    return replace(table, separator=separator, decimal=decimal)


def _from_workbook(data: bytes, sheet: str | None, header_row: int | None) -> Table:
    grid, name, names = read_workbook(data, sheet)
    table = frame(grid, header_row)
    notes = table.notes
    if sheet is None and len(names) > 1:
        others = listing(other for other in names if other != name)
        notes = (Notice("tables.note.sheet", {"sheet": name, "others": others}), *notes)
    return replace(table, notes=notes, sheet=name, sheets=names)

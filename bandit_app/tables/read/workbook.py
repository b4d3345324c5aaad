"""Read a workbook's sheets into cells.

Calamine allocates a sheet's whole rectangle, so a small file can ask for gigabytes. Read a stranger's
workbook through ``bandit_app.work.reader``, which limits the memory.
"""

import csv
import io
from dataclasses import replace
from math import inf
from zipfile import ZipFile

from bandit_app.text.i18n import UserError

from ..cells.arrow import pc, to_numpy
from ..cells.table import Table
from ..limits import MAX_UNPACKED_BYTES, MEGABYTE
from ..notices import listing, shorten
from .delimited import split_cells, trimmed

_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # xlsx and ods; xls
# Precedes the cells that the workbook stores as numbers. XML cannot hold this character.
_STORED = "\x01"


def is_workbook(source: bytes | str) -> bool:
    return isinstance(source, bytes) and source.startswith(_SIGNATURES)


def read_workbook(data: bytes, sheet: str | None = None, *, every: bool = False) -> list[Table]:
    """The cells of ``sheet``, of ``every`` visible sheet, or of the first with a table."""
    try:
        names, sheets = _convert(data, sheet, every)
    except (KeyboardInterrupt, SystemExit, MemoryError, UserError):
        raise
    except BaseException as error:  # a Rust panic is no Exception
        _check_size(inf if "limit exceeded" in str(error) else 0)
        locked = type(error).__name__ == "PasswordError"
        raise UserError("tables.locked_workbook" if locked else "tables.damaged_workbook") from None
    if not sheets:
        raise UserError("tables.no_such_sheet", sheet=shorten(sheet or ""), sheets=listing(names, 30))
    return [replace(_cells(*each), sheet=name, sheets=tuple(names)) for name, each in sheets.items()]


def _check_size(unpacked: float) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise UserError("tables.large_workbook", unpacked=MAX_UNPACKED_BYTES // MEGABYTE)


def _text(cell: object) -> object:
    return _STORED + repr(cell).removesuffix(".0") if type(cell) in (int, float) else cell


def _convert(data: bytes, wanted: str | None, every: bool) -> tuple[list[str], dict[str, tuple[bytes, int]]]:
    """All sheets' names, and some sheets' CSV with the index of their first column."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_SIGNATURES[0]):
        _check_size(sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    offered = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible] or names
    if wanted is not None:
        offered = [name for name in names if name.casefold().split() == wanted.casefold().split()]
    converted, written = {}, 0
    for name in offered:
        sheet = workbook.get_sheet_by_name(name)
        with io.TextIOWrapper(output := io.BytesIO(), "utf-8", newline="", write_through=True) as text:
            writer = csv.writer(text, lineterminator="\n")
            for row in sheet.iter_rows() if sheet.start else ():
                written += writer.writerow(map(_text, row))
                _check_size(written)
            converted[name] = output.getvalue(), (sheet.start or (0, 0))[1]
        if not every and min(sheet.height, sheet.width) >= 2:
            return names, {name: converted[name]}
    return names, converted


def _cells(text: bytes, first_column: int) -> Table:
    columns = []
    for column in trimmed(split_cells(text, ",")).columns:
        stored = to_numpy(pc.starts_with(column.texts, _STORED))
        columns.append(replace(column, texts=pc.utf8_ltrim(column.texts, _STORED), stored=stored))
    return Table(tuple(columns), first_column=first_column)

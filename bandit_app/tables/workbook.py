"""Read one sheet of an xlsx workbook into cells."""

import io
import zlib
from collections.abc import Sequence
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bandit_app.text.i18n import UserError

from .arrow import pa
from .grid import RawCells, check_extent, without_blank_rows
from .table import listing, shorten
from .words import fold
from .workbook_size import WorkbookSize

_DAMAGE = (BadZipFile, CalamineError, ExpatError, zlib.error)
# What zipfile and Calamine let through when an archive's contents make no sense.
_NONSENSE = (ArithmeticError, EOFError, LookupError, OSError, RuntimeError, ValueError)


def read_workbook(data: bytes, sheet: str | None) -> tuple[RawCells, str, tuple[str, ...]]:
    """The cells, the name of their sheet, and the names of all sheets."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = WorkbookSize(archive)
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            names = tuple(each.name for each in sheets)
            if sheet is None:
                visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
                name = _first_with_table(visible or names, size)
            else:
                name = _named(sheet, names)
                size.measure(name)
            return _cells(workbook.get_sheet_by_name(name)), name, names
    except UserError:
        raise
    except BaseException as error:
        # A Rust panic arrives as a BaseException whose class cannot be imported.
        if isinstance(error, _DAMAGE + _NONSENSE) or type(error).__name__ == "PanicException":
            raise UserError("tables.damaged_workbook") from error
        raise


def _first_with_table(names: Sequence[str], size: WorkbookSize) -> str:
    return next((name for name in names if min(size.measure(name)) >= 2), names[0])


def _named(sheet: str, names: Sequence[str]) -> str:
    for name in names:
        if fold(name) == fold(sheet):
            return name
    raise UserError("tables.no_such_sheet", sheet=shorten(sheet), sheets=listing(names, 30))


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _cells(sheet: CalamineSheet) -> RawCells:
    check_extent(sheet.height, sheet.width)
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    texts, stored = [], []
    for index in range(len(rows[0]) if rows else 0):
        cells = [row[index] for row in rows]
        texts.append(pa.array(map(_text, cells), pa.string()))
        stored.append(np.array([type(cell) in (int, float) for cell in cells]))
    return without_blank_rows(RawCells(texts, stored, np.arange(len(rows)) + top + 1, left))

"""Read a workbook's sheets into cells."""

import io
from contextlib import suppress
from dataclasses import replace
from zipfile import BadZipFile, ZipFile

from bandit_app.text.i18n import UserError

from . import workbook_process
from .arrow import pc, to_numpy
from .delimited import split_cells, trimmed
from .grid import RawCells
from .limits import MAX_UNPACKED_BYTES, MEGABYTE
from .process import ask_process
from .table import listing, shorten

_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # xlsx and ods; xls


def is_workbook(source: bytes | str) -> bool:
    return isinstance(source, bytes) and source.startswith(_SIGNATURES)


def read_workbook(
    data: bytes, memory: int, sheet: str | None = None, *, every: bool = False
) -> tuple[dict[str, RawCells], tuple[str, ...]]:
    """The cells of ``sheet``, of ``every`` visible sheet or of the first with a table, and all names."""
    fits = _unpacked_size(data) <= MAX_UNPACKED_BYTES
    reply = ask_process([workbook_process.__file__], (data, sheet, every), memory) if fits else None
    if isinstance(reply, str):
        raise UserError("tables.locked_workbook" if reply == "PasswordError" else "tables.damaged_workbook")
    if reply is None or sum(len(text) for text, _ in reply[1].values()) > MAX_UNPACKED_BYTES:
        unpacked = MAX_UNPACKED_BYTES // MEGABYTE
        raise UserError("tables.large_workbook", unpacked=unpacked, memory=memory // 10**6)
    names, sheets = reply
    if not sheets:
        raise UserError("tables.no_such_sheet", sheet=shorten(sheet or ""), sheets=listing(names, 30))
    return {name: _cells(*converted) for name, converted in sheets.items()}, tuple(names)


def _unpacked_size(data: bytes) -> int:
    with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())
    return len(data)


def _cells(text: bytes, first_column: int) -> RawCells:
    grid = trimmed(split_cells(text, ","))
    return replace(
        grid,
        columns=[pc.utf8_ltrim(column, workbook_process.STORED) for column in grid.columns],
        stored=[to_numpy(pc.starts_with(column, workbook_process.STORED)) for column in grid.columns],
        first_column=first_column,
    )

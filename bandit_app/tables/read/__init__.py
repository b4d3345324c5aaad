"""The first stage: a file's bytes, or pasted text, become cells."""

from dataclasses import replace
from functools import partial
from typing import Protocol

from bandit_app.text.i18n import UserError

from ..cells.table import Table
from ..limits import MAX_BYTES, MEGABYTE
from ..options import Format
from .delimited import decode, prepare, split_cells, trimmed
from .workbook import is_workbook, read_workbook


class Packed(Protocol):
    """A compressed file. The reader unpacks it itself, so that it can free the bytes as it goes."""

    def unpack(self) -> bytes: ...


def read_cells(source: Packed | bytes | str, chosen: Format) -> Table:
    """Read CSV, TSV, a workbook or pasted text, told apart by content."""
    content = source if isinstance(source, bytes | str) else source.unpack()
    if len(content) > MAX_BYTES:
        raise UserError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    if isinstance(content, bytes) and is_workbook(content):
        every_sheet = partial(read_workbook, content, every=True)
        return replace(read_workbook(content, chosen.sheet)[0], every_sheet=every_sheet)
    if chosen.sheet is not None or chosen.sheet_per_arm:
        raise UserError("tables.no_sheets")
    # Each step takes the place of the one before it in memory.
    content, notes = (content, ()) if isinstance(content, str) else decode(content)
    content, separator = prepare(content)
    columns = split_cells(content, separator)
    del content
    return replace(trimmed(columns), notes=notes, separator=separator)

"""The first stage: a file's bytes, or pasted text, become a table."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile
from typing import Any, Protocol

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.profile import profiles_of
from ..cells.row_numbers import RowNumbers
from ..cells.table import Table
from ..cells.words import fold, is_total_phrase, look_like_arms
from ..limits import MAX_BYTES, MEGABYTE
from ..notices import Notice, Question, listing
from ..options import Format
from ..read.delimited import decode, prepare, split_cells, trimmed
from ..read.grid import RawCells, check_extent
from ..read.workbook import is_workbook, read_workbook
from .frame import find_header, frame
from .reshape import ARM_COLUMN, constant, is_sideways, stack, unstacked


class Packed(Protocol):
    """A compressed file. The reader unpacks it itself, so that it can free the bytes as it goes."""

    def unpack(self) -> bytes: ...


def read_table(
    source: Packed | bytes | str,
    *,
    named: Collection[str] = (),
    **corrections: Any,
) -> Table:
    """Read CSV, TSV, a workbook or pasted text, told apart by content. ``corrections`` are a ``Format``'s.

    The ``named`` columns, which the user gave roles to, stay columns: no guess reshapes them.
    """
    chosen, named = Format(**corrections), frozenset(map(fold, named))
    content = source if isinstance(source, bytes | str) else source.unpack()
    if len(content) > MAX_BYTES:
        raise UserError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    if isinstance(content, bytes) and is_workbook(content):
        table = _from_workbook(content, chosen, named)
    elif chosen.sheet is not None or chosen.sheet_per_arm:
        raise UserError("tables.no_sheets")
    else:
        # Each step takes the place of the one before it in memory.
        content, notes = (content, ()) if isinstance(content, str) else decode(content)
        content, separator = prepare(content)
        cells = split_cells(content, separator)
        del content
        table = _from_text(trimmed(cells), chosen, named)
        table = replace(table, separator=separator, notes=notes + table.notes)
    table.kept_rows.require(table.columns[0].rows, "tables.cannot_keep")
    if chosen.transpose is None and not table.transposed:
        table = unstacked(table, named)
    return replace(table, decimal=chosen.decimal)


def _from_text(grid: RawCells, chosen: Format, named: Collection[str]) -> Table:
    table = _single_table(grid, chosen, named)
    if table.header_row is not None:
        # A cell beyond the header means that a row was split in the wrong place, as in A,1,5.
        for column in takewhile(lambda column: not column.header, reversed(table.columns)):
            column.refuse(column.filled(), "tables.extra_cell")
    return table


def _single_table(grid: RawCells, chosen: Format, named: Collection[str]) -> Table:
    if len(grid.rows) and len(grid.columns) < 2:
        raise UserError("tables.no_table")
    transposed = is_sideways(grid, chosen.header_row, named) if chosen.transpose is None else chosen.transpose
    notes = []
    if transposed:
        header, start = find_header(grid, chosen.header_row)
        top = header.index if header else start
        notes += [
            note
            for note in frame(grid, chosen.header_row, RowNumbers(), RowNumbers()).notes
            if note.key == "tables.note.title_rows"
        ]
        notes.append(Notice("tables.note.transposed"))
        grid = grid.transposed(top)
        chosen = replace(chosen, header_row=int(grid.rows[0]))
    table = _frame(grid, chosen)
    RowNumbers.read(chosen.skip_row).require(
        grid.rows[grid.rows > (table.header_row or 0)], "tables.cannot_skip"
    )
    return replace(table, transposed=transposed, notes=(*notes, *table.notes))


def _frame(grid: RawCells, chosen: Format) -> Table:
    return frame(grid, chosen.header_row, RowNumbers.read(chosen.skip_row), RowNumbers.read(chosen.keep_row))


def _from_workbook(data: bytes, chosen: Format, named: Collection[str]) -> Table:
    if chosen.sheet_per_arm:
        if chosen.sheet is not None or chosen.transpose:
            raise UserError("tables.sheet_per_arm_alone")
        return _join_sheets(*read_workbook(data, every=True), chosen)
    grids, names = read_workbook(data, chosen.sheet)
    name, grid = next(iter(grids.items()))
    free = chosen.sheet is None and chosen.sheet_per_arm is None and not chosen.transpose and len(names) > 1
    if free and (joined := _guess_sheet_per_arm(data, grid, names, chosen)):
        return joined
    table = replace(_single_table(grid, chosen, named), sheet=name, sheets=names)
    if chosen.sheet is None and len(names) > 1:
        others = listing(other for other in names if other != name)
        return replace(
            table, notes=(Notice("tables.note.sheet", {"sheet": name, "others": others}), *table.notes)
        )
    return table


def _guess_sheet_per_arm(
    data: bytes, first: RawCells, names: tuple[str, ...], chosen: Format
) -> Table | None:
    """Sheets with the same header and no arms of their own are arms, or may be."""
    try:
        columns = profiles_of(frame(first, chosen.header_row, RowNumbers(), RowNumbers()))
        labelled = any(each.is_label for each in columns)
        has_arms = any(each.names_arms for each in columns) or look_like_arms([each.name for each in columns])
        if has_arms or (labelled and not look_like_arms(names)):
            return None
        joined = _join_sheets(*read_workbook(data, every=True), chosen)
    except UserError:
        return None
    outcomes = any(each.meaning in ("trials", "successes", "reward", "measure") for each in columns)
    if not labelled and (outcomes or len(columns) == 1 or look_like_arms(names)):
        return joined
    raise Question("tables.sheets_alike", sheets=listing(names)).offering(
        (Notice("tables.answer.sheet_per_arm"), {"sheet_per_arm": True}),
        (Notice("tables.answer.one_sheet"), {"sheet_per_arm": False}),
    )


def _join_sheets(grids: dict[str, RawCells], names: tuple[str, ...], chosen: Format) -> Table:
    """The sheets that have the usual header, one below the other, with their rows numbered on."""
    alike: dict[frozenset[str], dict[str, Table]] = {}
    starts, end = {}, 0
    for name, grid in grids.items():
        if len(grid.rows) > 1 and not is_total_phrase(name):
            header_row = chosen.header_row and chosen.header_row + end
            table = _frame(replace(grid, rows=grid.rows + end), replace(chosen, header_row=header_row))
            alike.setdefault(frozenset(map(fold, table.names)), {})[name] = table
            starts[name], end = end + 1, end + int(grid.rows[-1])
    tables = max(alike.values(), key=len, default={})
    if len(tables) < 2:
        raise UserError("tables.sheets_unlike", sheets=listing(names, 30))
    RowNumbers.read(chosen.skip_row).require(np.arange(end + 1, dtype=np.int32), "tables.cannot_skip")
    first = next(iter(tables.values()))
    check_extent(end, len(first.columns))
    arms = stack(ARM_COLUMN, [constant(name, table.columns[0].rows) for name, table in tables.items()])
    if ARM_COLUMN in map(fold, first.names):
        arms = replace(arms, name=f"{ARM_COLUMN} (sheet)")
    columns = [stack(name, [table.column(name) for table in tables.values()]) for name in first.names]
    notes = [Notice("tables.note.sheet_per_arm", {"starts": listing(f"{n}: {starts[n]}" for n in tables)})]
    if left_out := [name for name in names if name not in tables]:
        notes.append(Notice("tables.note.sheets_left_out", {"sheets": listing(left_out)}))
    notes += [note for table in tables.values() for note in table.notes]
    return replace(first, columns=(arms, *columns), notes=tuple(notes), sheets=names, sheet_per_arm=True)

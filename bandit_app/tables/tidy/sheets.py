"""Workbooks of several sheets, which may be an arm each or hold the test on a later one."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.profile import profiles_of
from ..cells.table import RowNumbers, Table
from ..cells.words import fold, is_total_phrase, look_like_arms, meaning, names_arms
from ..notices import Notice, Question, answer, listing
from ..options import Format
from ..read import Cells
from ..read.grid import check_extent
from .frame import frame
from .reshape import ARM_COLUMN, constant, stack


def sheets_as_arms(cells: Cells, chosen: Format, named: Collection[str]) -> Table | None:
    """Sheets with the same header and no arms of their own are arms, or may be."""
    if chosen.sheet_per_arm:
        if chosen.sheet is not None or chosen.transpose:
            raise UserError("tables.sheet_per_arm_alone")
        return _joined(cells, chosen)
    if chosen.sheet is not None or chosen.sheet_per_arm is False or chosen.transpose or len(cells.sheets) < 2:
        return None
    try:
        columns = profiles_of(first := frame(cells.grid, Format(header_row=chosen.header_row)))
    except UserError:
        return None
    labels, like_arms, joined = (
        [each for each in columns if each.is_label],
        look_like_arms(cells.sheets),
        None,
    )
    if any(each.names_arms for each in columns) or look_like_arms(first.names):
        return None
    if like_arms or not labels:
        with suppress(UserError):
            joined = _joined(cells, chosen)
    if not joined:
        if not any(look_like_arms(each.texts) or fold(each.name) in named for each in labels):
            _ask_for_sheet(cells)
        return None
    outcomes = any(each.meaning in ("trials", "successes", "reward", "measure") for each in columns)
    if not labels and (outcomes or len(columns) == 1 or like_arms):
        return joined
    raise Question("tables.sheets_alike", sheets=listing(cells.sheets)).offering(
        answer("sheet_per_arm", {"sheet_per_arm": True}), answer("one_sheet", {"sheet_per_arm": False})
    )


def _ask_for_sheet(cells: Cells) -> None:
    """Where the first sheet shows no sign of arms, and another has a column that names them."""
    for name, grid in cells.every_sheet().items():
        top = (cell for index in range(min(len(grid.rows), 5)) for cell in grid.row(index))
        if name != cells.sheet and any(meaning(cell) == "arm" and names_arms(cell) for cell in top):
            answers = (answer("sheet", {"sheet": each}, sheet=each) for each in (name, cells.sheet))
            raise Question("tables.which_sheet", first=cells.sheet, other=name).offering(*answers)


def _joined(cells: Cells, chosen: Format) -> Table:
    """The sheets that have the usual header, one below the other, with their rows numbered on."""
    alike: dict[frozenset[str], dict[str, Table]] = {}
    starts, end = {}, 0
    for name, grid in cells.every_sheet().items():
        if len(grid.rows) > 1 and not is_total_phrase(name):
            header_row = chosen.header_row and chosen.header_row + end
            table = frame(replace(grid, rows=grid.rows + end), replace(chosen, header_row=header_row))
            alike.setdefault(frozenset(map(fold, table.names)), {})[name] = table
            starts[name], end = end + 1, end + int(grid.rows[-1])
    tables = max(alike.values(), key=len, default={})
    if len(tables) < 2:
        raise UserError("tables.sheets_unlike", sheets=listing(cells.sheets, 30))
    RowNumbers.read(chosen.skip_row).require(np.arange(end + 1, dtype=np.int32), "tables.cannot_skip")
    first = next(iter(tables.values()))
    check_extent(end, len(first.columns))
    arms = stack(ARM_COLUMN, [constant(name, table.columns[0].rows) for name, table in tables.items()])
    if ARM_COLUMN in map(fold, first.names):
        arms = replace(arms, name=f"{ARM_COLUMN} (sheet)")
    columns = [stack(name, [table.column(name) for table in tables.values()]) for name in first.names]
    notes = [Notice("tables.note.sheet_per_arm", {"starts": listing(f"{n}: {starts[n]}" for n in tables)})]
    if left_out := [name for name in cells.sheets if name not in tables]:
        notes.append(Notice("tables.note.sheets_left_out", {"sheets": listing(left_out)}))
    notes += [note for table in tables.values() for note in table.notes]
    return replace(first, columns=(arms, *columns), notes=tuple(notes), sheet_per_arm=True, total_row=None)

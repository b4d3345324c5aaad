"""Workbooks of several sheets, which may be an arm each or hold the test on a later one."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.profile import profiles_of
from ..cells.table import RowNumbers, Table
from ..cells.words import fold, is_total_phrase, look_like_arms, meaning, names_arms
from ..limits import check_extent
from ..notices import Answer, Question, answer, listing, note
from ..options import Format
from .frame import frame
from .reshape import ARM_COLUMN, constant, stack


def sheets_as_arms(cells: Table, chosen: Format, named: Collection[str]) -> Table | None:
    """Sheets with the same header and no arms of their own are arms, or may be."""
    if chosen.sheet_per_arm:
        if chosen.sheet is not None or chosen.transpose:
            raise UserError("tables.sheet_per_arm_alone")
        return _joined(cells.every_sheet(), chosen)
    if chosen.sheet is not None or chosen.sheet_per_arm is False or chosen.transpose or len(cells.sheets) < 2:
        return None
    columns = profiles_of(table := frame(cells, Format(header_row=chosen.header_row)), {})
    labels = [each for each in columns if each.is_label]
    shows_arms = any(look_like_arms(each.texts) or fold(each.name) in named for each in labels)
    if shows_arms or any(map(names_arms, table.names)) or look_like_arms(table.names):
        return None
    grids = cells.every_sheet()
    try:
        joined = _joined(grids, chosen)
    except UserError:
        for grid in grids:  # another sheet may have a column that names the arms
            top = (cell for index in range(min(grid.row_count, 5)) for cell in grid.row(index))
            if grid.sheet != cells.sheet and any(meaning(cell) == "arm" and names_arms(cell) for cell in top):
                both = map(sheet_answer, (grid.sheet, cells.sheet))
                raise Question("tables.which_sheet", *both, first=cells.sheet, other=grid.sheet) from None
        return None
    outcomes = any(each.meaning in ("trials", "successes", "reward", "measure") for each in columns)
    if not labels and (outcomes or len(columns) == 1 or look_like_arms(cells.sheets)):
        return joined
    answers = answer("sheet_per_arm", {"sheet_per_arm": True}), answer("one_sheet", {"sheet_per_arm": False})
    raise Question("tables.sheets_alike", *answers, sheets=listing(cells.sheets))


def sheet_answer(name: str | None) -> Answer:
    return answer("sheet", {"sheet": name}, sheet=name)


def _joined(grids: list[Table], chosen: Format) -> Table:
    """The sheets that have the usual header, one below the other, with their rows numbered on."""
    alike: dict[frozenset[str], dict[str, Table]] = {}
    starts, end = {}, 0
    for grid in grids:
        if grid.row_count > 1 and not is_total_phrase(name := str(grid.sheet)):
            rows = grid.rows + end
            grid = replace(grid, columns=tuple(replace(column, rows=rows) for column in grid.columns))
            header_row = chosen.header_row and chosen.header_row + end
            table = frame(grid, replace(chosen, header_row=header_row))
            alike.setdefault(frozenset(map(fold, table.names)), {})[name] = table
            starts[name], end = end + 1, int(rows[-1])
    tables = max(alike.values(), key=len, default={})
    if len(tables) < 2:
        raise UserError("tables.sheets_unlike", sheets=listing(grids[0].sheets, 30))
    RowNumbers.read(chosen.skip_row).require(np.arange(end + 1, dtype=np.int32), "tables.cannot_skip")
    first = next(iter(tables.values()))
    check_extent(end, len(first.columns))
    label = f"{ARM_COLUMN} (sheet)" if ARM_COLUMN in map(fold, first.names) else ARM_COLUMN
    arms = stack(label, [constant(name, table.rows) for name, table in tables.items()])
    columns = [stack(name, [table.column(name) for table in tables.values()]) for name in first.names]
    notes = [note("sheet_per_arm", starts=listing(f"{name}: {starts[name]}" for name in tables))]
    if left_out := listing(name for name in first.sheets if name not in tables):
        notes.append(note("sheets_left_out", sheets=left_out))
    notes += [each for table in tables.values() for each in table.notes]
    first = replace(first, notes=tuple(notes), sheet=None, sheet_per_arm=True, total_row=None)
    return replace(first, columns=(arms, *columns))

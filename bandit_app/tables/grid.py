"""A file's cells before a header is known, gathered block by block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import Integers, Mask, Strings, pa, pc, release_memory, to_numpy
from .limits import MAX_ARMS, MAX_COLUMNS, MAX_TEXT_CELLS

Block = list[Strings]


@dataclass(frozen=True, eq=False)
class RawCells:
    """Trimmed columns without blank rows. ``rows`` numbers them as a spreadsheet does."""

    columns: list[Strings]
    stored: list[Mask]
    rows: Integers
    first_column: int = 0

    def row(self, index: int) -> list[str]:
        return [column[index].as_py() for column in self.columns]


def check_extent(height: int, width: int) -> None:
    if width > MAX_COLUMNS:
        raise UserError("tables.too_many_columns", limit=MAX_COLUMNS, arms=MAX_ARMS)
    if height * width > MAX_TEXT_CELLS:
        raise UserError("tables.too_many_cells", rows=height, columns=width)


def to_block(rows: Sequence[Sequence[str]]) -> Block:
    """Rows as columns of equal length; there is at least one."""
    columns = list(zip_longest(*rows, fillvalue="")) or [("",) * len(rows)]
    return [pa.array(column, pa.string()) for column in columns]


def to_grid(blocks: Iterable[Block], first_row: int = 1) -> RawCells:
    """Empties the blocks as it joins them, so that the cells are never in memory twice."""
    every = list(blocks)
    heights = [len(block[0]) for block in every]
    width = max(map(len, every), default=0)
    check_extent(sum(heights), width)
    columns = []
    for _ in range(width):
        parts = (block.pop(0) if block else pa.repeat("", n) for block, n in zip(every, heights, strict=True))
        columns.append(pa.concat_arrays(list(parts)))
        release_memory()
    rows = np.arange(first_row, first_row + sum(heights))
    return without_blank_rows(RawCells(columns, [np.broadcast_to(False, len(rows))] * width, rows))


def without_blank_rows(grid: RawCells) -> RawCells:
    """Trims and filters the grid's own list of columns, one at a time, to spare memory."""
    columns = grid.columns
    filled = np.zeros(len(grid.rows), dtype=bool)
    for index in range(len(columns)):
        columns[index] = pc.utf8_trim_whitespace(columns[index])
        filled |= to_numpy(pc.not_equal(columns[index], ""))
    release_memory()
    if filled.all():
        return grid
    for index in range(len(columns)):
        columns[index] = columns[index].filter(filled)
    return RawCells(columns, [stored[filled] for stored in grid.stored], grid.rows[filled], grid.first_column)

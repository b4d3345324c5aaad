"""A file's cells before a header is known, gathered block by block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from bandit_app.i18n import UserError

from .arrow import Integers, Mask, Strings, pa, pc, to_numpy
from .limits import MAX_ARMS, MAX_COLUMNS, MAX_TEXT_CELLS

Block = list[Strings]


@dataclass(frozen=True, eq=False)
class Grid:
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


def to_grid(blocks: Iterable[Block], first_row: int = 1) -> Grid:
    every = list(blocks)
    width = max(map(len, every), default=0)
    check_extent(sum(len(block[0]) for block in every), width)
    columns = [
        pa.concat_arrays([block[i] if i < len(block) else pa.repeat("", len(block[0])) for block in every])
        for i in range(width)
    ]
    height = len(columns[0]) if columns else 0
    return without_blank_rows(
        Grid(columns, [np.broadcast_to(False, height)] * width, np.arange(height) + first_row)
    )


def without_blank_rows(grid: Grid) -> Grid:
    columns = [pc.utf8_trim_whitespace(column) for column in grid.columns]
    filled = np.zeros(len(grid.rows), dtype=bool)
    for column in columns:
        filled |= to_numpy(pc.not_equal(column, ""))
    if filled.all():
        return Grid(columns, grid.stored, grid.rows, grid.first_column)
    return Grid(
        [column.filter(filled) for column in columns],
        [stored[filled] for stored in grid.stored],
        grid.rows[filled],
        grid.first_column,
    )

"""A file's cells before a header is known."""

from dataclasses import dataclass

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, Mask, Strings, pa
from ..limits import MAX_ARMS, MAX_CELLS, MAX_COLUMNS


@dataclass(frozen=True, eq=False)
class RawCells:
    """Trimmed columns without blank rows. ``rows`` numbers them as a spreadsheet does."""

    columns: list[Strings]
    stored: list[Mask]
    rows: Codes
    first_column: int = 0

    def row(self, index: int) -> list[str]:
        return [column[index].as_py() for column in self.columns]

    def transposed(self, start: int) -> "RawCells":
        """The rows from index ``start`` on, as columns. Column A becomes row 1."""
        check_extent(len(self.columns), len(self.rows) - start)
        rows = zip(*(column[start:].to_pylist() for column in self.columns), strict=True)
        cells = np.array(list(rows), dtype=object)
        filled = (cells != "").any(axis=0)
        stored = np.array([mask[start:] for mask in self.stored]).T[:, filled]
        numbers = np.flatnonzero(filled).astype(np.int32) + self.first_column + 1
        return RawCells([pa.array(row, pa.string()) for row in cells[:, filled]], list(stored), numbers)


def check_extent(height: int, width: int) -> None:
    if width > MAX_COLUMNS:
        raise UserError("tables.too_many_columns", limit=MAX_COLUMNS, arms=MAX_ARMS)
    if height * width > MAX_CELLS:
        raise UserError("tables.too_many_cells", rows=height, columns=width)

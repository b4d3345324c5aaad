"""A table as it was read: named columns of cells that remember their spreadsheet rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bandit_app.text.i18n import UserError

from ..notices import Notice, listing, shorten
from ..options import DecimalMark
from .arrow import Codes, Hashes, Integers, Mask, Strings, blocks, mixed, pa, pc, to_numpy
from .words import fold

_LISTED_ROWS = 20
_LONGEST_LIST = 2_000
_LONGEST_ID = 128
_SPACES = np.frombuffer(b" " * 8, np.uint64)[0]


@dataclass(frozen=True)
class RowNumbers:
    """Rows that the user names, as in "4, 7-9"."""

    spans: tuple[tuple[int, int], ...] = ()

    @classmethod
    def read(cls, text: str) -> "RowNumbers":
        spans = []
        for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text[:_LONGEST_LIST])):
            found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
            if not found or int(found[1]) > int(found[2] or found[1]) or len(text) > _LONGEST_LIST:
                raise UserError("tables.not_row_numbers", value=part[:40], limit=_LONGEST_LIST)
            spans.append((int(found[1]), int(found[2] or found[1])))
        return cls(tuple(spans))

    @staticmethod
    def write(rows: Codes) -> str:
        """As many of the rows as a list has room for."""
        rows = np.sort(rows)
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1)[:200] + 1)[:200]
        listed = "".join(f"{run[0]}-{run[-1]}," if run[0] < run[-1] else f"{run[0]}," for run in runs)
        return listed[:_LONGEST_LIST].rpartition(",")[0]

    def among(self, rows: Codes) -> Mask:
        found = np.zeros(len(rows), dtype=bool)
        for first, last in self.spans:
            found |= (first <= rows) & (rows <= last)
        return found

    def require(self, rows: Codes, key: str) -> None:
        """Refuse a number or a range that has none of ``rows``."""
        for first, last in self.spans:
            if not RowNumbers(((first, last),)).among(rows).any():
                raise UserError(key, row=str(first))


@dataclass(frozen=True, eq=False)
class Column:
    """One column's cells, trimmed.

    ``name`` is unique in its table: the header, or the spreadsheet letter where there is none.
    ``stored`` marks the cells that a workbook stores as numbers, which need no decimal mark.
    """

    name: str
    header: str
    texts: Strings
    stored: Mask
    rows: Codes

    def __len__(self) -> int:
        return len(self.rows)

    def filled(self) -> Mask:
        return to_numpy(pc.not_equal(self.texts, ""))

    def text(self, index: int) -> str:
        return str(self.texts[int(index)].as_py())

    def take(self, which: Integers | Mask | slice) -> "Column":
        """A slice copies nothing."""
        if isinstance(which, slice):
            texts = self.texts[which]
        else:
            texts = self.texts.filter(which) if which.dtype == bool else self.texts.take(which)
        return Column(self.name, self.header, texts, self.stored[which], self.rows[which])

    @cached_property
    def distinct(self) -> tuple[Integers, Codes]:
        """Where each distinct text first appears, and every cell's place in that list."""
        texts = self.texts.unique()
        places = np.arange(len(texts), dtype=np.min_scalar_type(-len(texts) - 1))
        codes = np.empty(len(self), places.dtype)
        for rows in blocks(len(self), 2**17 + 8 * len(texts)):  # each block indexes the texts anew
            codes[rows] = to_numpy(pc.index_in(self.texts[rows], texts))
        return np.maximum.accumulate(codes).searchsorted(places), codes

    def fingerprints(self) -> Hashes:
        """A hash of each cell, which tells many IDs apart far faster than ``distinct``. Blanks all differ."""
        hashes = np.arange(len(self), dtype=np.uint64)
        for rows in blocks(len(self), 2**15):
            texts = self.texts[rows]
            if (longest := pc.max(pc.binary_length(texts)).as_py()) > _LONGEST_ID:
                texts = pc.binary_slice(texts.view(pa.binary()), -_LONGEST_ID).view(pa.string())
            width = min(longest, _LONGEST_ID) // 8 + 1
            padded = np.frombuffer(pc.ascii_rpad(texts, 8 * width).buffers()[2], "u8", len(texts) * width)
            found = np.zeros(len(texts), np.uint64)
            for part in padded.reshape(-1, width).T:  # padding must not count: blocks differ in width
                found = np.where(part == _SPACES, found, mixed(found, part))
            blank = to_numpy(pc.is_in(texts, pa.array(["", "-", "NA", "N/A", "null", "NULL", "None", "nan"])))
            hashes[rows] = np.where(blank, hashes[rows], found)
        return hashes

    def each(self, test: Callable[[str], bool]) -> Mask:
        """``test`` of every cell, asked once for each distinct text."""
        first, codes = self.distinct
        return np.array([test(text) for text in self.texts.take(first).to_pylist()], dtype=bool)[codes]

    def cell(self, index: int) -> dict[str, object]:
        """The placeholders by which a message points at a cell."""
        row, value = str(self.rows[index]), shorten(self.text(index))
        return {"row": row, "column": shorten(self.name), "value": value}

    def refuse(self, faulty: Mask, key: str, **values: object) -> None:
        """Raise ``key`` for the first faulty cell, if there is one."""
        if faulty.any():
            raise UserError(key, **self.cell(int(faulty.argmax())), **values)


@dataclass(frozen=True, eq=False)
class Table:
    """A file's rows that are not blank. The columns get their names when it is tidied.

    ``separator`` is None for a workbook, whose ``first_column`` need not be A.
    Its other sheets may be large, so ``every_sheet`` reads them only when asked.
    ``decimal`` is the user's choice, and so are the ``kept_rows``, which no guess may leave out.
    ``total_row`` is the one total that was left out, which the rest must agree with.
    """

    columns: tuple[Column, ...]
    header_row: int | None = None
    first_column: int = 0
    notes: tuple[Notice, ...] = ()
    separator: str | None = None
    decimal: DecimalMark | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    every_sheet: Callable[[], list["Table"]] = list
    kept_rows: RowNumbers = field(default_factory=RowNumbers)
    transposed: bool = False
    sheet_per_arm: bool = False
    total_row: "Table | None" = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> Codes:
        return self.columns[0].rows

    @property
    def row_count(self) -> int:
        return len(self.rows)

    def row(self, index: int) -> list[str]:
        return [column.text(index) for column in self.columns]

    def column(self, name: str) -> Column:
        """The column of that name, in any letter case."""
        if name in self.names:
            return self.columns[self.names.index(name)]
        if alike := [column for column in self.columns if fold(column.name) == fold(name)]:
            return alike[0]
        raise UserError("tables.no_such_column", column=shorten(name), columns=listing(self.names, 30))

    def take(self, which: Integers | Mask | slice) -> "Table":
        return replace(self, columns=tuple(column.take(which) for column in self.columns))

    def noting(self, *notes: Notice) -> "Table":
        return replace(self, notes=self.notes + notes)

    def noting_rows(self, key: str, rows: Mask, shown: Column, **values: object) -> "Table":
        """With a note that lists the ``rows``, if there are any, by number and by their cell in ``shown``."""
        if not rows.any():
            return self
        cells = ((shown.rows[at], shorten(shown.text(at))) for at in np.flatnonzero(rows)[: _LISTED_ROWS + 1])
        listed = listing((f"{row} (“{text}”)" if text else str(row) for row, text in cells), _LISTED_ROWS, 80)
        return self.noting(Notice(key, {"rows": listed, "count": int(rows.sum()), **values}))

    def without(self, key: str, rows: Mask, shown: Column) -> "Table":
        """Leave the ``rows`` out with a note, apart from those that the user keeps."""
        rows = rows & ~self.kept_rows.among(self.rows)
        return self.noting_rows(key, rows, shown).take(~rows) if rows.any() else self

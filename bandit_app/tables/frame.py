"""Find the table among a file's cells: its header, and the titles, totals and notes around it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import Integers, pc
from .grid import RawCells
from .notation import is_number, is_value
from .table import Column, Notice, Table, shorten
from .words import NO, TOTAL, YES, fold, is_keyword, meaning, tidy

_TOP_ROWS = 50
_BOTTOM_ROWS = 10
_OUTCOME = re.compile(f"(?i)0|1|{YES}|{NO}")
_REMARK = re.compile(r"#\s|#$|```")
_RULE = re.compile(r"[-=]{3,}|:-+:?|-+:")


@dataclass(frozen=True)
class _Row:
    index: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_rule(self) -> bool:
        """The line under a Markdown header."""
        return all(_RULE.fullmatch(cell) for cell in self.filled)

    @property
    def is_remark(self) -> bool:
        """A comment, as opposed to a header that starts with "#" or "# of users"."""
        return bool(_REMARK.match(self.filled[0])) and not any(map(is_keyword, self.filled[1:]))

    def could_head(self, below: "_Row") -> bool:
        """Whether it could be a header. "N" and "No" are answers, unless numbers stand under them."""
        if not any(map(is_value, self.filled)):
            return True
        if any(map(is_number, self.filled)):
            return False
        values = [
            (cell, under) for cell, under in zip(self.cells, below.cells, strict=True) if is_value(cell)
        ]
        return all(_OUTCOME.fullmatch(cell) and is_number(under) for cell, under in values)

    @property
    def known_words(self) -> int:
        return sum(meaning(cell) is not None for cell in self.filled)


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _numbers_head_the_columns(first: _Row, below: list[_Row]) -> bool:
    """Whether a first row such as 1, 2, 3 names arms rather than holding rewards."""
    cells = first.filled
    if len(set(cells)) < len(cells) or len(below) < 2:
        return False
    if len(cells) > 2 and any(cells == [str(n + start) for n in range(len(cells))] for start in (0, 1)):
        return True
    only_outcomes = all(_OUTCOME.fullmatch(cell) for row in below for cell in row.filled)
    return only_outcomes and not all(map(_OUTCOME.fullmatch, cells))


def _find_header(grid: RawCells) -> tuple[_Row | None, int]:
    """The header, and the index at which the data starts."""
    top = (_Row(index, grid.row(index)) for index in range(min(len(grid.rows), _TOP_ROWS)))
    rows = [row for row in top if len(row.filled) > 1 and not row.is_rule]
    rows = [row for row in rows if not row.is_remark] or rows
    if not rows:
        raise UserError("tables.no_table")
    wordy = {row.index for row, below in pairwise([*rows, rows[-1]]) if row.could_head(below)}
    widths = Counter(len(row.filled) for row in rows if row.index not in wordy)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    data = next((row for row in rows if row.index not in wordy and len(row.filled) >= usual), rows[-1])
    candidates = [row for row in rows if row.index in wordy and row.index <= data.index]
    # Export details such as "Year, 2024" look like data, but a header follows them.
    candidates = candidates or [row for row in rows[:10] if row.index in wordy and row.known_words > 1]
    if candidates:
        header = max(candidates, key=lambda row: (len(row.filled), row.known_words))
        return header, header.index + 1
    if _numbers_head_the_columns(rows[0], rows[1:]):
        return rows[0], rows[0].index + 1
    return None, rows[0].index


def _is_total(grid: RawCells, row: _Row) -> bool:
    labels = [cell for cell in row.filled if not is_value(cell)]
    if not labels or not TOTAL.fullmatch(labels[0]):
        return False
    # A label that repeats is an arm's name.
    return bool(pc.sum(pc.equal(grid.columns[row.cells.index(labels[0])], labels[0])).as_py() == 1)


def _is_footnote(grid: RawCells, row: _Row) -> bool:
    first, *others = row.filled
    after_gap = grid.rows[row.index] - grid.rows[row.index - 1] > 1
    return not others and not is_value(first) and (after_gap or row.is_remark or ": " in first)


def _skipped(key: str, grid: RawCells, row: _Row) -> Notice:
    return Notice(key, {"row": str(grid.rows[row.index]), "value": shorten(" ".join(row.filled))})


def _extras(grid: RawCells, start: int) -> dict[int, Notice | None]:
    """The rows at either end of the data that are not data, by index."""
    height = len(grid.rows)
    extras: dict[int, Notice | None] = {}
    for index in sorted({start, *range(max(start, height - _BOTTOM_ROWS), height)} - {height}):
        row = _Row(index, grid.row(index))
        if row.is_rule:
            extras[index] = None
        elif _is_total(grid, row):
            extras[index] = _skipped("tables.note.total_row", grid, row)
    for index in range(height - 1, max(start, height - _BOTTOM_ROWS), -1):
        row = _Row(index, grid.row(index))
        if index not in extras:
            if not _is_footnote(grid, row):
                break
            extras[index] = _skipped("tables.note.footnote", grid, row)
    return extras


def _chosen_header(grid: RawCells, header_row: int) -> tuple[_Row | None, int]:
    if header_row == 0:
        return None, 0
    if header_row not in grid.rows:
        raise UserError("tables.no_such_row", row=str(header_row))
    index = int(np.searchsorted(grid.rows, header_row))
    return _Row(index, grid.row(index)), index + 1


def _kept(start: int, end: int, extras: Collection[int]) -> slice | Integers:
    """The data rows: a slice, which copies nothing, unless an extra row lies among them."""
    while start in extras:
        start += 1
    while end - 1 in extras:
        end -= 1
    among = [index - start for index in extras if start <= index < end]
    return np.delete(np.arange(start, end), among) if among else slice(start, max(start, end))


def frame(grid: RawCells, header_row: int | None) -> Table:
    """The grid's data rows under their column names, with a note of every row left out."""
    if not len(grid.rows):
        raise UserError("tables.empty")
    header, start = _find_header(grid) if header_row is None else _chosen_header(grid, header_row)
    notes = []
    if titles := header.index if header else start:
        first = _skipped("tables.note.title_rows", grid, _Row(0, grid.row(0)))
        notes.append(Notice(first.key, {**first.values, "count": titles}))
    if header is None:
        notes.append(Notice("tables.note.no_header", {"row": str(grid.rows[start])}))
    extras = _extras(grid, start)
    notes += [note for _, note in sorted(extras.items()) if note]
    kept = _kept(start, len(grid.rows), extras)
    rows = grid.rows[kept]
    if not len(rows):
        raise UserError("tables.no_rows")

    columns: dict[str, Column] = {}
    for index, (texts, stored) in enumerate(zip(grid.columns, grid.stored, strict=True)):
        title, letter = tidy(header.cells[index]) if header else "", _letter(grid.first_column + index)
        name = title or letter
        while fold(name) in columns:
            name = f"{name} ({letter})"
        column = Column(
            name, title, texts[kept] if isinstance(kept, slice) else texts.take(kept), stored[kept], rows
        )
        if title or column.filled().any():
            columns[fold(name)] = column
    return Table(tuple(columns.values()), int(grid.rows[header.index]) if header else None, tuple(notes))

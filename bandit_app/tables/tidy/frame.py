"""Find the table among a file's cells: its header, and the titles, totals and notes around it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import pc, to_numpy
from ..cells.notation import is_number, is_value
from ..cells.table import Column, RowNumbers, Table
from ..cells.words import MISSING, NO, TOTAL, YES, fold, is_keyword, meaning, says, says_money, tidy
from ..notices import Notice, shorten
from ..options import Format
from ..read.grid import RawCells

_TOP_ROWS = 50
_BOTTOM_ROWS = 10
_OUTCOME = re.compile(f"(?i)0|1|{YES}|{NO}")
_REMARK = re.compile(r"#\s|#$|```")
_UNIT = re.compile(r"\(.+\)|\[.+\]|.*[%#].*")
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


def _outcomes_head_the_columns(first: _Row, below: list[_Row]) -> bool:
    """Whether the first row is that of a cross table: variant, 0, 1."""
    labelled = not first.cells[0] or is_keyword(first.cells[0])
    counted = any(not _OUTCOME.fullmatch(cell) for row in below for cell in row.filled[1:])
    return labelled and counted and sorted(filter(None, first.cells[1:3])) == ["0", "1"]


def _guessed_header(grid: RawCells) -> tuple[_Row | None, int]:
    top = (_Row(index, grid.row(index)) for index in range(min(len(grid.rows), _TOP_ROWS)))
    rows = [row for row in top if len(row.filled) >= min(2, len(grid.columns)) and not row.is_rule]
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
    if not widths:  # no row has a number, so known words may be outcomes
        header = max(rows, key=lambda row: len(row.filled))
        return header, header.index + 1
    if candidates:
        header = max(candidates, key=lambda row: (len(row.filled), row.known_words))
        return header, header.index + 1
    if _numbers_head_the_columns(rows[0], rows[1:]) or _outcomes_head_the_columns(rows[0], rows[1:]):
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


def _gives_units(grid: RawCells, index: int) -> bool:
    """Whether the row has nothing but units, such as "$" or "(ms)", where the next has numbers."""
    pairs = list(zip(grid.row(index), grid.row(index + 1), strict=True))
    above = [cell for cell, under in pairs if is_number(under) and not re.fullmatch(MISSING, cell)]
    unlabelled = not any(cell for cell, under in pairs if not is_number(under)) and not all(
        is_number(under) for _, under in pairs
    )
    known = all(_UNIT.fullmatch(cell[:100]) or says(cell, "units") or says_money(cell) for cell in above)
    return (
        bool(above)
        and (known or unlabelled)
        and not any(is_value(cell) or re.search(r"\d", cell) for cell in set(above) - {"n"})
    )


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


def _titles(grid: RawCells, header: _Row) -> tuple[list[str], int]:
    """The columns' titles, and the index of their first row. Merged cells above tell like titles apart."""
    titles = [tidy(cell) for cell in header.cells]
    if header.index == 0 or len(set(header.filled)) == len(header.filled):
        return titles, header.index
    above: list[str] = []
    for cell in grid.row(header.index - 1):
        above.append(cell or (above[-1] if above else ""))
    joined = [
        tidy(f"{top} {title}") if titles.count(title) > 1 else title
        for top, title in zip(above, titles, strict=True)
    ]
    distinct = len(set(filter(None, joined))) == len(header.filled)
    return (joined, header.index - 1) if distinct else (titles, header.index)


def _without_extras(table: Table, extras: Collection[int]) -> Table:
    """By a slice, which copies nothing, unless an extra row lies among the data."""
    kept = np.ones(table.row_count, dtype=bool)
    kept[list(extras)] = False
    start, count = int(kept.argmax()), int(kept.sum())
    return table.take(slice(start, start + count) if kept[start : start + count].all() else kept)


def find_header(grid: RawCells, header_row: int | None) -> tuple[_Row | None, int]:
    """The header, and the index at which the data starts."""
    if not len(grid.rows):
        raise UserError("tables.empty")
    return _guessed_header(grid) if header_row is None else _chosen_header(grid, header_row)


def frame(grid: RawCells, chosen: Format) -> Table:
    """The grid's data rows under their column names, with a note of every row left out."""
    skipped, kept = RowNumbers.read(chosen.skip_row), RowNumbers.read(chosen.keep_row)
    header, start = find_header(grid, chosen.header_row)
    titles, above = _titles(grid, header) if header else ([""] * len(grid.columns), start)
    notes, units = [], None
    if above:
        first = _skipped("tables.note.title_rows", grid, _Row(0, grid.row(0)))
        notes.append(Notice(first.key, {**first.values, "count": above}))
    if header is None:
        notes.append(Notice("tables.note.no_header", {"row": str(grid.rows[start])}))
    by_hand = skipped.among(grid.rows) | kept.among(grid.rows)
    if header and start + 1 < len(grid.rows) and not by_hand[start] and _gives_units(grid, start):
        units = _Row(start, grid.row(start))
        notes.append(_skipped("tables.note.units_row", grid, units))
        start += 1
    extras = {index: note for index, note in sorted(_extras(grid, start).items()) if not by_hand[index]}
    notes += filter(None, extras.values())

    columns: dict[str, Column] = {}
    for index, (title, texts, stored) in enumerate(zip(titles, grid.columns, grid.stored, strict=True)):
        letter = _letter(grid.first_column + index)
        name = title or letter
        while fold(name) in columns:
            name = f"{name} ({letter})"
        title += " %" * bool(units and "%" in units.cells[index])
        columns[fold(name)] = Column(name, title, texts, stored, grid.rows).take(slice(start, None))
    table = Table(tuple(columns.values()), int(grid.rows[header.index]) if header else None, tuple(notes))
    if len(totals := [at - start for at, note in extras.items() if note and "total" in note.key]) == 1:
        table = replace(table, total_row=table.take(np.array(totals)))
    if table.row_count:
        table = _without_extras(table, [index - start for index in extras])
        table = table.without("tables.note.skipped", skipped.among(table.columns[0].rows), table.columns[0])
        table = _without_repeated_headers(replace(table, kept_rows=kept))
    if not table.row_count:
        raise UserError("tables.no_rows")
    return replace(table, columns=tuple(each for each in table.columns if each.header or each.filled().any()))


def _without_repeated_headers(table: Table) -> Table:
    """Exports that were joined end to end repeat their header."""
    repeats = np.full(table.row_count, any(meaning(column.header) for column in table.columns))
    for column in table.columns:
        if repeats.any():
            repeats &= to_numpy(pc.equal(column.texts, column.header))
    return table.without("tables.note.repeated_header", repeats, table.columns[0])

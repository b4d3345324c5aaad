"""Find the table among a file's cells: its header, and the titles, totals and notes around it."""

import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import pa, pc, to_numpy
from ..cells.numbers import is_number, is_value
from ..cells.table import RowNumbers, Table
from ..cells.words import MISSING, NO, TOTAL, YES, fold, keyword, meaning, says, says_money, tidy
from ..notices import note, shorten
from ..options import Format

_RULE = re.compile(r"(?:[-=]{3,}|:-+:?|-+:)(?: :?[-=]+:?)*")  # the line under a Markdown header
_REMARK = re.compile(r"#\s|#$|```")
_TOP_ROWS, _BOTTOM_ROWS = 50, 10
_OUTCOME = re.compile(f"(?i)0|1|{YES}|{NO}").fullmatch
_UNIT = re.compile(r"\(.+\)|\[.+\]|.*[%#].*")


def filled(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def with_header(grid: Table, header_row: int | None) -> Table:
    """The rows below the header, under their columns' names, with a note of the rows above."""
    if not grid.row_count:
        raise UserError("tables.empty")
    if header_row is None:
        top, has_header = _guessed_start(grid)
    elif header_row and header_row not in grid.rows:
        raise UserError("tables.no_such_row", row=str(header_row))
    else:
        top, has_header = int(grid.rows.searchsorted(header_row)), header_row > 0
    titles, above = _titles(grid, top) if has_header else ([""] * len(grid.columns), top)
    if above:
        first = shorten(" ".join(filled(grid.row(0))))
        grid = grid.noting(note("title_rows", row=str(grid.rows[0]), value=first, count=above))
    if not has_header:
        grid = grid.noting(note("no_header", row=str(grid.rows[top])))
    columns = {}
    for index, (title, column) in enumerate(zip(titles, grid.columns, strict=True), grid.first_column):
        name = title or _letter(index)
        while fold(name) in columns:
            name = f"{name} ({_letter(index)})"
        columns[fold(name)] = replace(column.take(slice(top + has_header, None)), name=name, header=title)
    return replace(
        grid, columns=tuple(columns.values()), header_row=int(grid.rows[top]) if has_header else None
    )


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _guessed_start(grid: Table) -> tuple[int, bool]:
    """The index of the table's first row, and whether that is a header."""
    rows = {index: grid.row(index) for index in range(min(grid.row_count, _TOP_ROWS))}
    widths = {index: len(filled(row)) for index, row in rows.items()}
    full = [at for at in rows if widths[at] >= min(2, len(grid.columns)) and not _is_aside(filled(rows[at]))]
    if not full:
        raise UserError("tables.no_table")
    wordy = [at for at, below in pairwise([*full, full[-1]]) if _could_head(rows[at], rows[below])]
    if not (uses := Counter(widths[at] for at in full if at not in wordy)):
        return max(full, key=widths.__getitem__), True  # no row has a number, so known words may be outcomes
    usual = max(uses, key=lambda width: (uses[width], width))
    data = next(at for at in full if at not in wordy and widths[at] >= usual)
    # Export details such as "Year, 2024" look like data, but a header follows them.
    known = {at: sum(map(bool, map(meaning, filled(rows[at])))) for at in wordy if at < max(data, 20)}
    if headers := [at for at in known if at < data] or [at for at in known if known[at] > 1]:
        return max(headers, key=lambda at: (widths[at], known[at])), True
    return full[0], _numbers_head_the_columns(rows[full[0]], [rows[at] for at in full[1:]])


def _is_aside(cells: list[str]) -> bool:
    """A rule or a comment, as opposed to a header that starts with "#" or "# of users"."""
    is_remark = _REMARK.match(cells[0]) and not any(map(keyword, cells[1:]))
    return bool(is_remark or _RULE.fullmatch(" ".join(cells)))


def _could_head(row: list[str], below: list[str]) -> bool:
    """Whether it has only words. "N" and "No" are answers, unless numbers stand under them."""
    if {"mean", "sd"} <= set(map(keyword, row)):  # a summary's header may go on with "25%, 50%, 75%"
        return True
    values = ((cell, under) for cell, under in zip(row, below, strict=True) if is_value(cell))
    return all(_OUTCOME(cell) and not is_number(cell) and is_number(under) for cell, under in values)


def _numbers_head_the_columns(first: list[str], below: list[list[str]]) -> bool:
    """Whether the row names arms, as 1, 2, 3 does, or outcomes, as "variant, 0, 1" does."""
    cells = filled(first)
    if len(set(cells)) < len(cells) or len(below) < 2:
        return False
    if sorted(first[1:3]) == ["0", "1"] and (not first[0] or keyword(first[0])):
        return not any(_OUTCOME(row[1]) and _OUTCOME(row[2]) for row in below)
    counted = [str(number) for number in range(len(cells) + 1)]
    over_outcomes = all(_OUTCOME(cell) for row in below for cell in filled(row))
    numbered = len(cells) > 2 and cells in (counted[:-1], counted[1:])
    return numbered or (over_outcomes and not all(map(_OUTCOME, cells)))


def _titles(grid: Table, top: int) -> tuple[list[str], int]:
    """The columns' titles, and the index of their first row. Merged cells above tell like titles apart."""
    titles = list(map(tidy, grid.row(top)))
    uses = Counter(filled(titles))
    above = list(accumulate(grid.row(max(top - 1, 0)), lambda left, cell: cell or left, initial=""))[1:]
    joined = [tidy(f"{above[at]} {title}") if uses[title] > 1 else title for at, title in enumerate(titles)]
    return (joined, top - 1) if len(uses) < len(set(filled(joined))) == uses.total() else (titles, top)


def frame(grid: Table, chosen: Format) -> Table:
    """The grid's data rows under their column names, with a note of every row left out."""
    skipped, kept = RowNumbers.read(chosen.skip_row), RowNumbers.read(chosen.keep_row)
    table = with_header(grid, chosen.header_row)
    stays, by_hand = np.ones(table.row_count, dtype=bool), skipped.among(table.rows) | kept.among(table.rows)
    extras = {index: kind for index, kind in sorted(_extras(table).items()) if not by_hand[index]}
    for index, kind in extras.items():
        stays[index], value = False, shorten(" ".join(filled(table.row(index))))
        table = table.noting(note(kind, row=str(table.rows[index]), value=value)) if kind != "rule" else table
    if extras.get(0) == "units_row":
        headed = (replace(each, header=each.header + " %" * ("%" in each.text(0))) for each in table.columns)
        table = replace(table, columns=tuple(headed))
    if len(totals := [index for index, kind in extras.items() if kind == "total_row"]) == 1:
        table = replace(table, total_row=table.take(np.array(totals)))
    # A slice copies nothing, so it is used unless an extra row lies among the data.
    span = slice(start := int(not stays[:1].all()), start + int(stays.sum()))
    table = table.take(span if stays[span].all() else stays)
    table = table.without("tables.note.skipped", skipped.among(table.rows), table.columns[0])
    # Exports that were joined end to end repeat their header.
    repeats = np.full(table.row_count, any(meaning(column.header) for column in table.columns))
    for column in table.columns:
        spellings = [case(column.header) for case in (str, str.lower, str.upper, str.title, str.capitalize)]
        repeats &= repeats.any() and to_numpy(pc.is_in(column.texts, pa.array(spellings)))
    table = replace(table, kept_rows=kept).without("tables.note.repeated_header", repeats, table.columns[0])
    if not table.row_count:
        raise UserError("tables.no_rows")
    return replace(table, columns=tuple(each for each in table.columns if each.header or each.filled().any()))


def _extras(table: Table) -> dict[int, str]:
    """What those rows at either end are that are not data, by index."""
    extras, at_the_end = {}, True
    for index in sorted({*range(table.row_count)[-_BOTTOM_ROWS:], *range(table.row_count)[:1]}, reverse=True):
        first, *others = cells = filled(table.row(index))
        after_gap = table.rows[index] - table.rows[index - 1] > 1
        if _RULE.fullmatch(" ".join(cells)):
            extras[index] = "rule"
        elif index == 0 and table.header_row and table.row_count > 1 and _starts_with_units(table):
            extras[index] = "units_row"
        elif _is_total(table, index):
            extras[index] = "total_row"
        elif at_the_end and index and not others and not is_value(first):
            extras |= {index: "footnote"} if after_gap or _REMARK.match(first) or ": " in first else {}
        at_the_end &= index in extras
    return extras


def _is_total(table: Table, index: int) -> bool:
    """Whether its first word says so. A label that repeats is an arm's name."""
    for column, cell in zip(table.columns, table.row(index), strict=True):
        if cell and not is_value(cell):
            return bool(TOTAL.fullmatch(cell) and pc.sum(pc.equal(column.texts, cell)).as_py() == 1)
    return False


def _starts_with_units(table: Table) -> bool:
    """Whether the first row has nothing but units, such as "$" or "(ms)", where the next has numbers."""
    pairs = list(zip(table.row(0), table.row(1), strict=True))
    units = [cell for cell, under in pairs if is_number(under) and not re.fullmatch(MISSING, cell)]
    unlabelled = {cell for cell, under in pairs if not is_number(under)} == {""}
    known = all(_UNIT.fullmatch(cell[:100]) or says(cell, "units") or says_money(cell) for cell in units)
    worded = not any(is_value(cell) or re.search(r"\d", cell) for cell in set(units) - {"n"})
    return bool(units) and worded and (known or unlabelled)

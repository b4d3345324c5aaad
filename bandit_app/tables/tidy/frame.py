"""Tell a table's rows of data from the units, totals and notes around them."""

import re
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import pc, to_numpy
from ..cells.notation import is_number, is_value
from ..cells.table import RowNumbers, Table
from ..cells.words import MISSING, TOTAL, meaning, says, says_money
from ..notices import note, shorten
from ..options import Format
from .header import REMARK, RULE, filled, with_header

_BOTTOM_ROWS = 10
_UNIT = re.compile(r"\(.+\)|\[.+\]|.*[%#].*")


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
        repeats &= repeats.any() and to_numpy(pc.equal(column.texts, column.header))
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
        if RULE.fullmatch(" ".join(cells)):
            extras[index] = "rule"
        elif index == 0 and table.header_row and table.row_count > 1 and _starts_with_units(table):
            extras[index] = "units_row"
        elif _is_total(table, index):
            extras[index] = "total_row"
        elif at_the_end and index and not others and not is_value(first):
            extras |= {index: "footnote"} if after_gap or REMARK.match(first) or ": " in first else {}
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

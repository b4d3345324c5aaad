"""Read columns of cells as numbers, under one decimal mark."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..limits import MAX_MAGNITUDE
from ..notices import Notice, Question
from ..options import DecimalMark
from .arrow import Floats, Mask, Strings, matches, pa, pc, to_numpy
from .notation import ABBREVIATED, CURRENCY, GROUPING, MINUS, NUMBER
from .table import Column, Table
from .words import MISSING, NO, YES

_OTHER: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}
# The decimal mark that programs write beside each separator.
_USUAL_MARK: dict[str | None, DecimalMark] = {",": ".", ";": ","}
_AFFIXES = f"{GROUPING}{MINUS}+()%"


class _Cells:
    """One column, sorted into what each cell can be."""

    def __init__(self, column: Column) -> None:
        self.column = column
        texts = column.texts
        digits = to_numpy(pc.ascii_is_decimal(texts))  # these need no pattern, which is slow to compile
        others = ~digits & ~column.stored
        self.readable: dict[DecimalMark, Mask] = {
            mark: digits & ~column.stored | self._among(others, pattern) for mark, pattern in NUMBER.items()
        }
        self.written = self.readable["."] | self.readable[","]
        self.words = ~(self.written | column.stored)
        self.yes, self.no, missing = (self._among(self.words, pattern) for pattern in (YES, NO, MISSING))
        column.refuse(self._among(self.words, ABBREVIATED), "tables.abbreviated")
        column.refuse(self.words & ~(self.yes | self.no | missing), "tables.not_a_number")

    def _among(self, cells: Mask, pattern: str) -> Mask:
        found = np.zeros(len(self.column), dtype=bool)
        found[cells] = matches(self.column.texts.filter(cells), pattern)
        return found

    def only(self, mark: DecimalMark) -> Mask:
        """The cells that are numbers only if ``mark`` is the decimal mark."""
        return self.readable[mark] & ~self.readable[_OTHER[mark]]

    def doubtful(self, mark: DecimalMark) -> Mask:
        """The cells like 1.234, whose ``mark`` could be a decimal mark or group thousands."""
        has_mark: Mask = to_numpy(pc.match_substring(self.column.texts, mark))
        return self.readable["."] & self.readable[","] & has_mark

    def values(self, mark: DecimalMark) -> Floats:
        column = self.column
        column.refuse(self.only(_OTHER[mark]), "tables.other_decimal_mark", mark=mark)
        values = np.full(len(column), np.nan)
        values[self.written] = _convert(column.texts.filter(self.written), mark)
        values[column.stored] = to_numpy(column.texts.filter(column.stored).cast(pa.float64()))
        column.refuse(np.abs(values) > MAX_MAGNITUDE, "tables.too_large_number")
        if (self.yes | self.no).any() and not np.isin(values[~self.words], (0, 1)).all():
            self._refuse_mixture(values)
        values[self.yes], values[self.no] = 1, 0
        return values

    def _refuse_mixture(self, values: Floats) -> None:
        """Blame whichever is rarer: the yes/no words or the numbers."""
        answers, numbers = self.yes | self.no, ~self.words & ~np.isin(values, (0, 1))
        if answers.sum() > numbers.sum():
            self.column.refuse(numbers, "tables.not_yes_or_no")
        self.column.refuse(answers, "tables.not_a_number")


def _convert(texts: Strings, mark: DecimalMark) -> Floats:
    """The values of texts that match ``NUMBER[mark]``."""
    with suppress(pa.ArrowInvalid):  # most columns hold plain numbers
        if mark == "." or not pc.any(pc.match_substring(texts, ".")).as_py():
            return to_numpy(
                (texts if mark == "." else pc.replace_substring(texts, ",", ".")).cast(pa.float64())
            )
    digits = pc.utf8_trim(pc.replace_substring_regex(texts, f"(?i){CURRENCY}", ""), _AFFIXES)
    digits = pc.replace_substring_regex(digits, f"[{GROUPING}{_OTHER[mark]}]", "")
    digits = pc.replace_substring(digits, mark, ".")
    percent = to_numpy(pc.match_substring(texts, "%"))
    values = to_numpy(digits.cast(pa.float64()))
    if percent.any():
        values = np.where(percent, from_percent(values), values)
    return np.where(matches(texts, f"[^0-9]*[{MINUS}(].*"), -values, values)


def from_percent(values: Floats) -> Floats:
    """Hundredths, rounded so that 2.7% is the very number that 0.027 is."""
    shares = values / 100
    ordinary = (np.abs(values) > 1e-3) & (np.abs(values) < 1e3)
    shares[ordinary] = shares[ordinary].round(14)
    return shares


def _proven_mark(columns: Sequence[_Cells]) -> DecimalMark | None:
    """The decimal mark that most of the unmistakable cells use."""
    votes = {mark: sum(int(cells.only(mark).sum()) for cells in columns) for mark in NUMBER}
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def _implied_mark(cells: _Cells, mark: DecimalMark, counts: bool, shares: bool) -> DecimalMark | None:
    """The decimal mark that follows from what a cell like 1.234 stands for."""
    texts = cells.column.texts.filter(cells.doubtful(mark))
    if counts or matches(texts, ".*(?:rp|idr).*" if mark == "." else ".*(?:rp|idr|[$£]).*").any():
        return _OTHER[mark]
    return mark if shares or matches(texts, ".*%.*").any() else None


def _settle_mark(
    table: Table, columns: Sequence[_Cells], counts: Collection[str], shares: Collection[str]
) -> tuple[DecimalMark, list[Notice]]:
    if known := table.decimal or _proven_mark(columns):
        return known, []
    doubts = [(cells, mark) for cells in columns for mark in NUMBER if cells.doubtful(mark).any()]
    if not doubts:
        return ".", []
    implied = {
        _implied_mark(cells, mark, cells.column.name in counts, cells.column.name in shares)
        for cells, mark in doubts
    }
    if len(settled := [mark for mark in implied if mark]) == 1:
        return settled[0], []
    cells, mark = doubts[0]
    cell = cells.column.cell(int(cells.doubtful(mark).argmax()))
    if {mark for _, mark in doubts} == {_USUAL_MARK.get(table.separator)}:
        return mark, [Notice("tables.note.decimal_mark", {**cell, "mark": mark})]
    raise Question("tables.ambiguous_number", **cell).offering(
        (Notice("tables.answer.point"), {"decimal": "."}), (Notice("tables.answer.comma"), {"decimal": ","})
    )


def read_numbers(
    table: Table,
    columns: Sequence[Column],
    *,
    counts: Collection[str] = (),
    shares: Collection[str] = (),
    compact: bool = False,
) -> tuple[list[Floats], list[Notice]]:
    """Each column's values, NaN where missing, with yes as 1 and no as 0.

    ``counts`` names the columns of whole numbers and ``shares`` those of rates: both settle 1.234.
    ``compact`` values take a quarter of the memory where that loses nothing, as with 0 and 1.
    """
    encoded = [_distinct(column) for column in columns]
    cells = [_Cells(distinct) for distinct, _ in encoded]
    mark, notes = _settle_mark(table, cells, counts, shares)
    values = (_compact(each.values(mark)) if compact else each.values(mark) for each in cells)
    return [each[codes] for each, (_, codes) in zip(values, encoded, strict=True)], notes


def _compact(values: Floats) -> NDArray[Any]:
    with np.errstate(over="ignore"):
        small = values.astype(np.float16)
    return small if np.array_equal(small, values, equal_nan=True) else values


def _distinct(column: Column) -> tuple[Column, NDArray[Any] | slice]:
    """The first cell of each distinct text, and the index that spreads them back over the column."""
    head = column.texts[:10_000]
    if column.stored.any() or 2 * len(head.unique()) > len(head):
        return column, slice(None)
    first, codes = column.distinct
    return column.take(first), codes

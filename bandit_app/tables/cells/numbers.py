"""How people write numbers, and columns of cells read as numbers under one decimal mark."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..limits import MAX_MAGNITUDE
from ..notices import Notice, Question, answer, note
from ..options import DecimalMark
from .arrow import Floats, Mask, Strings, matches, pa, pc, to_numpy
from .table import Column, Table
from .words import CURRENCY_SIGNS, MISSING, NO, YES

# The patterns suit both Python's and Arrow's regular expressions.
_SPACES = " \u00a0\u202f\u2009"
_MINUS = "-−–"
_GROUPING = _SPACES + "'’"
CURRENCY = rf"(?:rp\.?|idr|usd|eur|gbp|chf|cad|aud|jpy|inr|brl|zł|(?:us|r|a|c)\$|[{CURRENCY_SIGNS}])"
ABBREVIATED = rf"{CURRENCY}? ?[0-9][0-9.,]* ?(?:k|m|b|bn|rb|ribu|jt|juta|mil|mio|tsd|тыс|млн|万)\.?"
_GAP = f"[{_SPACES}]?"


def _pattern(decimal: str, group: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{_GROUPING}][0-9]{{3}})+)"
    fraction = f"[{decimal}][0-9]+"
    # Digits before an exponent are never grouped, so 4.100E+03 can only be 4100.
    scientific = f"(?:[0-9]+(?:{fraction})?|{fraction})e[-+]?[0-9]{{1,3}}"
    digits = f"(?:{scientific}|{whole}(?:{fraction})?|{fraction})"
    sign = f"[{_MINUS}+]"
    amount = f"(?:{CURRENCY}{_GAP})?{digits}(?:{_GAP}(?:%|{CURRENCY}))?"
    return (
        rf"{sign}?{amount}|\({amount}\)|{CURRENCY}{_GAP}(?:{sign}{digits}|\({digits}\))"
        f"|{CURRENCY}{_GAP}{whole}[{decimal}]-"
    )


NUMBER: dict[DecimalMark, str] = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_NUMBER = re.compile("|".join(NUMBER.values()), re.IGNORECASE)
_VALUE = re.compile(f"{_NUMBER.pattern}|{YES}|{NO}|{MISSING}", re.IGNORECASE)
_OTHER: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}
# The decimal mark that programs write beside each separator.
_USUAL_MARK: dict[str | None, DecimalMark] = {",": ".", ";": ","}
_AFFIXES = f"{_GROUPING}{_MINUS}+()%"
# A column's values under each decimal mark, with NaN where a cell is then no number.
_Readings = dict[DecimalMark, Floats]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether a cell holds a number, a yes or no, or a mark for a missing value."""
    return bool(text) and _VALUE.fullmatch(text) is not None


def rough_size(text: str, whole: bool) -> float:
    """Without waiting for the decimal mark: it is the last mark, unless the number is ``whole``."""
    if re.fullmatch(r"[0-9][.,]?[0-9]{0,20}[eE][-+]?[0-9]{1,2}", text):
        return float(text.replace(",", "."))
    needless = r"[.,]0{1,2}$|[^0-9]" if whole else r"[.,](?=.*[.,])|[^0-9.,]"
    return float("0" + re.sub(needless, "", text[:30]).replace(",", "."))


def _among(column: Column, cells: Mask, pattern: str) -> Mask:
    found = np.zeros(len(column), dtype=bool)
    found[cells] = matches(column.texts.filter(cells), pattern)
    return found


def _readings(column: Column) -> _Readings:
    plain = column.stored | to_numpy(pc.ascii_is_decimal(column.texts))  # these need no pattern
    readings = {mark: np.full(len(column), np.nan) for mark in NUMBER}
    for mark, values in readings.items():
        written = _among(column, ~plain, NUMBER[mark])
        values[plain] = to_numpy(column.texts.filter(plain).cast(pa.float64()))
        values[written] = _convert(column.texts.filter(written), mark)
    return readings


def _only(readings: _Readings, mark: DecimalMark) -> Mask:
    """The cells that are numbers only if ``mark`` is the decimal mark."""
    return ~np.isnan(readings[mark]) & np.isnan(readings[_OTHER[mark]])


def _values(column: Column, readings: _Readings, mark: DecimalMark) -> Floats:
    column.refuse(_only(readings, _OTHER[mark]), "tables.other_decimal_mark", mark=mark)
    values, words = readings[mark], np.isnan(readings[mark])
    yes, no, missing = (_among(column, words, pattern) for pattern in (YES, NO, MISSING))
    column.refuse(_among(column, words, ABBREVIATED), "tables.abbreviated")
    column.refuse(words & ~(yes | no | missing), "tables.not_a_number")
    column.refuse(np.abs(values) > MAX_MAGNITUDE, "tables.too_large_number")
    if (answers := yes | no).any() and (amounts := ~words & ~np.isin(values, (0, 1))).any():
        # Whichever is rarer gets the blame.
        column.refuse(amounts & (answers.sum() > amounts.sum()), "tables.not_yes_or_no")
        column.refuse(answers, "tables.not_a_number")
    values[yes], values[no] = 1, 0
    return values


def _convert(texts: Strings, mark: DecimalMark) -> Floats:
    """The values of texts that match ``NUMBER[mark]``."""
    with suppress(pa.ArrowInvalid):  # most columns hold plain numbers
        if mark == "." or not pc.any(pc.match_substring(texts, ".")).as_py():
            pointed = texts if mark == "." else pc.replace_substring(texts, ",", ".")
            return to_numpy(pointed.cast(pa.float64()))
    digits = pc.utf8_trim(pc.replace_substring_regex(texts, f"(?i){CURRENCY}", ""), _AFFIXES)
    digits = pc.replace_substring_regex(digits, f"[{_GROUPING}{_OTHER[mark]}]", "")
    values = to_numpy(pc.replace_substring(digits, mark, ".").cast(pa.float64()))
    values = np.where(to_numpy(pc.match_substring(texts, "%")), from_percent(values), values)
    return np.where(matches(texts, f"[^0-9]*[{_MINUS}(].*"), -values, values)


def from_percent(values: Floats) -> Floats:
    """Hundredths, rounded so that 2.7% is the very number that 0.027 is."""
    shares = values / 100
    ordinary = (np.abs(values) > 1e-3) & (np.abs(values) < 1e3)
    shares[ordinary] = shares[ordinary].round(14)
    return shares


def _settle_mark(
    table: Table, columns: dict[Column, _Readings], counts: Collection[str], shares: Collection[str]
) -> tuple[DecimalMark, list[Notice]]:
    votes = {mark: sum(_only(each, mark).sum() for each in columns.values()) for mark in NUMBER}
    if table.decimal or any(votes.values()):
        return table.decimal or max(votes, key=votes.__getitem__), []
    # Only cells like 1.234 are left, which are smaller if their mark is the decimal mark.
    doubtful: dict[DecimalMark, dict[str, object]] = {}
    implied: set[DecimalMark] = set()
    for (column, readings), mark in product(columns.items(), NUMBER):
        if (cells := np.abs(readings[mark]) < np.abs(readings[_OTHER[mark]])).any():
            doubtful.setdefault(mark, column.cell(int(cells.argmax())))
            whole_money = ".*(?:rp|idr).*" if mark == "." else ".*(?:rp|idr|[$£]).*"
            if column.name in counts or _among(column, cells, whole_money).any():
                implied.add(_OTHER[mark])
            elif column.name in shares or _among(column, cells, ".*%.*").any():
                implied.add(mark)
    if len(implied) == 1 or not doubtful:
        return next(iter(implied), "."), []
    mark, cell = next(iter(doubtful.items()))
    if doubtful.keys() == {_USUAL_MARK.get(table.separator)}:
        return mark, [note("decimal_mark", **cell, mark=mark)]
    answers = answer("point", {"decimal": "."}), answer("comma", {"decimal": ","})
    raise Question("tables.ambiguous_number", *answers, **cell)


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
    readings = {distinct: _readings(distinct) for distinct, _ in encoded}
    mark, notes = _settle_mark(table, readings, counts, shares)
    found = ((_values(distinct, readings[distinct], mark), codes) for distinct, codes in encoded)
    return [(_compact(values) if compact else values)[codes] for values, codes in found], notes


def _compact(values: Floats) -> NDArray[Any]:
    small = values.clip(-2048, 2048).astype(np.float16)
    return small if np.array_equal(small, values, equal_nan=True) else values


def _distinct(column: Column) -> tuple[Column, NDArray[Any] | slice]:
    """The first cell of each distinct text, and the index that spreads them back over the column."""
    head = column.texts[:10_000]
    if column.stored.any() or 2 * len(head.unique()) > len(head):
        return column, slice(None)
    first, codes = column.distinct
    return column.take(first), codes

"""Split text into cells: CSV, TSV, and tables that were typed or pasted. Arrow is the parser."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np
from charset_normalizer import from_bytes

from bandit_app.text.i18n import UserError

from ..cells.arrow import arrow_csv, pa, pc, release_memory, to_numpy
from ..cells.numbers import is_value
from ..cells.table import Column, Table
from ..limits import MAX_CELLS, MAX_COLUMNS, MEGABYTE, check_extent
from ..notices import Notice, note

# Rarer in prose and numbers first: "A;1,5" splits at either mark, and means the semicolon.
_SEPARATORS = "\t;|,"
_SAMPLE_BYTES = 2**16
_SAMPLE_ROWS = 200
# Invisible characters go, and full-width numbers become plain ones.
_REPLACED = dict.fromkeys("\0\ufeff\u200b", "") | {chr(ord(each) + 0xFEE0): each for each in "0123456789.%"}


def decode(data: bytes) -> tuple[str, tuple[Notice, ...]]:
    # Tables are not prose, so scoring them as prose picks wrongly: Unicode wins whenever it fits the bytes.
    unscored: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": inf, "preemptive_behaviour": False}
    fitting = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], **unscored)
    match = min(fitting, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise UserError("tables.not_text")
    return str(match), (note("encoding"),) if match.encoding == "cp1252" else ()


def prepare(text: str) -> tuple[bytes, str]:
    """The text as ``split_cells`` takes it, and its separator."""
    for character, plain in ({"\0": ""} if text.isascii() else _REPLACED).items():
        text = text.replace(character, plain)
    data = text.encode(errors="replace")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    if hint := re.match(rb'(?i)"?sep=([\t ;|,:])"?[\t ;,]*\n', data):
        # Excel hides this line, so the next is row 1.
        separator, data = hint[1].decode(), data[hint.end() :]
    else:
        separator = _find_separator(data)
    if separator == " ":
        data = re.sub(rb"(?m)^ +|(?<= ) +", b"", data)
    return _tidy_quotes(data, separator) if b'"' in data and b' "' in data else data, separator


def split_cells(data: bytes, separator: str) -> list[Any]:
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    if len(data) > MAX_CELLS - lines:  # a shorter text cannot hold too many cells
        check_extent(lines, data.count(separator.encode()) // lines + 1)
    widths = Counter(len(row) for row in _first_rows(data, separator))
    try:
        columns = _parse_any_width(data, separator, max(widths, key=widths.__getitem__, default=1), lines)
    except pa.ArrowInvalid:  # a cell that outgrew the parser's block
        _tidy_quotes(data, separator)
        raise UserError("tables.long_row") from None
    if len(columns[0]) != lines or any("\n" in column[-1].as_py() for column in columns):
        _tidy_quotes(data, separator)
    return columns


def trimmed(columns: list[Any]) -> Table:
    filled = np.zeros(len(columns[0]), dtype=bool)
    for index in range(len(columns)):  # one at a time, so that the cells are never in memory twice
        columns[index] = pc.utf8_trim_whitespace(columns[index])
        release_memory()
        columns[index] = columns[index].combine_chunks()
        filled |= to_numpy(pc.not_equal(columns[index], ""))
        release_memory()
    rows = np.arange(1, len(filled) + 1, dtype=np.int32)
    if not filled.all():
        columns[:], rows = (texts.filter(filled) for texts in columns), rows[filled]
    return Table(tuple(Column("", "", texts, np.broadcast_to(False, len(rows)), rows) for texts in columns))


def _tidy_quotes(data: bytes, separator: str) -> bytes:
    """Drop the spaces before quoted cells, and refuse a stray quote that would swallow rows."""
    mark, inner_lines = re.escape(separator).encode(), 0

    def tidy(quoted: re.Match[bytes]) -> bytes:
        nonlocal inner_lines
        if b"\n" in quoted[1] and quoted[2] is None:
            row = data.count(b"\n", 0, quoted.start()) - inner_lines + 1
            raise UserError("tables.broken_quotes", row=str(row))
        inner_lines += quoted[1].count(b"\n")
        return quoted[0].lstrip(b" ")

    return re.sub(rb'(?<![^\n%b]) *+("(?:[^"]++|"")*+)("(?= *(?:%b|\n|\Z)))?' % (mark, mark), tidy, data)


def _find_separator(data: bytes) -> str:
    samples = {mark: _first_rows(data, mark) for mark in _SEPARATORS if mark.encode() in data[:_SAMPLE_BYTES]}
    scores = {
        mark: sum(len(row) > 1 and any(is_value(cell.strip()) for cell in row) for row in rows)
        for mark, rows in samples.items()
    }
    return next((mark for mark, score in scores.items() if 2 * score >= max(scores.values())), " ")


def _first_rows(data: bytes, separator: str) -> list[list[str]]:
    """Roughly: enough to tell the separator and the usual width."""
    start, marks = data[:_SAMPLE_BYTES].decode(errors="ignore"), f"[\n{_SEPARATORS}]"
    lines = re.sub(r'"([^"]*)"', lambda quoted: re.sub(marks, "", quoted[1]), start).split("\n")
    return [line.split(separator) for line in lines if line][:_SAMPLE_ROWS]


def _parse_any_width(data: bytes, separator: str, usual: int, lines: int) -> list[Any]:
    """Arrow reads rows of one width, so the others are set aside and read by their own widths."""
    texts: dict[int, bytearray] = defaultdict(bytearray)
    numbers: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def set_aside(row: Any) -> str:
        texts[row.actual_columns] += row.text.encode() + b"\n"
        numbers[row.actual_columns].append(row.number - 1)
        return "skip"

    check_extent(lines, min(usual, MAX_COLUMNS + 1))
    table = _parse(data, separator, usual, set_aside)
    if not texts:
        return list(table.columns)
    check_extent(lines, max(texts))
    parts = [table, *(_parse(bytes(text), separator, width) for width, text in texts.items())]
    others = np.concatenate(list(numbers.values()))
    places = np.delete(np.arange(len(table) + len(others), dtype=np.int32), others)
    order = np.argsort(np.concatenate([places, others]), kind="stable")
    columns = list(pa.concat_tables(parts, promote_options="default").columns)
    del table, parts
    for index in range(len(columns)):
        columns[index] = columns[index].take(order).fill_null("")
    return columns


def _parse(data: bytes, separator: str, width: int, other_width: Callable[[Any], str] | None = None) -> Any:
    names = [str(index) for index in range(width)]
    reading = arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=MEGABYTE)
    parsing = arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=True)
    parsing.invalid_row_handler = other_width
    as_text = arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    return arrow_csv.read_csv(pa.BufferReader(data or b"\n"), reading, parsing, as_text)

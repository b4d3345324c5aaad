"""Split text into cells: CSV, TSV, and tables that were typed or pasted."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import from_bytes

from bandit_app.text.i18n import UserError

from .arrow import arrow_csv, pa
from .grid import Block, RawCells, check_extent, to_block, to_grid
from .limits import MAX_TEXT_CELLS
from .notation import is_value

# Rarer in prose and numbers first: "A;1,5" splits at either mark, and means the semicolon.
_SEPARATORS = "\t;|,"
_SAMPLE_BYTES = 2**16
_PIECES = 64
_MIN_PIECE_BYTES = 2**13
_BLOCK_CELLS = 100_000
_INVISIBLE = ("\0", "\ufeff", "\u200b")


def decode(data: bytes) -> str:
    # Tables are not prose, so scoring them as prose picks wrongly: sample nothing, and the first
    # of Excel's encodings that fits the bytes wins.
    match = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if match is None:
        raise UserError("tables.not_text")
    return str(match)


def read_delimited(text: str) -> tuple[RawCells, str]:
    """The cells and their separator."""
    for character in _INVISIBLE:
        text = text.replace(character, "")
    data = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n").rstrip(b"\n") + b"\n"
    del text
    if hint := re.match(rb'(?i)"?sep=([\t ;|,:])"?[\t ;,]*\n', data):
        # Excel hides this line, so the next is row 1.
        separator, data = hint[1].decode(), data[hint.end() :]
    else:
        separator = _find_separator(data)
    lines = data.count(b"\n")
    if lines + data.count(separator.encode()) > MAX_TEXT_CELLS:
        raise UserError(
            "tables.too_many_cells", rows=lines, columns=data.count(separator.encode()) // lines + 1
        )
    try:
        blocks = _split_in_pieces(data, separator)
    except UserError as error:
        if error.key != "tables.broken_quotes":
            raise
        blocks = None  # A piece does not know its row numbers; the whole file does.
    if blocks is None or _height(blocks) != lines:
        blocks = list(_split(data, separator))
        if _height(blocks) != lines:
            # Some cell spans lines: make sure that it is not a stray quote swallowing rows.
            for _ in _records(data, separator, strict=True):
                pass
    del data
    return to_grid(blocks), separator


def _height(blocks: list[Block]) -> int:
    return sum(len(block[0]) for block in blocks)


def _records(data: bytes, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore", newline="")
    done = 0
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield record
            done += 1
    except csv.Error:
        raise UserError("tables.broken_quotes", row=str(done + 1)) from None


def _find_separator(data: bytes) -> str:
    sample = data.lstrip()[:_SAMPLE_BYTES]

    def rows_with_values(separator: str) -> int:
        rows = islice(_records(sample, separator), 200)
        return sum(len(row) > 1 and any(is_value(cell.strip()) for cell in row) for row in rows)

    scores = {separator: rows_with_values(separator) for separator in _SEPARATORS}
    best = max(scores.values())
    if best == 0:
        present = [separator for separator in _SEPARATORS if separator.encode() in sample]
        return present[0] if present else " "
    return next(separator for separator, score in scores.items() if 2 * score >= best)


def _split(data: bytes, separator: str) -> Iterator[Block]:
    """Split rows of any width."""
    rows: list[list[str]] = []
    height, width = 0, 1
    for record in _records(data, separator):
        rows.append(record)
        if len(record) > width:
            width = len(record)
            check_extent(height + len(rows), width)
        if len(rows) * width >= _BLOCK_CELLS:
            height += len(rows)
            check_extent(height, width)
            yield to_block(rows)
            rows = []
    yield to_block(rows)


def _split_in_pieces(data: bytes, separator: str) -> list[Block] | None:
    """Split a long file many times faster, or return None if its quotes need the careful way.

    Arrow reads only rows of one width, so a title or an odd row slows just the piece that holds it.
    """
    if len(data) < 2 * _MIN_PIECE_BYTES or separator == " " or b' "' in data:
        return None
    size, lines = max(_MIN_PIECE_BYTES, len(data) // _PIECES), data.count(b"\n")
    blocks: list[Block] = []
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + size) + 1 or len(data)
        piece, start = data[start:end], end
        if piece.count(b'"') % 2:
            return None
        width = max(len(next(_records(piece, separator))), 1)
        check_extent(lines, width)
        try:
            blocks += _split_even_rows(piece, separator, width)
        except pa.ArrowInvalid:
            blocks += _split(piece, separator)
    return blocks


def _split_even_rows(data: bytes, separator: str, width: int) -> list[Block]:
    names = [str(index) for index in range(width)]
    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(column_names=names, use_threads=False),
        arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=True),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return [batch.columns for batch in table.to_batches()]

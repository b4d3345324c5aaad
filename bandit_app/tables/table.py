"""A table as it was read: named columns of cells that remember their spreadsheet rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from bandit_app.text.i18n import Texts, UserError

from .arrow import Codes, Integers, Mask, Strings, pc, release_memory, to_numpy
from .words import fold

DecimalMark = Literal[".", ","]


def shorten(text: str, length: int = 60) -> str:
    """A cell as one short line of a message."""
    line = " ".join(text[: 10 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def listing(names: Iterable[str], most: int = 10) -> str:
    every = list(names)
    return ", ".join(map(shorten, every[:most])) + (", …" if len(every) > most else "")


@dataclass(frozen=True)
class Notice:
    """Something the user should know, as a catalogue message."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    def text(self, t: Texts) -> str:
        return t(self.key, **self.values)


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
    rows: Integers

    def __len__(self) -> int:
        return len(self.rows)

    def filled(self) -> Mask:
        return to_numpy(pc.not_equal(self.texts, ""))

    def text(self, index: int) -> str:
        return str(self.texts[int(index)].as_py())

    def take(self, indices: Integers) -> "Column":
        return Column(
            self.name, self.header, self.texts.take(indices), self.stored[indices], self.rows[indices]
        )

    def distinct(self) -> tuple[Integers, Codes]:
        """Where each distinct text first appears, and every cell's place in that list."""
        codes = to_numpy(self.texts.dictionary_encode().indices)
        release_memory()
        return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=np.int32(-1))), codes

    def cell(self, index: int) -> dict[str, object]:
        """The placeholders by which a message points at a cell."""
        return {
            "row": str(self.rows[index]),
            "column": shorten(self.name),
            "value": shorten(self.text(index)),
        }

    def refuse(self, faulty: Mask, key: str, **values: object) -> None:
        """Raise ``key`` for the first faulty cell, if there is one."""
        if faulty.any():
            raise UserError(key, **self.cell(int(faulty.argmax())), **values)


@dataclass(frozen=True, eq=False)
class Table:
    """The data rows of a file. ``separator`` is None for a workbook; ``decimal`` is the user's choice."""

    columns: tuple[Column, ...]
    header_row: int | None
    notes: tuple[Notice, ...] = ()
    separator: str | None = None
    decimal: DecimalMark | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def row_count(self) -> int:
        return len(self.columns[0])

    def column(self, name: str) -> Column:
        """The column of that name, in any letter case."""
        if name in (names := self.names):
            return self.columns[names.index(name)]
        for column in self.columns:
            if fold(column.name) == fold(name):
                return column
        raise UserError("tables.no_such_column", column=shorten(name), columns=listing(names, 30))

    def preview(self, rows: int = 10) -> dict[str, list[str]]:
        """The first cells of every column, as text."""
        return {column.name: column.texts[:rows].to_pylist() for column in self.columns}

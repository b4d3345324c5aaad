"""A table that someone is still correcting, and how far each version of it could be understood."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import release_memory
from .fit import fit_arms
from .guess import guess_layout
from .layout import Choices, Layout, Role
from .limits import MEGABYTE
from .read import read_table
from .result import Fit
from .table import DecimalMark, Table

HEAD_ROWS = 5
KEPT_BYTES = 20 * MEGABYTE  # a larger table is parsed again after a correction, instead of being kept

# Reading takes several times a file's size in memory, so large files take turns.
_LARGE_FILE = Lock()


@dataclass(frozen=True)
class Draft:
    """A file's bytes or a typed text, with the corrections made so far."""

    source: bytes | str = field(repr=False)
    file_name: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    decimal: DecimalMark | None = None
    choices: Choices = field(default_factory=Choices)

    def uncorrected(self) -> "Draft":
        return Draft(self.source, self.file_name)

    def retyped(self, text: str) -> "Draft":
        """Corrections outlast an edit that leaves the first line alone."""
        same_table = isinstance(self.source, str) and self.source.split("\n")[0] == text.split("\n")[0]
        return replace(self, source=text) if same_table else Draft(text)

    def with_role(self, layout: Layout, role: Role, column: str) -> "Draft":
        """Give ``column`` the role, taking it from any other. The shape stays as it is shown."""
        roles: dict[str, Any] = {
            other: name for other, name in self.choices.roles().items() if name != column
        }
        roles[role] = column
        return replace(self, choices=Choices(layout.shape, **roles))


@dataclass(frozen=True)
class Reading:
    """The stages that succeeded. Without a ``fit``, ``error`` says what stopped the next one.

    ``head`` holds the first few of the table's ``rows``.
    """

    head: Table | None = None
    rows: int = 0
    layout: Layout | None = None
    fit: Fit | None = None
    error: UserError | None = None


class Reader:
    """One visitor's reader, which works only when the draft has changed."""

    def __init__(self) -> None:
        self.sheets: tuple[str, ...] = ()  # known even while the chosen sheet cannot be read
        self._last: tuple[Draft, Reading] | None = None
        self._table: Table | None = None
        self._busy = Lock()  # a rerun can start while the run before it is still reading

    def read(self, draft: Draft) -> Reading:
        with self._busy:
            before, reading = self._last or (Draft(""), None)
            if reading and draft == before:
                return reading
            if draft.source != before.source:
                self.sheets = ()
            if replace(draft, decimal=before.decimal, choices=before.choices) != before:
                self._table = None
            with _LARGE_FILE if len(draft.source) > MEGABYTE else nullcontext():
                reading = self._understand(draft)
                release_memory()
            self._last = draft, reading
            return reading

    def _understand(self, draft: Draft) -> Reading:
        reading = Reading()
        try:
            table = self._table or read_table(draft.source, sheet=draft.sheet, header_row=draft.header_row)
            small = sum(column.texts.nbytes for column in table.columns) <= KEPT_BYTES
            self._table, self.sheets = table if small else None, table.sheets
            table = replace(table, decimal=draft.decimal)
            first = np.arange(min(table.row_count, HEAD_ROWS))
            head = replace(table, columns=tuple(column.take(first) for column in table.columns))
            reading = Reading(head, table.row_count)
            reading = replace(reading, layout=(layout := guess_layout(table, draft.choices)))
            return replace(reading, fit=fit_arms(table, layout))
        except UserError as error:
            # A copy, because the traceback would keep every intermediate array alive.
            return replace(reading, error=UserError(error.key, **error.values))

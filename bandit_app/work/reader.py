"""Reading for the dashboard. All but small tables take turns in a process that ends when it is done."""

from dataclasses import replace
from threading import Lock

from bandit_app import memory
from bandit_app.tables.draft import Draft, Reading, understand
from bandit_app.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE
from bandit_app.tables.read.workbook import is_workbook
from bandit_app.text.i18n import UserError
from bandit_app.work.process import ask_process
from bandit_app.work.uploads import LEAST_READING_BYTES, Upload, memory_refusal

# Up to these, a table is read in a few hundredths of a second.
SMALL_BYTES = 20_000
SMALL_WIDTH = 30
_MEDIUM_BYTES = MEGABYTE
# What reading takes at least: the libraries, and each byte once as text and once in a cell.
_LIBRARY_BYTES, _COPIES = 70 * 10**6, 2

MAX_WORKBOOK_MEMORY = 2000 * MEGABYTE  # for a workbook that the command reads

# A medium table does not wait behind large ones.
_LARGE, _MEDIUM = Lock(), Lock()


class Reader:
    """One visitor's reader, which works only when the draft has changed."""

    def __init__(self) -> None:
        self.sheets: tuple[str, ...] = ()  # known even while the chosen sheet cannot be read
        self._last: tuple[Draft, Reading] | None = None
        self._busy = Lock()  # a rerun can start while the run before it is still reading

    def read(self, draft: Draft) -> Reading:
        with self._busy:
            if self._last and draft == self._last[0]:
                return self._last[1]
            if self._last and draft.source != self._last[0].source:
                self.sheets = ()
            try:
                reading = _read(draft)
            except UserError as error:
                reading = Reading(error=UserError(error.key, **error.values))
            if isinstance(draft.source, Upload):
                draft.source.mark_read()
            self._last, self.sheets = (draft, reading), reading.head.sheets if reading.head else self.sheets
            return reading


def read_file(draft: Draft) -> Reading:
    """For the command, which shares its memory with nobody. Only a workbook needs a limit."""
    if isinstance(draft.source, bytes) and is_workbook(draft.source):
        return _in_child(draft, MAX_WORKBOOK_MEMORY) or Reading(error=_large_workbook())
    return understand(draft)


def _read(draft: Draft) -> Reading:
    source = draft.source
    assert isinstance(source, Upload | bytes | str)
    size = source.size if isinstance(source, Upload) else len(source)
    if isinstance(source, Upload) and not source.kept:
        raise UserError("tables.let_go")
    if size <= SMALL_BYTES and _is_narrow(plain := source.unpack() if isinstance(source, Upload) else source):
        return understand(replace(draft, source=plain))
    _allowance(size)  # so that a refusal does not wait in the queue
    with _MEDIUM if size <= _MEDIUM_BYTES else _LARGE:
        allowed = _allowance(size)
        reading = _in_child(draft, allowed)
    if reading is None:
        raise memory_refusal(allowed)
    return reading


def _in_child(draft: Draft, allowed: int) -> Reading | None:
    reading: Reading | None = ask_process(["-m", f"{__package__}.reader_process"], draft, allowed)
    return reading


def _large_workbook() -> UserError:
    return UserError("tables.large_workbook", unpacked=MAX_UNPACKED_BYTES // MEGABYTE)


def _allowance(size: int) -> int:
    """The memory that a reading may take now. Raises ``UserError`` if ``size`` bytes cannot fit in it."""
    allowed = max(memory.spare_bytes(), LEAST_READING_BYTES)
    if _LIBRARY_BYTES + _COPIES * size > allowed:
        raise memory_refusal(allowed)
    return allowed


def _is_narrow(source: bytes | str) -> bool:
    """Whether it is text with few cells in a line. A column costs more than a row."""
    text = source if isinstance(source, str) else source.decode("latin-1")
    widths = (line.count(mark) for line in text.split("\n") for mark in ",;|\t ")
    return not is_workbook(source) and max(widths) < SMALL_WIDTH

"""Reading visitors' tables. All but small ones take turns in a child process with a memory limit."""

from dataclasses import replace
from threading import Lock

from bandit_app import memory
from bandit_app.tables.draft import Draft, Reading, understand
from bandit_app.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE
from bandit_app.tables.read.workbook import is_workbook
from bandit_app.text.i18n import UserError
from bandit_app.work import reader_process
from bandit_app.work.child import Child, ChildEnded
from bandit_app.work.setback import Setback
from bandit_app.work.uploads import LEAST_READING_BYTES, Upload, memory_refusal

# Up to these, a table is read in a few hundredths of a second.
SMALL_BYTES = 20_000
SMALL_WIDTH = 30
_MEDIUM_BYTES = MEGABYTE
# What reading takes at least: the libraries, and each byte once as text and once in a cell.
_LIBRARY_BYTES, _COPIES = 70 * 10**6, 2

MAX_SECONDS = 300
MAX_WORKBOOK_MEMORY = 2000 * MEGABYTE  # for a workbook that the command reads
# These make the allocators give memory back as soon as it is free.
_THRIFT = {"ARROW_DEFAULT_MEMORY_POOL": "system", "MALLOC_MMAP_THRESHOLD_": "2000000"}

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
            if self._last and draft == self._last[0] and not isinstance(self._last[1].error, Setback):
                return self._last[1]
            if self._last and draft.source != self._last[0].source:
                self.sheets = ()
            try:
                reading = _read(draft)
            except UserError as error:  # copied, because its traceback would keep the table in memory
                reading = Reading(error=type(error)(error.key, **error.values))
            if isinstance(draft.source, Upload):
                draft.source.mark_read()
            self._last, self.sheets = (draft, reading), reading.head.sheets if reading.head else self.sheets
            return reading


def read_file(draft: Draft) -> Reading:
    """For the command, which shares its memory with nobody. Only a workbook needs a limit."""
    if isinstance(draft.source, bytes) and is_workbook(draft.source):
        return _in_child(draft, MAX_WORKBOOK_MEMORY)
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
        return _in_child(draft, _allowance(size))


def _in_child(draft: Draft, allowed: int) -> Reading:
    reading: Reading | None = None
    try:
        with (
            Child(reader_process.serve, niceness=10, environment=_THRIFT, silent=True) as child,
            child.limited(MAX_SECONDS, allowed),
        ):
            child.send(draft)
            reading = child.receive()
    except ChildEnded as ended:
        if ended.cause == "time":
            return Reading(error=UserError("tables.too_slow", seconds=MAX_SECONDS))
        if ended.cause == "died":
            return Reading(error=Setback("work.reader_died"))
    return reading or Reading(error=_out_of_memory(draft, allowed))


def _out_of_memory(draft: Draft, allowed: int) -> UserError:
    """A workbook's usual cause is a stray cell far from the table, which its message says."""
    start = draft.source.first_bytes() if isinstance(draft.source, Upload) else draft.source
    if isinstance(start, bytes) and is_workbook(start):
        return UserError("tables.large_workbook", unpacked=MAX_UNPACKED_BYTES // MEGABYTE)
    return memory_refusal(allowed)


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

"""Measure an xlsx sheet before it is loaded.

Calamine allocates a sheet's whole rectangle and copies a shared text into every cell that uses it,
so a small file can ask for more memory than there is. That aborts the process rather than raising.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from bandit_app.text.i18n import UserError

from .limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

Attributes = dict[str, str]
# A rectangle beyond this size must have one cell in _SPARSEST filled.
_SMALL_AREA = 1_000_000
_SPARSEST = 50


def _too_large() -> UserError:
    return UserError("tables.unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def _refuse_doctype(*_: object) -> None:
    raise BadZipFile("a workbook has no document type declarations")


@lru_cache(maxsize=4096)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise BadZipFile("not a column")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


class _Extent:
    """Follows a sheet's XML and stops as soon as the sheet is too large."""

    def __init__(self, text_lengths: list[int]) -> None:
        self._text_lengths = text_lengths
        self._row = self._column = self._characters = 0
        self._cell_row = 0
        self._shared = False
        self._index: str | None = None
        self.top = self.left = 2**32
        self.bottom = self.right = self.filled = 0

    @property
    def height(self) -> int:
        return max(self.bottom - self.top + 1, 0)

    @property
    def width(self) -> int:
        return max(self.right - self.left + 1, 0)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.count_shared_text()
        if tag == "c":
            self._shared = attributes.get("t") == "s"
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self._column, self._cell_row = _column_number(letters), int(reference[len(letters) :])
            else:
                self._column, self._cell_row = self._column + 1, self._row
        elif tag in ("v", "is"):
            self._index = "" if self._shared else None
            self._fill(self._cell_row, self._column)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0

    def text(self, text: str) -> None:
        if self._index is not None:
            self._index += text

    def count_shared_text(self) -> None:
        if self._index and self._index.strip():
            self._characters += self._text_lengths[int(self._index)]
            if self._characters > MAX_UNPACKED_BYTES:
                raise _too_large()
        self._index = None

    def _fill(self, row: int, column: int) -> None:
        self.filled += 1
        if not (self.top <= row <= self.bottom and self.left <= column <= self.right):
            self.top, self.bottom = min(self.top, row), max(self.bottom, row)
            self.left, self.right = min(self.left, column), max(self.right, column)
            self.refuse_beyond(MAX_SHEET_CELLS)

    def refuse_beyond(self, cells: int) -> None:
        if self.height * self.width > cells:
            raise UserError("tables.too_many_cells", rows=self.height, columns=self.width)


class WorkbookSize:
    """Refuses a workbook that unpacks to too much, and measures its sheets."""

    def __init__(self, archive: ZipFile) -> None:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large()
        self._archive = archive
        self._members = {member.filename.lower().replace("\\", "/"): member for member in archive.infolist()}
        # The checksums show that the stated sizes are true.
        if len(self._members) != len(archive.infolist()) or archive.testzip():
            raise BadZipFile("damaged archive")
        self._paths = self._sheet_paths()
        self._text_lengths = self._shared_text_lengths()

    def measure(self, sheet: str) -> tuple[int, int]:
        """The height and width of the filled cells' rectangle, if it is safe to load."""
        extent = _Extent(self._text_lengths)
        self._scan(self._paths[sheet], extent.start, extent.text)
        extent.count_shared_text()
        extent.refuse_beyond(max(_SMALL_AREA, _SPARSEST * extent.filled))
        return extent.height, extent.width

    def _scan(
        self, path: str, start: Callable[[str, Attributes], None], text: Callable[[str], None] | None = None
    ) -> None:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
        parser.CharacterDataHandler = text
        with self._archive.open(self._members[path.lower()]) as member:
            while chunk := member.read(MEGABYTE):
                parser.Parse(chunk)
        parser.Parse(b"", True)

    def _elements(self, path: str, wanted: str) -> list[Attributes]:
        found: list[Attributes] = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag == wanted:
                found.append({name.rpartition(":")[2]: value for name, value in attributes.items()})

        self._scan(path, start)
        return found

    def _sheet_paths(self) -> dict[str, str]:
        targets = {
            link["Id"]: "xl/" + link["Target"].removeprefix("/").removeprefix("xl/")
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        sheets = self._elements("xl/workbook.xml", "sheet")
        return {sheet["name"]: targets[sheet["id"]] for sheet in reversed(sheets)}

    def _shared_text_lengths(self) -> list[int]:
        lengths: list[int] = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "si":
                lengths.append(0)
            elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_SHEET_CELLS:
                raise _too_large()

        def text(characters: str) -> None:
            if lengths:
                lengths[-1] += len(characters)

        if "xl/sharedstrings.xml" in self._members:
            self._scan("xl/sharedstrings.xml", start, text)
        return lengths

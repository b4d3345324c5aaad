"""Standard input and output, whatever they are connected to."""

import codecs
import io
import os
import sys
import unicodedata
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from bandit_app.experiments import documents
from bandit_app.exports.text import printable
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.progress import progress_bar as progress_bar

# One character each, so that columns stay aligned.
LOOKALIKES = {"−": "-", "–": "-", "·": "|", "×": "x", "“": '"', "”": '"', "’": "'", "…": "~"}


class Failure(UserError):
    """The input was good, and the work still could not be done."""


def read(path: str, most_bytes: int) -> bytes:
    """The file, or standard input for ``-``. One byte past the limit is enough to refuse it."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise UserError("cli.unreadable", path=path, cause=error.strerror) from None


def read_document(t: Texts, path: str) -> Any:
    return documents.parse_json(read(path, documents.MAX_BYTES), lambda notice: tell(notice.text(t)))


def write(text: str, *, is_data: bool = False) -> None:
    """Data on its way to a file or a pipe is UTF-8 in any locale, so that no name loses a letter."""
    if is_data and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again at exit
        if isinstance(error, BrokenPipeError):
            raise
        raise Failure("cli.unwritable", path="stdout", cause=error.strerror) from None


def tell(message: str) -> None:
    """One line on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def tolerate_any_encoding() -> None:
    """Where the locale lacks a character, print one that looks like it."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    bare, name = unicodedata.normalize("NFKD", character)[0], unicodedata.name(character, "")
    initial = name.split()[-1][0].lower() if name.startswith("GREEK") else "?"
    return LOOKALIKES.get(character, bare if bare.isascii() else initial), error.start + 1

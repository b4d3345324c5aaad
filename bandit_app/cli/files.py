"""Writing a file whole or not at all."""

import os
import secrets
import tempfile
from pathlib import Path

from bandit_app.cli.streams import Failure
from bandit_app.text.i18n import UserError


def check_writable(path: Path, source: Path) -> None:
    """Refuses now what ``write_whole`` could not do, or should not, once the work is done."""
    try:
        if path.exists():
            if not path.is_file():
                raise UserError("cli.not_a_file", path=str(path))
            if source.exists() and path.samefile(source):
                raise UserError("cli.overwrites_source", path=str(path))
            path.open("ab").close()
        tempfile.TemporaryFile(dir=_target(path).parent).close()
    except OSError as error:
        raise UserError("cli.unwritable", path=str(path), cause=error.strerror) from None


def write_whole(path: Path, text: str) -> None:
    target = _target(path)
    draft = target.with_name(f".bandit-arena-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Failure("cli.unwritable", path=str(path), cause=error.strerror) from None
    finally:
        draft.unlink(missing_ok=True)


def _target(path: Path) -> Path:
    """A symbolic link stays, and the file behind it is replaced."""
    return Path(os.path.realpath(path))

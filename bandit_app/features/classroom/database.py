"""The SQLite file that holds every room. Each change is committed before anyone is told of it."""

import errno
import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

from bandit_app.text.i18n import UserError

VERSION = 2
FILE_NAME = "rooms.sqlite"
# The first makes a new file, and each of the others takes a file from one version to the next.
SCHEMAS = [Path(__file__).with_name(f"schema_{version + 1}.sql") for version in range(VERSION)]
LOCK_SECONDS = 2  # how long to wait for another program that holds the file


class Database:
    """One connection, which the visitors' threads take in turn. Without a ``path`` it is in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._lock = path, threading.RLock()
        with _explained(), ExitStack() as on_failure:
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(self._connection.close)
            self._connection.row_factory = sqlite3.Row
            self._prepare()
            self.identity: str = self.value("SELECT identity FROM store")
            on_failure.pop_all()

    def _prepare(self) -> None:
        if (version := self.value("PRAGMA user_version")) > VERSION:
            raise UserError("room.newer_file", file=FILE_NAME, found=version, known=VERSION)
        if (finding := self.value("PRAGMA quick_check")) != "ok":
            raise UserError("room.damaged_file", file=FILE_NAME, cause=finding.splitlines()[-1])
        # A commit in WAL mode outlives a killed process without waiting for the disk.
        self._connection.executescript(f"""
            PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
            BEGIN IMMEDIATE;
            {"".join(schema.read_text(encoding="utf-8") for schema in SCHEMAS[version:])}
            INSERT INTO store SELECT '{secrets.token_hex(8)}' WHERE NOT EXISTS (SELECT * FROM store);
            PRAGMA user_version = {VERSION};
            COMMIT;
        """)

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Where no file can ever be made, the class goes on in memory, and ``durable`` says so.

        Any other trouble raises, because the rooms may be whole and the next try may reach them.
        """
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise UserError("room.disk_failed", cause=error.strerror) from None
        path = folder / FILE_NAME
        can_hold_rooms = os.access(path, os.F_OK) or (os.access(folder, os.W_OK) and folder.is_dir())
        return cls(path if can_hold_rooms else None)

    @property
    def durable(self) -> bool:
        """Whether rooms would outlive a restart."""
        return self._path is not None and self._path.exists()

    @property
    def revision(self) -> tuple[int, int]:
        """It changes whenever this connection or another writes."""
        return self._connection.total_changes, self.value("PRAGMA data_version")

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._lock, _explained():
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        return (self.row(sql, *values) or [None])[0]

    def change(self, sql: str, *values: object) -> int:
        """Returns how many rows the statement changed."""
        with self._lock, _explained():
            return self._connection.execute(sql, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, _explained(), self._connection:  # which commits, or rolls back after an error
            self.change("BEGIN IMMEDIATE")
            yield

    def empty_log(self) -> None:
        """Moves the write-ahead log into the file. The log would also keep copies of deleted rows."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._connection.close()


@contextmanager
def _explained() -> Iterator[None]:
    """Faults of the disk or the file become messages. Those of a statement stay what they are."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise UserError("room.disk_failed", cause=error) from None
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        raise UserError("room.damaged_file", file=FILE_NAME, cause=error) from None

"""The SQLite file that holds every room. Each change is committed before anyone is told of it."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from bandit_app.text.i18n import UserError

VERSION = 1
FILE_NAME = "rooms.sqlite"
SCHEMA = Path(__file__).with_name("schema.sql")


class Database:
    """One connection, which the visitors' threads take in turn. Without a ``path`` it is in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._lock = path, threading.RLock()
        self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise UserError("room.newer_file", file=FILE_NAME, found=version, known=VERSION)
        # A commit in WAL mode outlives a killed process without waiting for the disk.
        self._connection.executescript(f"""
            PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
            BEGIN IMMEDIATE;
            {"" if version else SCHEMA.read_text(encoding="utf-8")}
            INSERT INTO store SELECT '{secrets.token_hex(8)}' WHERE NOT EXISTS (SELECT * FROM store);
            PRAGMA user_version = {VERSION};
            COMMIT;
        """)
        self.identity: str = self.value("SELECT identity FROM store")

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Where the folder cannot be written, the class goes on in memory, and ``durable`` says so."""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return cls(folder / FILE_NAME)
        except (OSError, sqlite3.OperationalError):
            return cls()
        except sqlite3.DatabaseError as error:
            raise UserError("room.damaged_file", file=FILE_NAME, cause=error) from None

    @property
    def durable(self) -> bool:
        """Whether rooms would outlive a restart."""
        return self._path is not None and self._path.exists()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        try:
            with self._lock:
                return self._connection.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            raise UserError("room.disk_failed", cause=error) from None

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        return (self.row(sql, *values) or [None])[0]

    def change(self, sql: str, *values: object) -> int:
        """Returns how many rows the statement changed."""
        with self._lock:
            self.rows(sql, *values)
            return int(self.value("SELECT changes()"))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._connection:  # which rolls back after an error
            self.change("BEGIN IMMEDIATE")
            yield
            self.change("COMMIT")

    def erase_deleted(self) -> None:
        """The write-ahead log would keep copies of deleted rows."""
        self.change("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

"""Rooms, from start to deletion."""

import secrets
import time
from dataclasses import dataclass, field
from functools import lru_cache

from bandit_app.features.classroom.access import new_code
from bandit_app.features.classroom.database import Database
from bandit_app.features.lesson import USUAL, Lesson, as_json, read_file, shipped
from bandit_app.text.i18n import UserError
from bandit_core.document.experiment import MAX_SEED

MAX_ROOMS = 50
KEPT_DAYS = 7  # after the host's last action
EMPTY_ROOM_SECONDS = 3600  # after this, a room that nobody joined may make way for a new one


@dataclass(frozen=True)
class Room:
    """A row of ``rooms``. The seeds never leave the server before their reveal."""

    code: str
    host: str
    touched: float = field(compare=False)
    activity: str
    slide: str
    locked: bool
    names_hidden: bool
    game_seed: int
    game_revealed: bool
    practice_seed: int
    practice_baselines: str | None = field(compare=False)
    final_seed: int | None
    last_final_seed: int | None
    stored_lesson: str | None = field(repr=False)

    @property
    def lesson(self) -> Lesson:
        return _read(self.stored_lesson) if self.stored_lesson else shipped()[USUAL]


@lru_cache(MAX_ROOMS)
def _read(stored: str) -> Lesson:
    return read_file(stored.encode())


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED)


def start(db: Database, host: str, lesson: Lesson | None = None) -> Room:
    """A device hosts one room, so a double tap starts one."""
    with db.transaction():
        while not (room := hosted_by(db, host)):
            _make_space(db)
            db.change(
                "INSERT OR IGNORE INTO rooms (code, host, touched, game_seed, practice_seed, lesson)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                *(new_code(), host, time.time(), new_seed(), new_seed(), lesson and as_json(lesson.document)),
            )
    return room


def has_begun(db: Database, room: Room) -> bool:
    """Whether it holds anything that belongs to its lesson."""
    return bool(
        db.value(
            "SELECT game_revealed OR coalesce(practice_baselines, final_seed, last_final_seed) IS NOT NULL"
            " OR EXISTS (SELECT * FROM questions WHERE room = code)"
            " OR EXISTS (SELECT * FROM participants WHERE room = code AND pulls != '[]')"
            " FROM rooms WHERE code = ?",
            room.code,
        )
    )


def change_lesson(db: Database, room: Room, lesson: Lesson) -> None:
    """Those who have joined stay."""
    with db.transaction():
        if has_begun(db, room):
            raise UserError("room.lesson_has_begun")
        update(db, room, lesson=as_json(lesson.document), activity="lobby", slide="lobby")


def _make_space(db: Database) -> None:
    if db.value("SELECT count(*) FROM rooms") < MAX_ROOMS:
        return
    unused = db.value(
        "SELECT code FROM rooms WHERE touched < ? AND code NOT IN (SELECT room FROM participants)"
        " ORDER BY touched",
        time.time() - EMPTY_ROOM_SECONDS,
    )
    if unused is None:
        raise UserError("room.too_many_rooms", limit=MAX_ROOMS)
    db.change("DELETE FROM rooms WHERE code = ?", unused)


def find(db: Database, code: str) -> Room | None:
    row = db.row("SELECT * FROM rooms WHERE code = ?", code)
    return Room(*row) if row else None


def hosted_by(db: Database, host: str) -> Room | None:
    row = db.row("SELECT * FROM rooms WHERE host = ?", host)
    return Room(*row) if row else None


def update(db: Database, room: Room, **columns: object) -> None:
    """A host's action. It does nothing if the room has moved to another device since it was read."""
    assignments = "".join(f", {name} = ?" for name in columns)
    db.change(
        f"UPDATE rooms SET touched = ?{assignments} WHERE code = ? AND host = ?",
        *(time.time(), *columns.values(), room.code, room.host),
    )


def touch(db: Database, code: str) -> None:
    """For a host's action that changes another table. Phones look again whenever ``touched`` changes."""
    db.change("UPDATE rooms SET touched = ? WHERE code = ?", time.time(), code)


def last_touched(db: Database) -> dict[str, float]:
    """By code."""
    return {row["code"]: row["touched"] for row in db.rows("SELECT code, touched FROM rooms")}


def hand_over(db: Database, room: Room, device: str) -> None:
    with db.transaction():
        if hosted_by(db, device):
            raise UserError("room.device_is_hosting")
        update(db, room, host=device)


def end(db: Database, room: Room) -> None:
    _delete(db, "code = ? AND host = ?", room.code, room.host)


def expire(db: Database) -> None:
    _delete(db, "touched < ?", time.time() - KEPT_DAYS * 86_400)


def _delete(db: Database, condition: str, *values: object) -> None:
    """It reads first, so that a file which cannot be written just now can still be read."""
    if db.row(f"SELECT code FROM rooms WHERE {condition}", *values):
        db.change(f"DELETE FROM rooms WHERE {condition}", *values)
        db.empty_log()

"""The file of rooms: across restarts and releases, and on a disk that fails."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bandit_app.features.classroom import (
    activities,
    database,
    downloads,
    moderation,
    questions,
    rooms,
    shared,
    tournament,
)
from bandit_app.features.classroom.access import Connection
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.handout import Handout
from bandit_app.text.i18n import Texts, UserError
from tests.support.classroom import Class, Phone, simulate
from tests.support.server import ROOT

RELEASED = ROOT / "tests" / "data" / "released"


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The server's file, which it has yet to open."""
    monkeypatch.setenv("BANDIT_ARENA_DATA", str(tmp_path))
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    yield tmp_path / database.FILE_NAME
    shared.close()


@pytest.fixture
def phone(file):
    """In a room of a server that has stopped."""
    phone = Class(shared.database()).join("Otter")
    shared.close()
    return phone


def reply_to(phone):
    return shared.answer(
        Texts(), Connection(), {"id": 1, "device": phone.key, "room": phone.owner.code}
    ).reply


def test_a_room_of_schema_1_opens_whole_and_can_be_ranked_again(file):
    """The dump and what it showed were written by release 478dda0."""
    shown = json.loads((RELEASED / "rooms.json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(file)) as released:
        released.executescript((RELEASED / "rooms.sql").read_text(encoding="utf-8"))
    Database.open(file.parent).close()
    room = Class(Database.open(file.parent), shown["code"])
    room.update_standings()
    written = {name: write(Texts(), room.db, room.room) for name, write in downloads.TABLES.items()}
    assert written == shown["downloads"]
    for key, table in zip(shown["keys"], shown["tables"], strict=True):
        (phone := Phone(room)).key = key
        assert phone.screen.get("table") == table
    before = tournament.standings(room.db, room.room)
    moderation.remove(room.db, room.room, room.person(1))
    room.update_standings()
    after = tournament.standings(room.db, room.room)
    assert [each.place for each in after] == [1, 2, 3, 4]
    others = [each.regret for each in before if each.participant != room.person(1).id]
    assert [each.regret for each in after] == pytest.approx(others)


def test_a_room_of_schema_1_goes_on_with_its_lesson_and_its_own_questions(file):
    code = json.loads((RELEASED / "rooms.json").read_text(encoding="utf-8"))["code"]
    with closing(sqlite3.connect(file)) as released:
        released.executescript((RELEASED / "rooms.sql").read_text(encoding="utf-8"))
    room = Class(Database.open(file.parent), code)
    assert activities.in_order(room.db, room.room)[-4:] == [
        "lesson/finale",
        "asked/1",
        "tournament",
        "finish",
    ]
    phone = room.join("Newcomer")
    for question in questions.asked(room.db, room.room):
        room.go(question.activity)
        assert phone.screen["choices"] == question.wording(Texts()).choices
        assert len(phone.screen["html"]["choices"]) == len(questions.tally(room.db, question))
        assert activities.slides_of(room.db, room.room, question.activity)[:3] == (
            "question",
            "votes",
            "answer",
        )
    page = Handout(Texts(), room.db, room.room, "http://127.0.0.1/", simulate).page()
    assert "Extra question 1" in page and "✓" in page


def test_a_room_outlives_its_server_and_expires(tmp_path, monkeypatch):
    room = Class(Database.open(tmp_path))
    phone = room.join("Otter")
    room.go("game")
    paid = phone.send(kind="pull", step=0, arm=2)["screen"]["paid"]
    room.db = Database.open(tmp_path)
    assert phone.screen["paid"] == paid
    assert not any(phone.key.encode() in file.read_bytes() for file in tmp_path.iterdir())
    later = time.time() + rooms.KEPT_DAYS * 86_400 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    rooms.expire(room.db)
    assert "has ended" in phone.screen["notice"]
    room.db = Database.open(tmp_path / "wiped")
    assert "lost its rooms" in phone.screen["notice"]


def test_a_lock_at_first_use_passes_and_the_rooms_are_there(file, phone):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "database is locked" in reply_to(phone)["trouble"]
    assert "Otter" in reply_to(phone)["screen"]["who"] and shared.database().durable


def test_a_full_disk_at_first_use_passes_and_the_rooms_are_there(phone):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        reply = reply_to(phone)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "still there" in reply["trouble"]
    assert "Otter" in reply_to(phone)["screen"]["who"] and shared.database().durable


@pytest.mark.parametrize("while_open", [False, True])
def test_damage_on_any_page_of_the_file_is_named(file, phone, while_open):
    whole, size, troubles = file.read_bytes(), 4096, []
    for start in range(0, len(whole), size):
        if while_open:
            shared.database().empty_log()
        with file.open("r+b") as damaged:
            damaged.seek(start)
            damaged.write(b"\xff" * size)
        if while_open:
            shared.database().rows("PRAGMA shrink_memory")
        troubles.append(reply_to(phone).get("trouble"))
        shared.close()
        file.write_bytes(whole)
    assert all("is damaged" in trouble for trouble in troubles if trouble)
    assert any(troubles) if while_open else all(troubles)


def test_a_folder_that_cannot_be_made_and_a_newer_file_are_named(file):
    with closing(sqlite3.connect(file)) as newer:
        newer.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    assert not Database.open(file / "folder").durable
    with pytest.raises(UserError, match="schema version"):
        Database.open(file.parent)


def test_after_a_clean_stop_the_file_alone_holds_the_rooms(file, phone, tmp_path_factory):
    shutil.copy(file, elsewhere := tmp_path_factory.mktemp("copy"))
    phone.owner.db = Database.open(elsewhere)
    assert "Otter" in phone.screen["who"]

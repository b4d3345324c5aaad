"""The people in a room. A participant is a browser: its device key is all that it needs to come back."""

import json
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from bandit_app.features.classroom import rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import Texts, UserError

MAX_PARTICIPANTS = 400
MAX_NICKNAME = 20
BLANK_LETTERS = "\u115f\u1160\u2800"  # Unicode calls them letters or symbols, but they show nothing


@dataclass(frozen=True)
class Participant:
    """A row of ``participants``."""

    id: int
    room: str
    device: str
    number: int
    nickname: str | None
    removed: bool
    stored_pulls: str
    regret: float | None

    @cached_property
    def pulls(self) -> list[tuple[int, float]]:
        return [(arm, reward) for arm, reward in json.loads(self.stored_pulls)]

    def name(self, t: Texts, *, hidden: bool = False) -> str:
        return (not hidden and self.nickname) or t("room.player", number=self.number)

    def both_names(self, t: Texts) -> str:
        """The nickname, and what stands for it while names are hidden."""
        return " · ".join(dict.fromkeys((self.name(t), self.name(t, hidden=True))))


def read_nickname(typed: str) -> str:
    """One line without invisible characters, so that two names that look the same are the same."""
    text = " ".join(unicodedata.normalize("NFKC", typed[: 20 * MAX_NICKNAME]).split())
    visible = (
        c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs") and c not in BLANK_LETTERS
    )
    nickname = " ".join("".join(visible).split())
    if all(unicodedata.category(character)[0] in "MZ" for character in nickname):
        raise UserError("room.no_nickname")
    if len(nickname) > MAX_NICKNAME:
        raise UserError("room.long_nickname", limit=MAX_NICKNAME)
    return nickname


def find(db: Database, code: str, device: str) -> Participant | None:
    row = db.row("SELECT * FROM participants WHERE room = ? AND device = ?", code, device)
    return Participant(*row) if row else None


def present(db: Database, room: Room) -> list[Participant]:
    """In order of arrival."""
    rows = db.rows("SELECT * FROM participants WHERE room = ? AND NOT removed ORDER BY number", room.code)
    return [Participant(*row) for row in rows]


def count(db: Database, room: Room) -> int:
    return int(db.value("SELECT count(*) FROM participants WHERE room = ? AND NOT removed", room.code))


def join(db: Database, room: Room, device: str, typed_nickname: str) -> None:
    """A device that is in the room already stays who it was."""
    with db.transaction():
        if find(db, room.code, device):
            return
        if room.locked:
            raise UserError("room.locked")
        if count(db, room) >= MAX_PARTICIPANTS:
            raise UserError("room.full", limit=MAX_PARTICIPANTS)
        nickname = read_nickname(typed_nickname)
        taken = db.value(
            "SELECT group_concat(nickname, char(10)) FROM participants WHERE room = ?", room.code
        )
        if nickname.casefold() in (taken or "").casefold().split("\n"):
            raise UserError("room.nickname_taken", nickname=nickname)
        db.change(
            "INSERT INTO participants (room, device, nickname, number)"
            " SELECT ?, ?, ?, count(*) + 1 FROM participants WHERE room = ?",
            *(room.code, device, nickname, room.code),
        )


def remove_name(db: Database, room: Room, participant: Participant) -> None:
    db.change("UPDATE participants SET nickname = NULL WHERE room = ? AND id = ?", room.code, participant.id)
    rooms.touch(db, room.code)


def remove(db: Database, room: Room, participant: Participant) -> None:
    """All that they did is deleted. Their device stays on record, so that it cannot join again."""
    with db.transaction():
        if db.row("SELECT * FROM standings WHERE participant = ?", participant.id):
            db.change("DELETE FROM standings WHERE room = ?", room.code)  # to be ranked without them
        db.change("DELETE FROM participants WHERE id = ?", participant.id)
        db.change(
            "INSERT OR IGNORE INTO participants (room, device, number, removed) VALUES (?, ?, ?, 1)",
            *(room.code, participant.device, participant.number),
        )
        rooms.touch(db, room.code)

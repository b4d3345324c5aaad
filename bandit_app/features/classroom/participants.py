"""The people in a room. A participant is a browser: its device key is all that it needs to come back."""

import json
from dataclasses import dataclass
from functools import cached_property

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.nicknames import read_nickname
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import Texts, UserError

MAX_PARTICIPANTS = 400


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
    removed_nickname: str | None
    former_device: str | None

    @cached_property
    def pulls(self) -> list[tuple[int, float]]:
        return [(arm, reward) for arm, reward in json.loads(self.stored_pulls)]

    def name(self, t: Texts, *, hidden: bool = False) -> str:
        return (not hidden and self.nickname) or t("room.player", number=self.number)

    def both_names(self, t: Texts) -> str:
        """The nickname, and what stands for it while names are hidden."""
        return " · ".join(dict.fromkeys((self.name(t), self.name(t, hidden=True))))


def find(db: Database, code: str, device: str) -> Participant | None:
    row = db.row("SELECT * FROM participants WHERE room = ? AND device = ?", code, device)
    return Participant(*row) if row else None


def everyone(db: Database, room: Room) -> list[Participant]:
    """In order of arrival, with those who were removed."""
    rows = db.rows("SELECT * FROM participants WHERE room = ? ORDER BY number", room.code)
    return [Participant(*row) for row in rows]


def present(db: Database, room: Room) -> list[Participant]:
    return [each for each in everyone(db, room) if not each.removed]


def count(db: Database, room: Room) -> int:
    return int(db.value("SELECT count(*) FROM participants WHERE room = ? AND NOT removed", room.code))


class NoNewPlace(UserError):
    """A refusal that someone would meet who has a place already, in another browser."""


def join(db: Database, room: Room, device: str, typed_nickname: str) -> None:
    """A device that is in the room already stays who it was."""
    with db.transaction():
        if find(db, room.code, device):
            return
        if room.locked:
            raise NoNewPlace("room.locked")
        if count(db, room) >= MAX_PARTICIPANTS:
            raise NoNewPlace("room.full", limit=MAX_PARTICIPANTS)
        db.change(
            "INSERT INTO participants (room, device, nickname, number)"
            " SELECT ?, ?, ?, count(*) + 1 FROM participants WHERE room = ?",
            *(room.code, device, _free_nickname(db, room.code, typed_nickname), room.code),
        )


def _free_nickname(db: Database, code: str, typed: str) -> str:
    nickname = read_nickname(typed)
    [(taken, removed)] = db.rows(
        "SELECT group_concat(nickname, char(10)), group_concat(removed_nickname, char(10))"
        " FROM participants WHERE room = ?",
        code,
    )
    if nickname.casefold() in (taken or "").casefold().split("\n"):
        raise NoNewPlace("room.nickname_taken", nickname=nickname)
    if nickname.casefold() in (removed or "").casefold().split("\n"):
        raise UserError("room.nickname_removed")
    return nickname


def rename(db: Database, participant: Participant, typed_nickname: str) -> None:
    """Only someone whose name was removed gets another."""
    with db.transaction():
        if db.value("SELECT nickname IS NULL FROM participants WHERE id = ?", participant.id):
            nickname = _free_nickname(db, participant.room, typed_nickname)
            db.change("UPDATE participants SET nickname = ? WHERE id = ?", nickname, participant.id)


def move(db: Database, participant: Participant, device: str) -> None:
    """Gives the place, with all that was done in it, to another browser."""
    with db.transaction():
        if find(db, participant.room, device):
            raise UserError("room.device_has_place")
        db.change(
            "UPDATE participants SET former_device = device, device = ? WHERE id = ?", device, participant.id
        )


def has_moved(db: Database, code: str, device: str) -> bool:
    return bool(db.row("SELECT id FROM participants WHERE room = ? AND former_device = ?", code, device))

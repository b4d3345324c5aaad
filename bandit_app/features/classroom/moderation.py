"""What the host can do about a person. Nothing is deleted, so each step can be taken back."""

from bandit_app.features.classroom import participants, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room


def remove(db: Database, room: Room, participant: Participant) -> None:
    """They count nowhere, and their browser cannot join again."""
    _set(db, room, participant, "removed = 1")


def bring_back(db: Database, room: Room, participant: Participant) -> None:
    _set(db, room, participant, "removed = 0")


def remove_name(db: Database, room: Room, participant: Participant) -> None:
    """They may choose another."""
    _set(db, room, participant, "removed_nickname = coalesce(nickname, removed_nickname), nickname = NULL")


def give_name_back(db: Database, room: Room, participant: Participant) -> None:
    _set(db, room, participant, "nickname = coalesce(nickname, removed_nickname)")


def _set(db: Database, room: Room, participant: Participant, assignments: str) -> None:
    with db.transaction():
        db.change(
            f"UPDATE participants SET {assignments} WHERE room = ? AND id = ?", room.code, participant.id
        )
        rooms.touch(db, room.code)


def removals(db: Database, room: Room) -> list[Participant]:
    """Those who were removed, or are still without the name that was."""
    everyone = participants.everyone(db, room)
    return [each for each in everyone if each.removed or (each.removed_nickname and not each.nickname)]

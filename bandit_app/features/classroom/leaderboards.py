"""Who leads in each part of the hour."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from bandit_app.features.classroom import participants, questions, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room


class Placed(NamedTuple):
    place: int
    participant: int
    score: float


def _placed(scores: Mapping[int, float], sign: int = 1) -> list[Placed]:
    """The lowest score first, or the highest with a ``sign`` of −1. Equal scores share the better place."""
    ordered = sorted(sign * score for score in scores.values())
    return sorted(Placed(bisect_left(ordered, sign * score) + 1, who, score) for who, score in scores.items())


def game(db: Database, room: Room) -> list[Placed]:
    """By regret. Empty before the reveal."""
    present = participants.present(db, room) if room.game_revealed else []
    return _placed({each.id: each.regret for each in present if each.regret is not None})


def predictions(db: Database, room: Room) -> list[Placed]:
    records = {each.id: questions.record(db, each) for each in participants.present(db, room)}
    return _placed({who: right for who, (right, _) in records.items() if right}, -1)


def final(db: Database, room: Room) -> list[Placed]:
    standings = tournament.standings(db, room)
    return [Placed(each.place, each.participant, each.regret) for each in standings if each.participant]

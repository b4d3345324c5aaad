"""Simulating a room's steps before the class reaches them, so that Reveal finds them in the cache."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from bandit_app.features.classroom import activities, game, rooms, shared
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import first_screen
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.budget import check_budget
from bandit_app.work.pieces import Piece, Simulation

Batch = tuple[Piece[Any], ...]


@dataclass
class _Progress:
    tried: set[int] = field(default_factory=set)  # a hash of each batch
    running: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(rooms.MAX_ROOMS)
def _progress(code: str) -> _Progress:
    return _Progress()


def work_ahead(db: Database, room: Room) -> Iterator[Batch]:
    """A batch for each screen of results from where the room is, the nearest first."""
    order = activities.in_order(db, room)
    for activity in order[order.index(room.activity) :]:
        if activity == activities.GAME:
            yield tuple(Simulation.each(game.experiment_of(room)))
        elif step := activities.step_of(db, room, activity):
            for demo in filter(None, (step.demo, step.cure)):
                yield tuple(first_screen(Texts(), step, demo).pieces(demo.build(step.usual)))


def prepare(db: Database, room: Room) -> None:
    """Returns at once. A room has one batch in the queues at a time, where it takes turns with visitors."""
    if (progress := _progress(room.code)).running.acquire(blocking=False):
        threading.Thread(target=_prepare, args=(db, room.code, progress), daemon=True, name="ahead").start()


def _prepare(db: Database, code: str, progress: _Progress) -> None:
    """The room is read again after each batch, since it may have moved, gained a question or ended."""
    try:
        while room := rooms.find(db, code):
            if not (batch := next((b for b in work_ahead(db, room) if hash(b) not in progress.tried), None)):
                break
            progress.tried.add(hash(batch))
            with suppress(UserError):  # the step will say so, or try again
                check_budget(batch)
                shared.simulate(code, batch)
    except (UserError, sqlite3.ProgrammingError):  # the file cannot be read, or the server has closed it
        pass
    finally:
        progress.running.release()

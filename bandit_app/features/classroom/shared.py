"""What all hosts and phones of one server share."""

import atexit
import threading
from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from bandit_app import settings
from bandit_app.features.classroom.access import Connection, GuessLimit, Handovers
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.phone_requests import Answer, PhoneRequests
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.pieces import Piece
from bandit_app.work.shared import scheduler

T = TypeVar("T")

GUESSES = GuessLimit()
HANDOVERS, PLACE_MOVES = Handovers(), Handovers()  # of a room to a host, and of a place to a student

_opened: dict[Path, Database] = {}
_opening = threading.Lock()


def database() -> Database:
    """A file that could not be opened is tried again at the next call."""
    folder = settings.data_folder()
    with _opening:
        if folder not in _opened:
            _opened[folder] = Database.open(folder)
        return _opened[folder]


@atexit.register  # for a plain script, which is not told that its server ends
def close() -> None:
    """Closing moves the write-ahead log into the file, which then holds every room by itself."""
    with _opening:
        while _opened:
            _opened.popitem()[1].close()


def answer(t: Texts, connection: Connection, request: object) -> Answer | None:
    """A phone is told of rooms that cannot be opened or read, as it is of any other refusal."""
    try:
        return PhoneRequests(t, database(), GUESSES, PLACE_MOVES, simulate, connection).answer(request)
    except UserError as error:
        match request:
            case {"id": int(number)}:
                return Answer({"id": number, "trouble": error.text(t)}, None)
        return None


def simulate(visitor: Hashable, *batches: Sequence[Piece[T]]) -> list[T]:
    """Work with no button and no progress bar. Batches run side by side."""
    with ExitStack() as stack:
        tickets = [stack.enter_context(scheduler().request(pieces, visitor)) for pieces in batches]
        while not all(ticket.wait(1) for ticket in tickets):
            pass
        return [outcome for ticket in tickets for outcome in ticket.values if outcome is not None]

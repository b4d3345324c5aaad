"""What all visitors of one server share."""

from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from pathlib import Path

import streamlit as st

from bandit_app import settings
from bandit_app.features.classroom import rooms
from bandit_app.features.classroom.access import GuessLimit, Handovers
from bandit_app.features.classroom.database import Database
from bandit_app.ui import live
from bandit_app.work.pieces import Simulation
from bandit_core.engine.outcome import Outcome

GUESSES = GuessLimit()
HANDOVERS = Handovers()


@st.cache_resource(show_spinner=False, on_release=Database.close)
def _opened(folder: Path) -> Database:
    return Database.open(folder)


def database() -> Database:
    """Without the rooms that have expired."""
    db = _opened(settings.data_folder())
    rooms.expire(db)
    return db


def simulate(visitor: Hashable, *batches: Sequence[Simulation]) -> list[Outcome]:
    """Short work, with no button and no progress bar. Batches run side by side."""
    with ExitStack() as stack:
        tickets = [stack.enter_context(live.scheduler().request(pieces, visitor)) for pieces in batches]
        while not all(ticket.wait(1) for ticket in tickets):
            pass
        return [outcome for ticket in tickets for outcome in ticket.values if outcome is not None]

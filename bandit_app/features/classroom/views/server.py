"""What all visitors of one server share."""

from collections.abc import Hashable, Sequence
from pathlib import Path

import streamlit as st

from bandit_app import settings
from bandit_app.features.classroom import rooms
from bandit_app.features.classroom.access import GuessLimit, Handovers
from bandit_app.features.classroom.database import Database
from bandit_app.ui import live
from bandit_app.work.pieces import Simulation
from bandit_core.outcome import Outcome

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


def simulate(visitor: Hashable, pieces: Sequence[Simulation]) -> list[Outcome]:
    """Short work, with no button and no progress bar."""
    with live.scheduler().request(pieces, visitor) as ticket:
        while not ticket.wait(1):
            pass
        return [outcome for outcome in ticket.values if outcome is not None]

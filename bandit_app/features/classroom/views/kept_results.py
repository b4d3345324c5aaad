"""A copy of the room's results in the host's browser, for a server that loses its disk."""

import base64
from dataclasses import dataclass

import streamlit as st

from bandit_app.features.classroom import downloads, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.views.hosting import Hosting
from bandit_app.text.for_browser import browser_texts
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session
from bandit_app.ui.components import mount

SCRIPTS = "room_kept.js", "room_device.js", "elements.js"
KEEP_SECONDS = 5


@dataclass
class _Copy:
    revision: object = None  # of the database and the room that it was made from
    archive: str = ""  # in base64


@st.fragment(run_every=KEEP_SECONDS)
def keep_results(hosting: Hosting) -> None:
    """Sends the browser a new copy whenever the results have changed."""
    t, db, code = hosting.t, hosting.db, hosting.room.code
    copy = session.part(_Copy)
    try:
        if (revision := (db.revision, code)) != copy.revision and (room := rooms.find(db, code)):
            copy.archive = base64.b64encode(downloads.archive(t, db, room)).decode()
            copy.revision = revision
    except UserError:  # the page says so, and the browser's copy stays as it is
        return
    mount(SCRIPTS, _data(t, db) | {"keep": {"code": code, "archive": copy.archive}}, "room-keep-results")


def offer_lost_results(t: Texts, db: Database | None, *, hosting: bool) -> None:
    """The copies of rooms that ``db`` does not hold. Unless ``hosting``, that of a room ended in it goes."""
    mount(SCRIPTS, _data(t, db) | {"hosting": hosting}, "room-lost-results")


def _data(t: Texts, db: Database | None) -> dict[str, object]:
    return {"store": db and db.identity, "days": rooms.KEPT_DAYS, "texts": browser_texts(t, "host.kept")}

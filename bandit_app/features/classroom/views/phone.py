"""The Join page. The phone draws itself, and a request through the socket reruns one small fragment."""

from functools import cache

import streamlit as st

from bandit_app.features.classroom import game, rooms
from bandit_app.features.classroom.access import read_code
from bandit_app.features.classroom.phone_requests import POLL_SECONDS, PhoneRequests
from bandit_app.features.classroom.phone_screens import Json
from bandit_app.features.classroom.views import server, shortcut
from bandit_app.text.for_browser import browser_texts
from bandit_app.text.formulas import name_meanings
from bandit_app.text.i18n import Texts
from bandit_app.ui import session
from bandit_app.ui.components import add_styles, mount
from bandit_core.strategies.formula import Formula

WIRE = "room-wire"
SCRIPTS = (
    *("room_phone.js", "room_connection.js", "room_entry.js", "room_screens.js", "room_device.js"),
    *("play_arms.js", "formula_field.js", "elements.js"),
)


def join_page(t: Texts) -> None:
    db = server.database()
    shortcut.serve(db)
    add_styles("play.css", "formula_field.css", "room_phone.css")
    mount(SCRIPTS, _constants(t) | {"room": _linked_room()}, "room-phone")
    _wire(PhoneRequests(t, db, server.GUESSES, server.simulate, st.context.ip_address or ""))


def _linked_room() -> str:
    return read_code(session.params().get("room", ""))


@cache
def _constants(t: Texts) -> Json:
    return {
        "texts": browser_texts(t, "phone"),
        "stored": t("room.stored", days=rooms.KEPT_DAYS),
        "poll_seconds": POLL_SECONDS,
        "shortcut": {"address": shortcut.ADDRESS, "actions": shortcut.QUICK_ACTIONS},
        "game": {
            "task": t("phone.game.task", pulls=game.PULLS),
            "arms": [t("charts.arm", number=arm + 1) for arm in range(game.ARMS)],
            "pulls": game.PULLS,
            "decimals": game.DECIMALS,
            "texts": browser_texts(t, "play.table"),
        },
        "entry": {
            "field_texts": browser_texts(t, "formula.field"),
            "names": name_meanings(t),
            "start": Formula().settings,
        },
    }


@st.fragment
def _wire(requests: PhoneRequests) -> None:
    answer = requests.answer(st.session_state.get(WIRE, {}).get("request"))
    mount(("room_wire.js",), {"reply": answer and answer.reply}, WIRE, "request")
    if not answer:
        return
    session.visit().room_page = "join" if answer.room else None
    if answer.room and _linked_room() not in ("", answer.room):  # or a reload would open the linked room
        session.set_params(room=answer.room)
        st.rerun()
    if answer.destination:
        page, experiment, params = answer.destination
        session.set_params(page, **dict.fromkeys(session.params(page)))
        session.open_page(page, experiment, **params)

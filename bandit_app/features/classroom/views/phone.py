"""The phone as a page of the dashboard, for a server without the light page's routes.

It draws itself with the same scripts, and each of its requests reruns one small fragment.
"""

import streamlit as st

from bandit_app.features.classroom import shared
from bandit_app.features.classroom.access import Connection, read_code
from bandit_app.features.classroom.phone_page import SCRIPTS, STYLES, phone_data
from bandit_app.text.i18n import Texts
from bandit_app.ui import session
from bandit_app.ui.components import add_styles, mount

WIRE = "room-wire"
REST_SECONDS = 2  # nothing tells this page that the room has changed, so it keeps asking


def join_page(t: Texts) -> None:
    add_styles(*STYLES, "room_component.css")
    data = phone_data(t) | {"room": _linked_room(), "rest_seconds": REST_SECONDS}
    mount(("room_component.js", *SCRIPTS), data, "room-phone")
    _wire(t, session.part(Connection))


def _linked_room() -> str:
    return read_code(session.params().get("room", ""))


@st.fragment
def _wire(t: Texts, connection: Connection) -> None:
    answer = shared.answer(t, connection, session.widget_value(WIRE, {}).get("request"))
    mount(("room_wire.js",), {"reply": answer and answer.reply}, WIRE, "request")
    if not answer:
        return
    session.visit().room_page = "join" if answer.room else None
    if answer.room and _linked_room() not in ("", answer.room.code):  # or a reload would open the linked room
        session.set_params(room=answer.room.code)
        st.rerun()

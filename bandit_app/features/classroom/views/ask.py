"""Compare's way into a room. Only the Host page knows whether this browser has one."""

import streamlit as st

from bandit_app.features.classroom import activities, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.views.hosting import REFUSAL
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session
from bandit_core import Experiment

WAITING = "room-waiting-question"


def ask_the_room_button(t: Texts, experiment: Experiment) -> None:
    def ask() -> None:
        st.session_state[WAITING] = experiment
        session.open_page("host")

    # A student's phone embeds the page.
    if len(experiment.strategies) > 1 and not st.context.is_embedded:
        label, icon = t("host.ask.button"), ":material/how_to_vote:"
        st.button(label, "ask-the-room", help=t("host.ask.help"), icon=icon, type="tertiary", on_click=ask)


def is_waiting() -> bool:
    return WAITING in st.session_state


def put_waiting_question(db: Database, device: str, *, show: bool = True) -> None:
    """Adds it to the device's room, once there is one. With ``show``, the room goes to it."""
    if is_waiting() and (room := rooms.hosted_by(db, device)):
        try:
            activity = activities.ask_about(db, room, st.session_state.pop(WAITING))
        except UserError as error:
            st.session_state[REFUSAL] = error
        else:
            if show:
                activities.go(db, room, activities.Position.start_of(activity))

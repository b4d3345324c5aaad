"""Compare's way into a room. Only the Host page knows whether this browser has one."""

from dataclasses import dataclass

import streamlit as st

from bandit_app.features.classroom import activities, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.views.hosting import REFUSAL
from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_core import Experiment


@dataclass
class _Waiting:
    question: Experiment | None = None


def ask_the_room_button(t: Texts, experiment: Experiment) -> None:
    def ask() -> None:
        session.part(_Waiting).question = experiment
        session.open_page("host")

    # A student's phone embeds the page.
    if len(experiment.strategies) > 1 and not st.context.is_embedded:
        label, icon = t("host.ask.button"), ":material/how_to_vote:"
        st.button(label, "ask-the-room", help=t("host.ask.help"), icon=icon, type="tertiary", on_click=ask)


def is_waiting() -> bool:
    return session.part(_Waiting).question is not None


def put_waiting_question(db: Database, device: str, *, show: bool = True) -> None:
    """Adds it to the device's room, once there is one. With ``show``, the room goes to it."""
    waiting = session.part(_Waiting)
    if (question := waiting.question) is None or not (room := rooms.hosted_by(db, device)):
        return

    def put() -> None:
        activity = activities.ask_about(db, room, question)
        if show:
            activities.go(db, room, activities.Position.start_of(activity))

    waiting.question = None
    widgets.attempt(put, REFUSAL)

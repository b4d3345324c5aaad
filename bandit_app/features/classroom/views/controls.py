"""The row above every slide: where the room is, how to join, the Room menu, Back and Next."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.features.classroom import activities, participants, projector
from bandit_app.features.classroom.activities import Position
from bandit_app.features.classroom.views.hosting import Hosting, live_html
from bandit_app.features.classroom.views.new_question import NewQuestion
from bandit_app.features.classroom.views.room_menu import room_menu
from bandit_app.ui import session, widgets
from bandit_app.ui.clicker import clicker


def navigation(hosting: Hosting) -> DeltaGenerator:
    t, db, room = hosting.t, hosting.db, hosting.room
    back, _ = activities.neighbours(db, room)
    with (row := st.container(key="room-navigation", horizontal=True, vertical_alignment="center")):
        widgets.select(
            t("host.activity"),
            room.activity,
            {activity: activities.title(t, room, activity) for activity in activities.in_order(db, room)},
            lambda activity: hosting.action(activities.go, Position.start_of(activity))(),
            "room-activity",
            label_visibility="collapsed",
            filter_mode=None,
        )
        with st.container(key="room-reminder", width="content"):
            live_html(partial(_reminder, hosting))
        new = session.part(NewQuestion)
        st.button(
            t("host.ask.new"),
            "room-ask",
            help=t("host.ask.new_help"),
            on_click=setattr,
            args=(new, "is_open", True),
        )
        room_menu(hosting)
        st.button(
            t("lesson.back"), "room-back", on_click=hosting.action(activities.go, back), disabled=not back
        )
    return row


def _reminder(hosting: Hosting) -> str:
    return projector.reminder(
        hosting.t, hosting.site, hosting.room, participants.count(hosting.db, hosting.room)
    )


def forward(hosting: Hosting) -> None:
    """Each slide has its own button, so that a second tap, still on its way, cannot press the next one."""
    t, db, room = hosting.t, hosting.db, hosting.room
    _, following = activities.neighbours(db, room)
    here = f"{room.activity}/{room.slide}"
    with st.container(key="room-forward", width="content"):
        st.button(
            t.get(f"host.forward.{following and following.slide}", t("lesson.forward.question")),
            f"forward-{here}",
            type="primary",
            on_click=hosting.action(activities.go, following),
            disabled=not following,
        )
    clicker(t, here, forward="room-forward", move=lambda by: hosting.action(activities.move, by)())

"""Which lesson a room starts with: the one that the address names, or a file."""

from dataclasses import dataclass

import streamlit as st

from bandit_app.features.classroom import rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views.hosting import Hosting
from bandit_app.features.classroom.views.question_slides import LessonViews
from bandit_app.features.lesson import (
    DRAFT,
    MAX_BYTES,
    USUAL,
    Lesson,
    lesson_named,
    over_budget,
    read_file,
    shipped,
)
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.uploader import uploader
from bandit_app.work.uploads import Upload

OWN = ""  # in the list, beside the names of the shipped lessons


@dataclass
class _Opened:
    file: Lesson | None = None


def chosen_lesson() -> Lesson:
    if (name := session.params().get("lesson")) is not None:
        return lesson_named(session.visit(), name)
    return session.part(_Opened).file or shipped()[USUAL]


def wanted_lesson(t: Texts, views: LessonViews) -> Lesson | None:
    """The chosen one, or ``None`` while the browser has yet to hand over its draft."""
    return chosen_lesson() if session.params().get("lesson") != DRAFT or views.draft(t) else None


def forget_choice() -> None:
    session.part(_Opened).file = None
    session.set_params(lesson=None)


def lesson_choice(t: Texts, lesson: Lesson) -> None:
    def choose(name: str) -> None:
        if name != OWN:
            forget_choice()
            session.set_params(lesson=name)

    def take(file: Upload, _name: str) -> None:
        opened = read_file(file.unpack())
        forget_choice()
        session.part(_Opened).file = opened

    titles = {name: each.title(t) for name, each in shipped().items()}
    chosen = next((name for name, each in shipped().items() if each is lesson), OWN)
    if chosen == OWN:
        titles[OWN] = t("host.start.own_lesson", title=lesson.title(t), steps=len(lesson.steps))
    widgets.select(t("host.start.lesson"), chosen, titles, choose, "room-lesson", filter_mode=None)
    with st.expander(t("host.start.file")):
        limit = MAX_BYTES // 10**6
        uploader(t, "room-lesson-file", t("lesson.menu.file", megabytes=limit), limit, take)
    with st.container():
        for name, step in lesson.steps.items():
            if warning := over_budget(t, step):
                st.warning(escape_markdown(f"{lesson.heading(t, name)}: {warning}"))


def other_lesson_notice(hosting: Hosting, views: LessonViews) -> None:
    """For a link to a lesson that reaches a browser which has a room already."""
    t, room = hosting.t, hosting.room
    lesson = wanted_lesson(t, views) if "lesson" in session.params() else None
    if not lesson or lesson.document == room.lesson.document:
        return

    def teach(db: Database, room: Room) -> None:
        rooms.change_lesson(db, room, lesson)
        forget_choice()

    with st.container(horizontal=True, vertical_alignment="center"):
        if rooms.has_begun(hosting.db, room):
            st.info(t("room.lesson_has_begun"))
        else:
            label = t.markdown("host.start.change_lesson", title=lesson.title(t))
            st.button(label, "room-change-lesson", type="primary", on_click=hosting.action(teach))
        st.button(t("host.start.keep_lesson"), "room-keep-lesson", on_click=forget_choice)

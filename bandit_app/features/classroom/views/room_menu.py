"""What the host can do at any time: moderate, download, move to another device and end the room."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bandit_app.features.classroom import downloads, rooms, shared
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.handout import Handout
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views.hosting import Hosting, show_refusal
from bandit_app.features.classroom.views.kept_results import offer_lost_results
from bandit_app.features.classroom.views.people import people_tab
from bandit_app.ui import session


@dataclass
class _Ending:
    place: str = ""  # where the host is being asked to confirm it


def room_menu(hosting: Hosting) -> None:
    """Its contents are drawn when it opens, so they hold everyone who has joined by then."""
    t = hosting.t
    menu = st.popover(t("host.menu.title"), key="room-menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="room-menu-items"):
        with st.container():  # always there, or the tabs would move and open at the first again
            show_refusal()
        people, files, move = st.tabs([t(f"host.menu.{tab}") for tab in ("people", "files", "move")])
        with people:
            people_tab(hosting)
        with files:
            downloads_and_end(hosting, "menu")
            offer_lost_results(t, hosting.db, hosting=True)
        with move:
            _handover(hosting)


def downloads_and_end(hosting: Hosting, place: str) -> None:
    t, db, room, ending = hosting.t, hosting.db, hosting.room, session.part(_Ending)

    def build(name: str) -> bytes:
        return downloads.file_of(t, db, rooms.find(db, room.code) or room, name)

    def handout() -> str:
        now = rooms.find(db, room.code) or room
        return Handout(t, db, now, site, partial(shared.simulate, room.code)).page()

    site = hosting.site  # a download is built outside the page's run
    with st.container(horizontal=True):
        st.download_button(
            t("host.download.handout"),
            handout,
            f"room-{room.code}-lesson.html",
            "text/html",
            key=f"room-{place}-handout",
            icon=":material/download:",
            on_click="ignore",
        )
        for name in downloads.TABLES:
            st.download_button(
                t(f"host.download.{name}"),
                partial(build, name),
                downloads.file_name(room, name),
                "text/csv",
                key=f"room-{place}-{name}",
                icon=":material/download:",
                on_click="ignore",
            )
        if st.button(t("host.end.button"), f"room-{place}-end", icon=":material/delete:"):
            ending.place = place
    if ending.place == place:
        with st.container(key=f"room-{place}-ending", horizontal=True, vertical_alignment="center"):
            st.markdown(t("host.end.warning"))
            st.button(t("host.end.confirm"), "room-end", type="primary", on_click=hosting.action(_end))
            st.button(t("host.end.cancel"), "room-keep", on_click=_stop_asking)


def _end(db: Database, room: Room) -> None:
    rooms.end(db, room)
    _stop_asking()


def _stop_asking() -> None:
    session.part(_Ending).place = ""


def _handover(hosting: Hosting) -> None:
    def move(db: Database, room: Room) -> None:
        rooms.hand_over(db, room, shared.HANDOVERS.claim(session.widget_value("room-new-device", "")))

    t = hosting.t
    st.markdown(t("host.move.how"))
    with st.form("room-move", clear_on_submit=True, border=False):
        st.text_input(t("host.move.code"), key="room-new-device", max_chars=20, autocomplete="off")
        st.form_submit_button(t("host.move.button"), on_click=hosting.action(move))

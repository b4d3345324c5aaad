"""What the host can do at any time: moderate, download, move to another device and end the room."""

from functools import partial

import streamlit as st

from bandit_app.features.classroom import downloads, participants, projector, rooms, shared
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views.hosting import Hosting
from bandit_app.ui import widgets

PERSON = "room-person"


def room_menu(hosting: Hosting) -> None:
    """Its contents are drawn when it opens, so they hold everyone who has joined by then."""
    t = hosting.t
    menu = st.popover(t("host.menu.title"), key="room-menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="room-menu-items"):
        people, files, move = st.tabs([t(f"host.menu.{tab}") for tab in ("people", "files", "move")])
        with people:
            _switches(hosting)
            _moderation(hosting)
        with files:
            downloads_and_end(hosting, "menu")
        with move:
            _handover(hosting)


def _switches(hosting: Hosting) -> None:
    def switch(column: str, on: bool) -> None:
        hosting.action(rooms.update, **{column: on})()

    for column in ("locked", "names_hidden"):
        label, on = hosting.t(f"host.menu.{column}"), bool(getattr(hosting.room, column))
        widgets.bound(st.toggle, label, on, partial(switch, column), f"room-{column}")


def _moderation(hosting: Hosting) -> None:
    """The list has the real nicknames even while they are hidden, or a bad one could not be found."""
    t, present = hosting.t, {each.id: each for each in participants.present(hosting.db, hosting.room)}
    chosen = st.selectbox(
        t("host.menu.person"),
        list(present),
        None,
        lambda who: present[who].both_names(t) if who in present else "",
        PERSON,
        placeholder=t("host.menu.find"),
    )
    person = present.get(chosen or 0)
    with st.container(horizontal=True):
        for name, remove in (("remove_name", participants.remove_name), ("remove", participants.remove)):
            action = hosting.action(remove, person)
            st.button(t(f"host.menu.{name}"), f"room-{name}", on_click=action, disabled=not person)
    with st.expander(t("host.menu.invitation")):
        st.html(projector.qr_code(t, hosting.site, hosting.room.code))


def downloads_and_end(hosting: Hosting, place: str) -> None:
    t, db, room = hosting.t, hosting.db, hosting.room

    def build(name: str) -> bytes:
        # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        return downloads.TABLES[name](t, db, rooms.find(db, room.code) or room).encode("utf-8-sig")

    with st.container(horizontal=True):
        for name in downloads.TABLES:
            st.download_button(
                t(f"host.download.{name}"),
                partial(build, name),
                f"room-{room.code}-{name}.csv",
                "text/csv",
                key=f"room-{place}-{name}",
                icon=":material/download:",
                on_click="ignore",
            )
        if st.button(t("host.end.button"), f"room-{place}-end", icon=":material/delete:"):
            st.session_state["room-ending"] = place
    if st.session_state.get("room-ending") == place:
        with st.container(key=f"room-{place}-ending", horizontal=True, vertical_alignment="center"):
            st.markdown(t("host.end.warning"))
            st.button(t("host.end.confirm"), "room-end", type="primary", on_click=hosting.action(_end))
            st.button(
                t("host.end.cancel"), "room-keep", on_click=st.session_state.pop, args=("room-ending", None)
            )


def _end(db: Database, room: Room) -> None:
    rooms.end(db, room)
    del st.session_state["room-ending"]


def _handover(hosting: Hosting) -> None:
    def move(db: Database, room: Room) -> None:
        rooms.hand_over(db, room, shared.HANDOVERS.claim(st.session_state["room-new-device"]))

    t = hosting.t
    st.markdown(t("host.move.how"))
    with st.form("room-move", clear_on_submit=True, border=False):
        st.text_input(t("host.move.code"), key="room-new-device", max_chars=20, autocomplete="off")
        st.form_submit_button(t("host.move.button"), on_click=hosting.action(move))

"""The People tab of the Room menu. It is on the projector, so it shows no name that the slides hide."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from bandit_app.features.classroom import moderation, participants, projector, rooms, shared
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views.hosting import Hosting
from bandit_app.ui import session, widgets

NEW_BROWSER = "room-new-browser"


@dataclass
class _Choice:
    participant: int = 0  # an id; they start at 1


def people_tab(hosting: Hosting) -> None:
    _switches(hosting)
    person = _chosen_person(hosting)
    with st.container(horizontal=True):
        _button(
            hosting, "remove_name", moderation.remove_name, person if person and person.nickname else None
        )
        _button(hosting, "remove", moderation.remove, person)
    for each in moderation.removals(hosting.db, hosting.room):
        if each.removed:
            _button(hosting, "bring_back", moderation.bring_back, each, icon=":material/undo:")
        else:
            _button(hosting, "give_name_back", moderation.give_name_back, each, icon=":material/undo:")
    if person:
        _move_place(hosting, person)
    with st.expander(hosting.t("host.menu.invitation")):
        st.html(projector.qr_code(hosting.t, hosting.site, hosting.room.code))


def _switches(hosting: Hosting) -> None:
    def switch(column: str, on: bool) -> None:
        hosting.action(rooms.update, **{column: on})()

    for column in ("locked", "names_hidden"):
        label, on = hosting.t(f"host.menu.{column}"), bool(getattr(hosting.room, column))
        widgets.bound(st.toggle, label, on, partial(switch, column), f"room-{column}")


def _chosen_person(hosting: Hosting) -> Participant | None:
    t, hidden = hosting.t, hosting.room.names_hidden
    present = {each.id: each for each in participants.present(hosting.db, hosting.room)}
    choice = session.part(_Choice)
    chosen = present.get(choice.participant)
    widgets.select(
        t("host.menu.person"),
        chosen and chosen.id,
        {who: each.name(t, hidden=True) if hidden else each.both_names(t) for who, each in present.items()},
        partial(setattr, choice, "participant"),
        "room-person",
        placeholder=t("host.menu.find"),
    )
    return chosen


def _button(
    hosting: Hosting,
    name: str,
    step: Callable[[Database, Room, Participant], None],
    person: Participant | None,
    icon: str | None = None,
) -> None:
    """Each person has their own, so that a late second tap cannot reach another."""
    t = hosting.t
    label = t(f"host.menu.{name}", player=person and person.name(t, hidden=True))
    key, action = f"room-{name}-{person and person.id}", hosting.action(step, person)
    widgets.once_button(label, action, key, icon=icon, disabled=not person)


def _move_place(hosting: Hosting, person: Participant) -> None:
    def move(db: Database, room: Room) -> None:
        participants.move(db, person, shared.PLACE_MOVES.claim(session.widget_value(NEW_BROWSER, "")))
        rooms.touch(db, room.code)

    t = hosting.t
    with (
        st.expander(t("host.menu.move_place")),
        st.form("room-move-place", clear_on_submit=True, border=False),
    ):
        st.markdown(t("host.menu.move_place_how"))
        st.text_input(t("phone.move.code"), key=NEW_BROWSER, max_chars=20, autocomplete="off")
        st.form_submit_button(t("phone.move.button"), on_click=hosting.action(move))

"""The Host page: finding this browser's room, or starting one, and showing its current slide."""

from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from bandit_app import sharing
from bandit_app.features.classroom import activities, preparing, projector, rooms, shared
from bandit_app.features.classroom.access import device_of
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.phone_requests import lost_room_notice
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views import ask, controls, slides
from bandit_app.features.classroom.views.hosting import REFRESH_SECONDS, Hosting, show_refusal
from bandit_app.features.classroom.views.kept_results import keep_results, offer_lost_results
from bandit_app.features.classroom.views.lesson_choice import (
    chosen_lesson,
    forget_choice,
    lesson_choice,
    other_lesson_notice,
    wanted_lesson,
)
from bandit_app.features.classroom.views.new_question import NewQuestion, new_question
from bandit_app.features.classroom.views.question_slides import LessonViews, question_slide
from bandit_app.features.classroom.views.tournament_slides import tournament_slide, update_standings
from bandit_app.features.lesson import Lesson
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session, widgets
from bandit_app.ui.components import add_styles, mount


@dataclass
class _Browser:
    device: str | None = None  # None until the browser has introduced itself
    store: object = None  # the database of the last room that it hosted
    awaits_room: bool = False  # while it shows the code with which it can be handed one


def host_page(t: Texts, lesson: LessonViews) -> None:
    add_styles(
        "lesson.css", *(["lesson_projector.css"] if session.visit().projector else []), "room_host.css"
    )
    try:
        db = shared.database()
        rooms.expire(db)
    except UserError as error:
        widgets.show_error(error)
        st.button(t("host.try_again"), "room-try-again")
        offer_lost_results(t, None, hosting=True)
    else:
        _host(t, db, lesson)


def _host(t: Texts, db: Database, lesson: LessonViews) -> None:
    visit, browser = session.visit(), session.part(_Browser)
    device = browser.device
    if device:
        ask.put_waiting_question(db, device)
    room = rooms.hosted_by(db, device) if device else None
    visit.room_page = "host" if room else None
    if room:
        browser.store = db.identity
        if browser.awaits_room:
            browser.awaits_room = False
            session.set_projector(True)
            st.rerun()
    with st.container(key="room-unseen"):
        data = {"known": bool(device), "store": db.identity if room else None}
        mount(("room_host_key.js", "room_device.js"), data, "room-key", "introduced", _introduced)
        if device:
            _watch(db, device, room)
    if room:
        _room(Hosting(t, db, room), lesson)
    elif device and (wanted := wanted_lesson(t, lesson)):
        _start(t, db, device, wanted)


def _introduced(report: object) -> None:
    """A connection is one device for good, so it can hold only one of the server's rooms."""
    if isinstance(report, dict) and not (browser := session.part(_Browser)).device:
        browser.device, browser.store = device_of(report.get("key")), report.get("store")


@st.fragment(run_every=REFRESH_SECONDS)
def _watch(db: Database, device: str, shown: Room | None) -> None:
    """Follows a second tab, and a handover."""
    with suppress(UserError):  # the slide says that the file cannot be read
        if rooms.hosted_by(db, device) != shown:
            st.rerun()


def _start(t: Texts, db: Database, device: str, shown: Lesson) -> None:
    def start() -> None:
        rooms.start(db, device, chosen_lesson())
        forget_choice()
        ask.put_waiting_question(db, device, show=False)
        session.set_projector(True)

    with st.container(key="room-start"):
        if notice := lost_room_notice(t, db, session.part(_Browser).store, "host.ended"):
            st.info(notice)
        offer_lost_results(t, db, hosting=False)
        st.markdown(t("host.start.about"))
        if ask.is_waiting():
            st.info(t("host.start.question_waits"))
        lesson_choice(t, shown)
        widgets.button(t("host.start.button"), start, "room-start-button", type="primary")
        if not db.durable:
            st.warning(t("room.not_durable"))
        st.caption(t("room.stored", days=rooms.KEPT_DAYS))
        section = st.expander(t("host.move.take_over"), key="room-take-over", on_change="rerun")
        session.part(_Browser).awaits_room = bool(section.open)
        if section.open:
            section.markdown(t("host.move.show_code"))
            section.html(projector.big_code(shared.HANDOVERS.code_for(device)))


def _room(hosting: Hosting, lesson: LessonViews) -> None:
    t, room = hosting.t, hosting.room
    if session.part(NewQuestion).is_open:
        show_refusal()
        new_question(hosting)
        return
    navigation = controls.navigation(hosting)
    with st.container(key="room-notices"):
        show_refusal()
        if not hosting.db.durable:
            st.warning(t("room.not_durable"))
        if room.activity == activities.LOBBY and not sharing.reaches_others(hosting.site):
            st.warning(t("host.lobby.loopback"))
    with st.container(key="room-other-lesson"):
        other_lesson_notice(hosting, lesson)
    update_standings(hosting)
    match activities.kind_of(room.activity):
        case activities.LOBBY:
            slides.lobby(hosting)
        case activities.GAME:
            slides.game_slide(hosting)
        case activities.TOURNAMENT:
            tournament_slide(hosting)
        case activities.FINISH:
            slides.finish(hosting)
        case _:
            question_slide(hosting, lesson)
    # Drawn last: until a result is on screen, an impatient tap finds the button that leads to it.
    with navigation:
        controls.forward(hosting)
    with st.container(key="room-kept"):
        keep_results(hosting)
    preparing.prepare(hosting.db, room)

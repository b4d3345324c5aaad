"""The Lesson page. Its URL holds the lesson and the current ``Screen``."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.experiments import presets
from bandit_app.features.lesson import library, moves
from bandit_app.features.lesson.document import Lesson
from bandit_app.features.lesson.own_steps import GAME, Activity
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.screen import Screen
from bandit_app.features.lesson.step import ANSWER, QUESTION
from bandit_app.features.lesson.views.evidence import edit, evidence_screen
from bandit_app.features.lesson.views.keeping import EDITOR, kept_draft
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.clicker import clicker
from bandit_app.ui.components import add_styles, charts
from bandit_app.ui.toolbar import page_buttons


def lesson_page(t: Texts) -> None:
    sheets = ("lesson.css", "lesson_projector.css") if session.visit().projector else ("lesson.css",)
    add_styles(*sheets)
    if session.params().get("lesson") == moves.DRAFT and not kept_draft(t):
        return
    lesson = moves.lesson_of(session.visit())
    screen = current_screen(t, lesson)
    if not st.context.is_embedded:
        _menu(t)
    navigation = _navigation(t, lesson, screen)
    if screen.show == QUESTION:
        _ask(t, screen)
    else:
        evidence_screen(t, screen, marked=screen.show == ANSWER and "step" in session.params())
    # Drawn last: until the answer is on screen, an impatient tap finds the button that leads to it.
    with navigation:
        _forward(t, lesson, screen)


def current_screen(t: Texts, lesson: Lesson) -> Screen:
    params, (name, show) = session.params(), moves.screen_of(session.visit())
    step = lesson.steps[_one_of("step", name, list(lesson.steps))]
    screen = Screen(step, _one_of("show", show, list(step.shows)), step.usual, step.usual)
    if step.control:
        value = step.control.read(t, params, "value", step.usual)
        screen = replace(screen, value=value, asked=step.control.read(t, params, "asked", value))
    if "guess" in params and (choices := step.choices(t, screen.asked)):
        return replace(screen, guess=session.whole_param("guess", 0, 0, len(choices) - 1))
    return screen


def _one_of(name: str, text: str, allowed: list[str]) -> str:
    if text not in allowed:
        raise UserError("lesson.bad_choice", name=name, value=text[:40], allowed=", ".join(allowed))
    return text


def _go(name: str, show: str = QUESTION) -> None:
    moves.go(session.visit(), name, show)


def _menu(t: Texts) -> None:
    def open_lesson(name: str | None, page: str) -> None:
        session.close_menu("lesson-menu")
        moves.open_lesson(session.visit(), name, page)
        st.rerun()

    def item(label: str, name: str | None, page: str = moves.PAGE) -> None:
        key = f"lesson-menu-{page}-{name in library.shipped() and name}"
        st.button(label, key, type="tertiary", on_click=open_lesson, args=(name, page))

    with page_buttons():
        menu = st.popover(t("lesson.menu.title"), type="tertiary", key="lesson-menu", on_change="rerun")
    if menu.open:
        with menu:
            for name, lesson in library.shipped().items():
                item(escape_markdown(lesson.title(t)), None if name == library.USUAL else name)
            item(f":material/groups: {t('lesson.menu.host')}", session.params().get("lesson"), "host")
            item(f":material/edit: {t('lesson.menu.write')}", None, EDITOR)


def _navigation(t: Texts, lesson: Lesson, screen: Screen) -> DeltaGenerator:
    position = lesson.path.index((screen.step.name, screen.show))
    with (row := st.container(key="lesson-navigation", horizontal=True, vertical_alignment="center")):
        widgets.select(
            t("lesson.step"),
            screen.step.name,
            {name: lesson.heading(t, name) for name in lesson.steps},
            _go,
            "lesson-step",
            label_visibility="collapsed",
            filter_mode=None,
        )
        back = lesson.path[position - 1]
        st.button(t("lesson.back"), "lesson-back", on_click=_go, args=back, disabled=position == 0)
    return row


def _forward(t: Texts, lesson: Lesson, screen: Screen) -> None:
    """Each screen has its own button, so that a second tap, still on its way, cannot press the next one."""
    position = lesson.path.index((screen.step.name, screen.show))
    following = lesson.path[(position + 1) % len(lesson.path)]
    label = t("lesson.forward.restart" if following == lesson.path[0] else f"lesson.forward.{following[1]}")
    with st.container(key="lesson-forward", width="content"):
        st.button(label, f"forward-{position}", type="primary", on_click=_go, args=following)
    move = partial(moves.move, session.visit())
    clicker(t, f"{screen.step.name}/{screen.show}", forward="lesson-forward", move=move)


def _ask(t: Texts, screen: Screen) -> None:
    step, experiment = screen.step, screen.step.experiment(t, screen.asked)
    words, picture = st.columns([5, 4], gap="large") if step.shows_arms else (st.container(), st.container())
    with words, st.container(key="lesson-question"):
        st.markdown(step.idea(t).markdown or f"**{escape_markdown(step.title(t))}**")
        if isinstance(step, Activity):
            _try_alone(t, step)
        elif choices := [choice.in_a_line for choice in step.choices(t, screen.asked)]:
            _predict(t, screen, choices)
    if experiment:
        with picture:
            caption = names.world_text(t, experiment)
            if step.shows_arms:
                charts([true_means(t, experiment.bandit)], "lesson-arms", caption=caption)
            st.caption(escape_markdown(caption))


def _predict(t: Texts, screen: Screen, choices: list[str]) -> None:
    # An invisible mark tells equal choices apart.
    options = [choice + "\u2060" * choices[:place].count(choice) for place, choice in enumerate(choices)]
    widgets.bound(
        st.radio,
        screen.step.prompt(t, screen.asked).in_a_line,
        None if screen.guess is None else options[screen.guess],
        lambda choice: edit(screen.step, guess=options.index(choice)),
        f"guess-{screen.step.name}",
        options=options,
        index=None,
        width="stretch",
    )


def _try_alone(t: Texts, activity: Activity) -> None:
    page = "play" if activity.name == GAME else "formula"
    lent = replace(presets.DEFAULT, bandit=activity.bandit) if activity.bandit else None
    act = partial(session.open_page, page, lent, way_back=True)
    widgets.once_button(t(f"lesson.activity.{activity.name}.alone"), act, "lesson-alone")

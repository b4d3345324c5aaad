"""The projector's slides for a prediction: the question, the votes, then the evidence."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from bandit_app.charts.board import first_screen
from bandit_app.charts.comparison import Comparison
from bandit_app.features.classroom import activities, participants, projector, questions
from bandit_app.features.classroom.questions import Question
from bandit_app.features.classroom.views.hosting import Hosting, live_html
from bandit_app.features.lesson import Screen, Step, true_means
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.ui import history, live, results, session
from bandit_app.ui.components import charts
from bandit_core import Experiment, Result


class LessonViews(NamedTuple):
    """The Lesson page's own ways to get a step's result and to show it."""

    result: Callable[[Step, Experiment], Result | None]
    evidence: Callable[[Texts, Screen], None]


def question_slide(hosting: Hosting, lesson: LessonViews) -> None:
    t, db, room = hosting.t, hosting.db, hosting.room
    question, step = questions.find(db, room, room.activity), activities.step_of(room.activity)
    assert question
    if room.slide == "question":
        _question(hosting, question, step)
        return
    if question.answer is None:
        _reveal(hosting, question, step, lesson)
    question = questions.find(db, room, room.activity)
    if not question or question.answer is None:  # the simulation waits for a click, or was refused
        return
    if room.slide == "votes":
        results.headline(question.finding(t))
        st.html(projector.votes(t, question.wording(t), questions.tally(db, question), question.answer))
    elif step:
        lesson.evidence(t, _screen(t, step, room.slide))
    elif result := live.result(question.experiment, "evidence"):
        comparison = Comparison.of(t, result)
        results.verdict(comparison)
        panels, verdict = first_screen(comparison), comparison.verdict
        charts(panels, "room-charts", comparison.styles, caption=comparison.caption, verdict=verdict)


def _question(hosting: Hosting, question: Question, step: Step | None) -> None:
    t = hosting.t
    if not step:
        st.html(projector.question(question.wording(t)))
        footer = st.container(key="room-voted")
    else:
        words, picture = st.columns([5, 4], gap="large")
        words.html(projector.question(question.wording(t)))
        with picture:
            experiment = activities.lesson_experiment(t, step)
            charts([true_means(t, experiment.bandit)], "room-arms", caption=names.world_text(t, experiment))
            footer = st.container(key="room-voted")
    with footer:
        live_html(partial(_voted, hosting, question))
        if question.answer is not None:
            reopen = hosting.action(activities.take_back_reveal)
            st.button(t("host.question.reopen"), "room-vote-on", icon=":material/undo:", on_click=reopen)


def _voted(hosting: Hosting, question: Question) -> str:
    t, db = hosting.t, hosting.db
    label = t("host.question.voted" if question.answer is None else "host.question.closed")
    return projector.counter(
        t, sum(questions.tally(db, question)), participants.count(db, hosting.room), label
    )


def _reveal(hosting: Hosting, question: Question, step: Step | None, lesson: LessonViews) -> None:
    experiment = activities.lesson_experiment(hosting.t, step) if step else question.experiment
    if result := lesson.result(step, experiment) if step else live.result(experiment):
        activities.reveal(hosting.db, question, result)


def _screen(t: Texts, step: Step, show: str) -> Screen:
    """The slider's value is in the address, as on the Lesson page. Another step starts afresh."""
    if session.params().get("step") != step.name:
        history.amend_params(**dict.fromkeys(session.params()) | {"step": step.name})
    usual = step.control.default
    return Screen(step, show, step.control.read(t, session.params(), "value", usual), usual)

"""The projector's slides for a step: the question, the votes, then the evidence."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from bandit_app.features.classroom import activities, participants, projector, questions
from bandit_app.features.classroom.questions import Question
from bandit_app.features.classroom.views.hosting import Hosting, live_html, slide_html
from bandit_app.features.lesson import Draft, Screen, Step, true_means
from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import history, results, session, widgets
from bandit_app.ui.components import charts
from bandit_core import Experiment, Result


class LessonViews(NamedTuple):
    """The Lesson page's own ways to get a step's result, to show it, and to get this browser's draft."""

    result: Callable[[Step, Experiment], Result | None]
    evidence: Callable[[Texts, Screen], None]
    draft: Callable[[Texts], Draft | None]


def question_slide(hosting: Hosting, lesson: LessonViews) -> None:
    t, db, room = hosting.t, hosting.db, hosting.room
    question, step = questions.find(db, room, room.activity), activities.step_of(db, room, room.activity)
    assert question and step
    if room.slide == "question":
        _question(hosting, question, step)
        return
    if question.answer is None:
        _reveal(hosting, question, step, lesson)
    question = questions.find(db, room, room.activity)
    if not question or question.answer is None:  # the simulation was stopped or refused
        return
    if room.slide != "votes":
        lesson.evidence(t, _screen(t, step, room.slide))
        return
    if step.demo:
        results.headline(question.finding(t))
    votes = projector.votes(t, question.wording(t), questions.tallies(db, question), question.answer)
    slide_html(votes, "room-votes")


def _question(hosting: Hosting, question: Question, step: Step) -> None:
    t, experiment, wording = hosting.t, step.experiment(hosting.t), question.wording(hosting.t)
    words, beside = st.columns([5, 4], gap="large") if step.shows_arms else (st.container(), st.container())
    with words:
        slide_html(projector.question(wording), "room-question")
    with beside:
        if experiment and step.shows_arms:
            charts([true_means(t, experiment.bandit)], "room-arms", caption=names.world_text(t, experiment))
        if experiment:
            st.caption(escape_markdown(names.world_text(t, experiment)))
        if wording.choices:
            _voting(hosting, question)


def _voting(hosting: Hosting, question: Question) -> None:
    t = hosting.t
    with st.container(key="room-voted", horizontal=True, vertical_alignment="center"):
        with st.container():
            live_html(partial(_voted, hosting, question))
        if question.answer is not None:
            reopen = hosting.action(activities.take_back_reveal)
            st.button(t("host.question.reopen"), "room-vote-on", icon=":material/undo:", on_click=reopen)
        elif not question.second_vote:
            again, hint = hosting.action(activities.vote_again), t("host.question.again_help")
            widgets.once_button(t("host.question.again"), again, f"room-again-{question.id}", help=hint)


def _voted(hosting: Hosting, question: Question) -> str:
    t, db = hosting.t, hosting.db
    state = "closed" if question.answer is not None else "voted_again" if question.second_vote else "voted"
    voted = sum(questions.tally(db, question))
    return projector.counter(t, voted, participants.count(db, hosting.room), t(f"host.question.{state}"))


def _reveal(hosting: Hosting, question: Question, step: Step, lesson: LessonViews) -> None:
    if not (experiment := step.experiment(hosting.t)):
        activities.reveal(hosting.db, question, None)
    elif result := lesson.result(step, experiment):
        activities.reveal(hosting.db, question, result)


def _screen(t: Texts, step: Step, show: str) -> Screen:
    """The slider's value is in the address, as on the Lesson page. Another step starts afresh."""
    if session.params().get("step") != step.name:
        history.amend_params(**dict.fromkeys(session.params()) | {"step": step.name})
    value = step.control.read(t, session.params(), "value", step.usual) if step.control else step.usual
    return Screen(step, show, value, step.usual)

"""The draft lives in the browser, so that it outlasts a reload and the server holds no lesson."""

import streamlit as st

from bandit_app import links
from bandit_app.features.lesson.document import as_json
from bandit_app.features.lesson.draft import Draft, step_about
from bandit_app.features.lesson.moves import DRAFT
from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_app.ui.components import mount
from bandit_core import Experiment

EDITOR = "editor"
REFUSAL = "draft-refusal"
OTHER_PARAMETERS = "x" * 200  # room in a link for the step, the slider and the prediction


def kept_draft(t: Texts) -> Draft | None:
    """``None`` until the browser has answered."""
    draft = session.part(Draft)

    def reported(report: object) -> None:
        match report:
            case {"text": str() | None as text}:
                widgets.attempt(lambda: draft.recall(text), REFUSAL)

    text = as_json(draft.lesson.document) if draft.edit else None
    data = {"known": draft.known, "edit": draft.edit, "text": text, "unkept": t("editor.unkept")}
    with st.container(key="lesson-draft"):
        mount(("lesson_draft.js",), data, "draft-keeper", "kept", reported)
    return draft if draft.known else None


def link_name(draft: Draft) -> str:
    """The lesson itself if a link can hold it. Otherwise the link works in this browser only."""
    token = links.pack(draft.lesson.document)
    return token if session.fits(lesson=token, others=OTHER_PARAMETERS) else DRAFT


def add_to_lesson_button(t: Texts, experiment: Experiment) -> None:
    def add() -> None:
        session.part(Draft).add_later(step_about(t, experiment))
        session.open_page(EDITOR)

    if not st.context.is_embedded:  # as it is on a student's phone
        label, icon = t("editor.add_from_compare"), ":material/playlist_add:"
        widgets.once_button(label, add, "add-to-lesson", icon=icon, type="tertiary")

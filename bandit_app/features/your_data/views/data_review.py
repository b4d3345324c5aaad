"""What was understood of a table, or what keeps it from being understood."""

import streamlit as st

from bandit_app.features.your_data.charts import data_tables
from bandit_app.features.your_data.views import data_state
from bandit_app.features.your_data.views.data_state import Data
from bandit_app.tables import Fit, Question, shorten
from bandit_app.tables.draft import Draft, Reading
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import widgets
from bandit_app.work.setback import Setback

MOST_ANSWERS = 12


def origin(t: Texts, data: Data, fit: Fit) -> None:
    """Whose arms the answer is about, and whether to doubt them."""
    if data.draft is None or data.made_up:
        text = t("your_data.origin.example" if data.made_up else "your_data.origin.link")
    elif data.draft.file_name is None:
        text = t("your_data.origin.text")
    else:
        text = t.markdown("your_data.origin.file", name=shorten(data.draft.file_name))
    if fit.warnings:
        text += f" :orange[**{t('your_data.origin.doubts')}**]"
    elif fit.notes:
        text += f" **{t('your_data.origin.notes')}**"
    st.caption(text)


def question(t: Texts, draft: Draft, reading: Reading, *, has_earlier: bool) -> None:
    """What keeps the arms from being fitted: a choice to make, or else a fault to mend."""
    error = reading.error
    assert error
    answers = error.answers[:MOST_ANSWERS] if isinstance(error, Question) else ()
    if not answers:
        widgets.show_error(error)
        if isinstance(error, Setback):
            st.button(t("work.retry"), "read-again", type="primary")
    elif (role := error.key.removeprefix("tables.choose.")) != error.key:
        st.subheader(t(f"your_data.ask.{role}"), anchor=False)
    else:
        st.subheader(t("your_data.ask.other"), anchor=False)
        st.markdown(escape_markdown(error.text(t)))
    with st.container(key="data-answers", horizontal=True, vertical_alignment="center"):
        for place, (label, answer) in enumerate(answers):
            text = escape_markdown(shorten(label) if isinstance(label, str) else label.text(t))
            answered = draft.answered(**answer)
            st.button(
                text, f"data-answer-{place}", type="primary", on_click=data_state.attempt, args=(answered,)
            )
        if has_earlier:
            st.button(t("your_data.keep_earlier"), "data-keep", on_click=data_state.attempt, args=(None,))
    preview(t, reading, "data-new-preview")
    if has_earlier:
        st.caption(t("your_data.earlier_stays"))


def arms(t: Texts, data: Data, fit: Fit) -> None:
    st.subheader(t(f"your_data.arms.{fit.rewards}", count=len(fit.arms)), anchor=False)
    for warning in fit.warnings:
        st.warning(escape_markdown(warning.text(t)))
    if not data.linkable:
        st.warning(t("your_data.too_large_for_link"))
    if fit.notes:
        st.info("\n\n".join(escape_markdown(note.text(t)) for note in fit.notes))
    with st.container(key="data-arms"):
        st.html(data_tables.fitted_arms(t, fit))


def preview(t: Texts, reading: Reading, key: str = "data-preview") -> None:
    if head := reading.head:
        with st.container(key=key):
            st.html(data_tables.preview(t, head, reading.layout))
            st.caption(t("your_data.preview", rows=head.row_count, columns=len(head.names)))

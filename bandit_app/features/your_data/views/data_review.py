"""What was understood of a table, or what keeps it from being understood."""

import streamlit as st

from bandit_app.features.your_data.charts import data_tables
from bandit_app.features.your_data.shelf import Data
from bandit_app.features.your_data.views import data_state
from bandit_app.features.your_data.views.data_design import answer_buttons
from bandit_app.tables import Answer, Fit, Question, shorten
from bandit_app.tables.draft import Draft, Reading
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import widgets
from bandit_app.ui.components import mount
from bandit_app.work.setback import Setback


def origin(t: Texts, data: Data, fit: Fit) -> None:
    """Whose arms the answer is about, and whether to doubt them."""
    if data.draft is None or data_state.is_made_up(data):
        text = t("your_data.origin.example" if data.draft else "your_data.origin.link")
    elif data.draft.file_name is None:
        text = t("your_data.origin.text")
    else:
        text = t.markdown("your_data.origin.file", name=shorten(data.draft.file_name))
    if fit.warnings:
        text += f" :orange[**{t('your_data.origin.doubts')}**]"
    elif fit.notes:
        text += f" **{t('your_data.origin.notes')}**"
    st.caption(text)


def _answers(reading: Reading) -> tuple[Answer, ...]:
    return reading.error.answers if isinstance(reading.error, Question) else ()


def question(t: Texts, draft: Draft, reading: Reading, *, has_earlier: bool) -> None:
    """What keeps the arms from being fitted: a choice to make, or else a fault that ``refusal`` names."""
    error, answers = reading.error, _answers(reading)
    assert error
    if not answers:
        st.markdown(f"**{t('your_data.refused')}**")
    elif (role := error.key.removeprefix("tables.choose.")) != error.key:
        st.subheader(t(f"your_data.ask.{role}"), anchor=False)
    else:
        st.subheader(t("your_data.ask.other"), anchor=False)
        st.markdown(escape_markdown(error.text(t)))
    with st.container(key="data-answers", horizontal=True, vertical_alignment="center"):
        answer_buttons(t, answers, lambda **options: data_state.attempt(draft.answered(**options)), "answer")
        if has_earlier:
            st.button(t("your_data.keep_earlier"), "data-keep", on_click=data_state.attempt, args=(None,))
    preview(t, reading, "data-new-preview")
    if has_earlier:
        st.caption(t("your_data.earlier_stays"))


def refusal(t: Texts, unfitted: Data | None) -> None:
    """A fault is mended where the table went in, so it is named there."""
    with st.container(key="data-refusal"):
        if unfitted and (error := unfitted.reading.error) and not _answers(unfitted.reading):
            widgets.show_error(error)
            if isinstance(error, Setback):
                st.button(t("work.retry"), "read-again", type="primary")


def reveal(unfitted: Data | None) -> None:
    """Scrolls to what became of the last attempt, unless that was a correction that worked."""
    own, key = data_state.table_state(), None
    if own.attempts and unfitted:
        key = "data-question" if _answers(unfitted.reading) else "data-refusal"
    elif own.attempts and own.attempts == own.newest_table:
        key = "data-top"
    with st.container(key="data-reveal"):
        mount(("reveal.js",), {"attempt": own.attempts, "key": key}, "reveal")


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

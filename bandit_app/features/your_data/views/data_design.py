"""Controls for how the test was run: those that answer an open doubt, and those that change an answer."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from bandit_app.features.your_data.shelf import Data
from bandit_app.features.your_data.views import data_state
from bandit_app.tables import Answer, Doubt, Draft, Head, Layout, Shape, shorten
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import widgets

MOST_ANSWERS = 12


def answer_buttons(t: Texts, answers: Sequence[Answer], take: Callable[..., None], name: str) -> None:
    """A button's key says what it answers, so that a second tap cannot answer the next question."""
    for place, (label, options) in enumerate(answers[:MOST_ANSWERS]):
        text = escape_markdown(shorten(label) if isinstance(label, str) else label.text(t))
        key = f"data-{name}-{place}-{abs(hash(repr(options)))}"
        st.button(text, key, type="primary", on_click=take, kwargs=dict(options))


def doubt_controls(t: Texts, data: Data, doubt: Doubt) -> None:
    with st.container(key="data-doubt", horizontal=True, vertical_alignment="bottom"):
        answer_buttons(t, doubt.answers, lambda **options: data_state.answer(data, **options), "settle")
        if data.draft and doubt.kind == "split":
            hint = t("doubts.control.split_hint")
            _typed(hint, data.draft, "split", "data-doubt-split", placeholder="90, 10", width=340)
    if not data.draft and not doubt.answers:
        st.caption(t("doubts.needs_table"))


def direction_toggle(t: Texts, data: Data, lower_is_better: bool) -> None:
    widgets.bound(
        st.toggle,
        t("decide.lower"),
        lower_is_better,
        lambda on: data_state.answer(data, lower_is_better=on),
        "data-lower",
        help=t("decide.lower_help"),
    )


def segment_control(t: Texts, draft: Draft, layout: Layout) -> None:
    if columns := [*layout.segment_columns, *filter(None, [draft.design.segment])]:
        choices = {name: name for name in columns} | {"": t("your_data.no_column")}
        _select(t, draft, "segment", draft.design.segment or "", choices)


def rare_controls(t: Texts, draft: Draft, head: Head, layout: Layout) -> None:
    design = draft.design
    unsaid: dict[Any, str] = {None: t("doubts.choice.unsaid")}
    _typed(t("doubts.control.split"), draft, "split", "data-split", placeholder="90, 10")
    _typed(t("doubts.control.only"), draft, "only", "data-only")
    if layout.shape is Shape.OBSERVATIONS:
        columns = {name: name for name in head.names} | {"": t("your_data.no_column")}
        _select(t, draft, "unit", design.unit, unsaid | columns)
    if "date" in layout.columns:
        yes_or_no = {True: t("doubts.choice.yes"), False: t("doubts.choice.no")}
        _select(t, draft, "running_totals", design.running_totals, unsaid | yes_or_no)
    if layout.shape in (Shape.OBSERVATIONS, Shape.COLUMNS) or design.blank:
        readings = {name: t(f"doubts.choice.{name}") for name in ("zero", "skip")}
        _select(t, draft, "blank", design.blank, unsaid | readings)
    if layout.shape in (Shape.OBSERVATIONS, Shape.COLUMNS) or design.outliers:
        readings = {name: t(f"doubts.choice.{name}") for name in ("skip", "keep")}
        _select(t, draft, "outliers", design.outliers, unsaid | readings)


def _select(t: Texts, draft: Draft, name: str, value: object, choices: dict[Any, str]) -> None:
    def choose(chosen: object) -> None:
        data_state.attempt(draft.corrected(**{name: chosen}))

    widgets.select(t(f"doubts.control.{name}"), value, choices, choose, f"data-role-{name}")


def _typed(label: str, draft: Draft, name: str, key: str, **options: Any) -> None:
    def edit(text: str) -> None:
        data_state.attempt(draft.corrected(**{name: text.strip() or None}))

    widgets.bound(st.text_input, label, getattr(draft.design, name) or "", edit, key, **options)

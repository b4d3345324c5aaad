"""What was understood of a table, with a control for every guess."""

from dataclasses import replace
from typing import Any

import streamlit as st

from bandit_app.features.your_data.charts import data_tables
from bandit_app.features.your_data.views import data_state
from bandit_app.features.your_data.views.data_state import Data
from bandit_app.tables import ROLES, Choices, DecimalMark, Fit, Layout, Role, Shape, Table
from bandit_app.tables.draft import Draft, Reading
from bandit_app.tables.layout import is_required
from bandit_app.tables.table import shorten
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import results, widgets

MOST_ANSWERS = 12
MARKS: dict[str, DecimalMark] = {"point": ".", "comma": ","}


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


def question(t: Texts, draft: Draft, reading: Reading) -> None:
    """What keeps the arms from being fitted: a choice to make, or else a fault to mend."""
    assert reading.error
    answers: dict[str, Draft] = {}
    if (layout := reading.layout) and reading.error.key.startswith("tables.choose."):
        role = layout.open_roles[0]
        results.headline(Sentence(t(f"your_data.ask.{role}"), t("your_data.ask.several")))
        free = [name for name in layout.candidates[role] if name not in layout.columns.values()]
        answers = {name: draft.with_role(layout, role, name) for name in free[:MOST_ANSWERS]}
    elif reading.error.key == "tables.ambiguous_number":
        results.headline(Sentence(t("your_data.ask.decimal"), reading.error.text(t)))
        answers = {t(f"your_data.decimal.{name}"): replace(draft, decimal=MARKS[name]) for name in MARKS}
    else:
        widgets.show_error(reading.error)
    with st.container(key="data-answers", horizontal=True):
        for place, (label, answer) in enumerate(answers.items()):
            text, key = escape_markdown(shorten(label)), f"data-answer-{place}"
            st.button(text, key, type="primary", on_click=data_state.set_draft, args=(answer,))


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


def preview(t: Texts, reading: Reading) -> None:
    if (head := reading.head) is None:
        return
    with st.container(key="data-preview"):
        st.html(data_tables.preview(t, head, reading.layout))
        st.caption(t("your_data.preview", rows=reading.rows, columns=len(head.columns)))


def corrections(t: Texts, draft: Draft, reading: Reading) -> None:
    table, layout = reading.head, reading.layout
    st.subheader(t("your_data.understood"), anchor=False)
    if len(sheets := data_state.table_state().reader.sheets) > 1:
        widgets.select(
            t("your_data.sheet"),
            table.sheet if table else draft.sheet,
            {sheet: sheet for sheet in sheets},
            lambda sheet: data_state.set_draft(replace(draft.uncorrected(), sheet=sheet)),
            "data-sheet",
        )
    if table and layout:
        shapes = {shape: t(f"your_data.shape.{shape}") for shape in Shape}
        widgets.select(
            t("your_data.shape.label"),
            layout.shape,
            shapes,
            lambda shape: _correct(draft, choices=Choices(shape)),
            "data-shape",
        )
        if layout.shape is Shape.COLUMNS:
            _arm_columns(t, draft, table, layout)
    with st.container(key="data-roles"):
        if table and layout:
            for role in ROLES[layout.shape]:
                _role(t, draft, table, layout, role)
        widgets.exact(
            t("your_data.header_row"),
            (table.header_row if table else draft.header_row) or 0,
            lambda row: _correct(draft, header_row=row, choices=Choices()),
            "data-header",
            whole=True,
        )
        marks = {"": t("your_data.decimal.guess")} | {MARKS[m]: t(f"your_data.decimal.{m}") for m in MARKS}
        widgets.select(
            t("your_data.decimal.label"),
            draft.decimal or "",
            marks,
            lambda mark: _correct(draft, decimal=mark or None),
            "data-decimal",
        )
    if draft != (fresh := draft.uncorrected()):
        st.button(t("your_data.guess_again"), type="tertiary", on_click=data_state.set_draft, args=(fresh,))


def _correct(draft: Draft, **changes: Any) -> None:
    data_state.set_draft(replace(draft, **changes))


def _role(t: Texts, draft: Draft, table: Table, layout: Layout, role: Role) -> None:
    required = is_required(layout.shape, role)
    columns = {name: name for name in table.names} | ({} if required else {"": t("your_data.no_column")})
    widgets.select(
        t(f"your_data.role.{role if required else 'count'}"),
        layout.columns.get(role, None if required else ""),
        columns,
        lambda column: data_state.set_draft(draft.with_role(layout, role, column)),
        f"data-role-{role}",
        index=None,
        placeholder=t("your_data.choose"),
    )


def _arm_columns(t: Texts, draft: Draft, table: Table, layout: Layout) -> None:
    widgets.bound(
        st.multiselect,
        t("your_data.role.arm_columns"),
        list(layout.arm_columns),
        lambda columns: _correct(draft, choices=Choices(arm_columns=tuple(columns))),
        "data-columns",
        options=table.names,
        placeholder=t("your_data.choose"),
        select_all=False,
    )

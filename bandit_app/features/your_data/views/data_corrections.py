"""A control for every guess about a table. Those that few tables need are folded away."""

from typing import Any

import streamlit as st

from bandit_app.features.your_data.views import data_design, data_state
from bandit_app.tables import ROLES, Layout, Role, Shape
from bandit_app.tables.draft import Draft, Head, Reading
from bandit_app.text.i18n import Texts
from bandit_app.ui import widgets


def corrections(t: Texts, draft: Draft, reading: Reading) -> None:
    head, layout = reading.head, reading.layout
    st.subheader(t("your_data.understood"), anchor=False)
    _sheet(t, draft, head)
    rare: list[Role] = []
    if head and layout:
        rare = [role for role in ROLES[layout.shape] if role not in layout.columns and not layout.needs(role)]
        _shape_and_roles(t, draft, head, layout, [role for role in ROLES[layout.shape] if role not in rare])
    with st.container(key="data-more"), st.expander(t("your_data.more")):
        with st.container(key="data-rare-roles"):
            if head and layout:
                for role in rare:
                    _role(t, draft, head, layout, role)
                data_design.rare_controls(t, draft, head, layout)
            _format(t, draft, head)
        widgets.bound(
            st.toggle,
            t("your_data.transpose"),
            head.transposed if head else bool(draft.format.transpose),
            lambda on: data_state.attempt(draft.corrected(transpose=on).without_choices()),
            "data-transpose",
        )
    if draft != (fresh := draft.uncorrected()):
        st.button(t("your_data.guess_again"), type="tertiary", on_click=data_state.attempt, args=(fresh,))


def _correct(draft: Draft, **changes: Any) -> None:
    data_state.attempt(draft.corrected(**changes))


def _sheet(t: Texts, draft: Draft, head: Head | None) -> None:
    sheets = head.sheets if head else data_state.table_state().reader.sheets
    if len(sheets) > 1:
        known = head or draft.format
        widgets.select(
            t("your_data.sheet"),
            "" if known.sheet_per_arm else known.sheet,
            {sheet: sheet for sheet in sheets} | {"": t("tables.answer.sheet_per_arm")},
            lambda sheet: _correct(draft.uncorrected(), sheet=sheet or None, sheet_per_arm=not sheet),
            "data-sheet",
        )


def _shape_and_roles(t: Texts, draft: Draft, head: Head, layout: Layout, roles: list[Role]) -> None:
    widgets.select(
        t("your_data.shape.label"),
        layout.shape,
        {shape: t(f"your_data.shape.{shape}") for shape in Shape},
        lambda shape: _correct(draft.without_choices(), shape=shape),
        "data-shape",
    )
    if layout.shape is Shape.COLUMNS:
        widgets.bound(
            st.multiselect,
            t("your_data.role.arm_columns"),
            list(layout.arm_columns),
            lambda columns: _correct(draft, arm_columns=tuple(columns)),
            "data-columns",
            options=head.names,
            placeholder=t("your_data.choose"),
            select_all=False,
        )
    with st.container(key="data-roles"):
        for role in roles:
            _role(t, draft, head, layout, role)
        if layout.outcomes:
            widgets.select(
                t("your_data.role.success"),
                layout.success,
                {text: text for text in layout.outcomes},
                lambda text: _correct(draft, success=text),
                "data-role-success",
                placeholder=t("your_data.choose"),
            )
        data_design.segment_control(t, draft, layout)


def _role(t: Texts, draft: Draft, head: Head, layout: Layout, role: Role) -> None:
    required = layout.needs(role)
    columns = {name: name for name in head.names} | ({} if required else {"": t("your_data.no_column")})
    widgets.select(
        t(f"your_data.role.{'size' if role == 'trials' and layout.shape is not Shape.COUNTS else role}"),
        layout.columns.get(role, None if required else ""),
        columns,
        lambda column: data_state.attempt(draft.with_role(layout, role, column)),
        f"data-role-{role}",
        placeholder=t("your_data.choose"),
    )


def _format(t: Texts, draft: Draft, head: Head | None) -> None:
    widgets.exact(
        t("your_data.header_row"),
        (head or draft.format).header_row or 0,
        lambda row: _correct(draft.without_choices(), header_row=row),
        "data-header",
        whole=True,
        ordinal=True,
    )
    widgets.select(
        t("your_data.decimal.label"),
        draft.format.decimal or "",
        {"": t("your_data.decimal.guess"), ".": t("tables.answer.point"), ",": t("tables.answer.comma")},
        lambda mark: _correct(draft, decimal=mark or None),
        "data-decimal",
    )
    for name in ("skip_row", "keep_row"):
        widgets.bound(
            st.text_input,
            t(f"your_data.{name}"),
            getattr(draft.format, name),
            lambda rows, name=name: _correct(draft, **{name: rows}),  # type: ignore[misc]
            f"data-{name}",
            placeholder="4, 7-9",
        )

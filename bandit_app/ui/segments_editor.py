"""The dialog in which a bandit's segments are edited: a row per segment, and a column per arm."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session
from bandit_app.ui.arms_editor import apply_button
from bandit_core import ExperimentError
from bandit_core.document.bandit import MAX_ARMS, Bandit


def segments_table(bandit: Bandit, arms: int) -> pd.DataFrame:
    """An added arm starts as a copy of the last one."""
    rows = [
        (segment.name, segment.share, *(segment.means[min(arm, bandit.arms - 1)] for arm in range(arms)))
        for segment in bandit.segments or ()
    ]
    return pd.DataFrame(rows, columns=["name", "share", *map(str, range(arms))])


def with_segments(t: Texts, bandit: Bandit, table: pd.DataFrame) -> Bandit:
    """Blank rows are skipped."""
    table = table.assign(name=table["name"].fillna("").astype(str).str.strip()).reset_index(drop=True)
    numbers = table.drop(columns="name").astype(float)
    numbers = numbers[numbers.notna().any(axis=1) | (table["name"] != "")]
    rows, arms = numbers.index.tolist(), numbers.shape[1] - 1
    for row in numbers.index[numbers.isna().any(axis=1)]:
        raise UserError("controls.segments.gap", row=int(row) + 1)
    segments = [
        {"name": table["name"][row], "share": share, "means": means}
        for row, (share, *means) in zip(rows, numbers.to_numpy().tolist(), strict=True)
    ]
    added, noise = max(arms - bandit.arms, 0), bandit.noise
    try:
        return replace(
            bandit,
            segments=segments,  # type: ignore[arg-type]
            names=bandit.names and (*bandit.names[:arms], *[""] * added),
            noise=(*noise[:arms], *[float(np.median(noise))] * added) if isinstance(noise, tuple) else noise,
        )
    except ExperimentError as error:
        cell = re.fullmatch(r"segments\[(\d+)]\.(name|share|means)(?:\[(\d+)])?", error.field)
        if not cell:
            raise UserError("controls.segments.count", **error.limits) from None
        field = t(f"controls.segments.cell.{cell[2]}", row=rows[int(cell[1])] + 1, arm=int(cell[3] or 0) + 1)
        raise ExperimentError(field, error.value, error.rule, error.limits) from None


def edit_segments(t: Texts) -> None:
    bandit = session.experiment().bandit
    if not bandit.segments:  # Back or Undo has changed the experiment under the open dialog
        st.rerun()
    st.caption(t("controls.segments.help"))
    arms = st.number_input(t("controls.arms.label"), 2, MAX_ARMS, bandit.arms, width=200)
    headings = [
        *names.arm_names(t, bandit),
        *(t("charts.arm", number=n + 1) for n in range(bandit.arms, arms)),
    ]
    columns = {
        "name": st.column_config.TextColumn(t("controls.name")),
        "share": st.column_config.NumberColumn(t("controls.segments.share")),
        **{str(arm): st.column_config.NumberColumn(headings[arm]) for arm in range(arms)},
    }
    table = segments_table(bandit, arms)
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", hide_index=True)
    apply_button(t("controls.segments.apply"), lambda: with_segments(t, bandit, edited))

"""A table for typing in the steps at which the means change."""

import re
from dataclasses import replace

import pandas as pd
import streamlit as st

from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session
from bandit_app.ui.arms_editor import apply_button
from bandit_core import ExperimentError
from bandit_core.document.arm_parameters import Change
from bandit_core.document.bandit import Bandit

STEP = "step"


def changes_table(bandit: Bandit) -> pd.DataFrame:
    """A row per change and a column per arm. A mean that stays as it was is blank."""
    rows = [(0, *(bandit.means or ())), *((step, *means) for step, means in bandit.changes or ())]
    table = pd.DataFrame(rows, columns=[STEP, *map(str, range(bandit.arms))], dtype=float)
    return table.mask(table == table.shift()).iloc[1:].reset_index(drop=True)


def with_changes(t: Texts, bandit: Bandit, table: pd.DataFrame) -> Bandit:
    """Rows may come in any order, and those without a mean are skipped."""
    table = table.reset_index(drop=True).astype(float)
    table = table[table.drop(columns=STEP).notna().any(axis=1)]
    for row in table.index[table[STEP].isna()]:
        raise UserError("controls.changes.no_step", row=int(row) + 1)
    for step in table[STEP][table[STEP].duplicated()]:
        raise UserError("controls.changes.twice", step=t.short(step))
    table = table.sort_values(STEP)
    means = table.drop(columns=STEP)
    means = means.ffill().fillna(dict(zip(means.columns, bandit.means or (), strict=True)))
    listed = zip(table[STEP].tolist(), means.to_numpy().tolist(), strict=True)
    try:
        return replace(bandit, changes=tuple(Change(step, tuple(row)) for step, row in listed))
    except ExperimentError as error:
        raise _in_the_tables_words(t, bandit, error, table.index.tolist()) from None


def _in_the_tables_words(
    t: Texts, bandit: Bandit, error: ExperimentError, rows: list[int]
) -> ExperimentError:
    field = t("controls.changes.title")
    if cell := re.fullmatch(r"changes\[(\d+)]\.(?:step|means\[(\d+)])", error.field):
        column = names.arm_names(t, bandit)[int(cell[2])] if cell[2] else t("controls.changes.step")
        field = t("controls.changes.cell", column=column, row=rows[int(cell[1])] + 1)
    return ExperimentError(field, error.value, error.rule, error.limits)


def edit_changes(t: Texts, bandit: Bandit) -> None:
    """``bandit`` has fixed means, even where the experiment's are drawn."""
    table = changes_table(bandit)
    if table.empty:
        table.loc[0, STEP] = max(session.experiment().steps // 2, 1)
    columns = {STEP: st.column_config.NumberColumn(t("controls.changes.step"), step=1, pinned=True)}
    for arm, (name, mean) in enumerate(zip(names.arm_names(t, bandit), bandit.means or (), strict=True)):
        columns[str(arm)] = st.column_config.NumberColumn(f"{names.shortened(name, 20)} ({t.amount(mean)})")
    st.caption(t("controls.changes.help"))
    if session.experiment().bandit.means is None:
        st.info(t("controls.changes.fixes_means"))
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", hide_index=True, placeholder="")
    apply_button(t("controls.changes.apply"), lambda: with_changes(t, bandit, edited))

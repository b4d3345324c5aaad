"""A table for typing in the arms' names, means and noise."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session, widgets
from bandit_core import ExperimentError
from bandit_core.document.arm_parameters import Change
from bandit_core.document.bandit import Bandit


def with_arms(t: Texts, bandit: Bandit, table: pd.DataFrame) -> Bandit:
    """Blank rows are skipped, and a new arm without noise gets that of the others."""
    table = table.assign(name=table["name"].fillna("").astype(str).str.strip()).reset_index(drop=True)
    table = table[table["mean"].notna() | (table["name"] != "")]
    for row in table.index[table["mean"].isna()]:
        raise UserError("controls.arms_table.no_mean", row=int(row) + 1)
    noise = table["noise"].fillna(np.median(bandit.noise)).tolist()
    try:
        return replace(
            bandit,
            means=tuple(table["mean"]),
            names=tuple(table["name"]) if (table["name"] != "").any() else None,
            noise=noise[0] if len(set(noise)) == 1 else tuple(noise),
            changes=tuple(_followed(bandit, change, table) for change in bandit.changes or ()),
        )
    except ExperimentError as error:
        raise _in_the_tables_words(t, error, len(table)) from None


def _followed(bandit: Bandit, change: Change, table: pd.DataFrame) -> Change:
    """An arm keeps its changed mean. A new arm, and one that the change left alone, has its row's mean."""
    pairs = enumerate(zip(bandit.means or (), change.means, strict=True))
    changed = {arm: after for arm, (first, after) in pairs if after != first}
    return Change(change.step, tuple(table["arm"].map(changed).fillna(table["mean"])))


def _in_the_tables_words(t: Texts, error: ExperimentError, arms: int) -> UserError | ExperimentError:
    """A document's ``means[0]`` is the true mean of Arm 1 here."""
    cell = re.fullmatch(r"(means|names|noise)(?:\[(\d+)])?", error.field)
    if not cell:
        return error
    if error.rule == "list":
        return UserError("controls.arms_table.count", arms=arms, **error.limits)
    field = t(f"controls.arms_table.{cell[1]}", arm=int(cell[2] or 0) + 1)
    return ExperimentError(field, error.value, error.rule, error.limits)


def edit_arms(t: Texts) -> None:
    bandit = session.experiment().bandit
    table = pd.DataFrame(
        {"name": bandit.names or [""] * bandit.arms, "mean": bandit.means, "noise": bandit.noise}
    ).assign(arm=range(bandit.arms))
    columns = {
        "arm": None,  # which arm a row was, after others have been added or deleted
        "name": st.column_config.TextColumn(t("controls.name")),
        "mean": st.column_config.NumberColumn(t("mechanism.true_mean")),
        "noise": None if bandit.bernoulli else st.column_config.NumberColumn(t("controls.noise.label")),
    }
    st.caption(t("controls.arms_table.help"))
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", hide_index=True)
    apply_button(t("controls.arms_table.apply"), lambda: with_arms(t, bandit, edited))


def apply_button(label: str, edited: Callable[[], Bandit]) -> None:
    """Closes the dialog with the edited bandit, or keeps it open to say what is wrong."""
    if st.button(label, type="primary"):
        try:
            session.set_experiment(replace(session.experiment(), bandit=edited()))
        except (UserError, ExperimentError) as error:
            widgets.show_error(error)
        else:
            st.rerun()

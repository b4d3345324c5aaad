"""A table for typing in the arms' names, means and noise."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session, widgets
from bandit_core import ExperimentError
from bandit_core.bandit import Bandit


def with_arms(bandit: Bandit, table: pd.DataFrame) -> Bandit:
    """Blank rows are skipped, and a new arm without noise gets that of the others."""
    table = table.assign(name=table["name"].fillna("").astype(str).str.strip()).reset_index(drop=True)
    table = table[table["mean"].notna() | (table["name"] != "")]
    for row in table.index[table["mean"].isna()]:
        raise UserError("controls.arms_table.no_mean", row=int(row) + 1)
    noise = table["noise"].fillna(np.median(bandit.noise)).tolist()
    return replace(
        bandit,
        means=tuple(table["mean"]),
        names=tuple(table["name"]) if (table["name"] != "").any() else None,
        noise=noise[0] if len(set(noise)) == 1 else tuple(noise),
    )


def edit_arms(t: Texts) -> None:
    experiment = session.experiment()
    bandit = experiment.bandit
    table = pd.DataFrame(
        {"name": bandit.names or [""] * bandit.arms, "mean": bandit.means, "noise": bandit.noise}
    )
    columns = {
        "name": st.column_config.TextColumn(t("controls.name")),
        "mean": st.column_config.NumberColumn(t("mechanism.true_mean")),
        "noise": None if bandit.bernoulli else st.column_config.NumberColumn(t("controls.noise.label")),
    }
    st.caption(t("controls.arms_table.help"))
    edited = st.data_editor(table, column_config=columns, num_rows="dynamic", hide_index=True)
    if st.button(t("controls.arms_table.apply"), type="primary"):
        try:
            session.set_experiment(replace(experiment, bandit=with_arms(bandit, edited)))
        except (UserError, ExperimentError) as error:
            widgets.show_error(error)
        else:
            st.rerun()

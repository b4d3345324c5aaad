"""Controls for the bandit and for the size of the experiment."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from bandit_app.experiments import presets
from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_app.ui.arms_editor import edit_arms
from bandit_core.bandit import MAX_ARMS, MAX_STEPS, REWARDS, Bandit
from bandit_core.trace import payouts


def edit_bandit(**changes: Any) -> None:
    experiment = session.experiment()
    session.set_experiment(replace(experiment, bandit=replace(experiment.bandit, **changes)))


def _edit_size(**changes: Any) -> None:
    session.set_experiment(replace(session.experiment(), **changes))


def _open_preset(name: str) -> None:
    """Going from one preset to another loses nothing, and needs no notice."""
    nothing_lost = presets.preset_name(session.experiment()) and not session.visit().replacements
    (session.set_experiment if nothing_lost else session.replace_experiment)(presets.PRESETS[name])


def preset_list(t: Texts) -> None:
    widgets.select(
        t("controls.preset"),
        presets.preset_name(session.experiment()),
        {name: t(f"presets.{name}.title") for name in presets.PRESETS},
        _open_preset,
        "preset",
        index=None,
        placeholder=t("controls.own_settings"),
    )


def world_controls(t: Texts, *, expanded: bool = False) -> None:
    """Numbers are sliders, or fields for exact values."""
    experiment, typed = session.experiment(), st.session_state.get("typed-numbers", False)
    bandit = experiment.bandit

    def number(name: str, span: tuple[float, float], *, log: bool = False) -> None:
        owner, edit = (bandit, edit_bandit) if hasattr(bandit, name) else (experiment, _edit_size)
        value, label, hint = getattr(owner, name), t(f"controls.{name}.label"), t(f"controls.{name}.help")
        whole = isinstance(value, int)
        if typed or name == "seed":
            widgets.exact(label, value, lambda new: edit(**{name: new}), name, whole=whole, help=hint)
        else:
            widgets.slider(
                label, value, span, lambda new: edit(**{name: new}), name, log=log, whole=whole, help=hint
            )

    with st.expander(t("controls.bandit"), expanded):
        kinds = {rewards: t(f"controls.rewards.{rewards}") for rewards in REWARDS}
        widgets.select(t("controls.rewards.label"), bandit.rewards, kinds, _set_rewards, "rewards")
        widgets.bound(
            st.toggle,
            t("controls.drawn.label"),
            bandit.means is None,
            _draw_means,
            "drawn",
            help=t("controls.drawn.help"),
        )
        if bandit.means is None:
            number("arms", (2, MAX_ARMS), log=True)
            if not bandit.bernoulli:
                number("center", (-5, 5))
                number("spread", (0, 5))
        elif st.button(t("controls.arms_table.open", arms=bandit.arms), width="stretch"):
            st.dialog(t("controls.arms_table.title"), width="medium")(edit_arms)(t)
        if not bandit.bernoulli and isinstance(bandit.noise, float):
            number("noise", (0, 10))
        elif not bandit.bernoulli:
            st.button(t("controls.same_noise"), on_click=edit_bandit, kwargs={"noise": _mean_noise(bandit)})
        number("drift", (0, 0.1))
        number("shuffle_every", (0, 2500))
        number("batch", (1, 1000), log=True)
    with st.expander(t("controls.size"), expanded):
        number("steps", (10, MAX_STEPS // 10), log=True)
        number("runs", (1, 10_000), log=True)
        number("seed", (0, 0))
    widgets.bound(
        st.toggle,
        t("controls.typed"),
        typed,
        lambda on: st.session_state.update({"typed-numbers": on}),
        "typed",
    )


def _mean_noise(bandit: Bandit) -> float:
    return float(np.mean(bandit.noise))


def _set_rewards(rewards: str) -> None:
    """Means that are no chances are stretched onto 0.1 to 0.9, in order. Switching back restores them."""
    means = session.experiment().bandit.means
    original, rescaled = st.session_state.pop("rescaled-means", (None, ()))
    if rewards == "gaussian" and means == rescaled:
        means = original
    elif rewards == "bernoulli" and means and not 0 <= min(means) <= max(means) <= 1:
        rescaled = tuple(np.interp(means, (min(means), max(means)), (0.1, 0.9)).round(4).tolist())
        st.session_state["rescaled-means"] = means, rescaled
        st.toast(session.texts()("controls.means_rescaled"))
        means = rescaled
    edit_bandit(rewards=rewards, means=means)


def _draw_means(per_run: bool) -> None:
    """Turned off, it brings back the arms from before, or keeps those of the first run."""
    experiment = session.experiment()
    bandit = experiment.bandit
    if per_run:
        st.session_state["fixed-bandit"] = bandit
        edit_bandit(means=None, names=None, noise=_mean_noise(bandit))
        return
    before = st.session_state.pop("fixed-bandit", None)
    if before and (before.rewards, before.arms) == (bandit.rewards, bandit.arms):
        untouched = bandit.noise == _mean_noise(before)
        edit_bandit(means=before.means, names=before.names, noise=before.noise if untouched else bandit.noise)
    else:
        edit_bandit(means=payouts(replace(experiment, steps=1), 0)[0][0])

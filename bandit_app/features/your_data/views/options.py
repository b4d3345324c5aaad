"""The page's settings, which live in its link, and the controls that both views have."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.tables import Fit
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import history, live, session, widgets
from bandit_core.ab_test.plan import MAX_DELAY_DAYS, RANGES, TRUTHS, Plan

VIEWS = ("decide", "plan")


def _choice(name: str, default: str, allowed: tuple[str, ...]) -> str:
    if (value := session.params().get(name, default)) not in allowed:
        raise UserError("planner.bad_parameter", name=name, value=value[:40])
    return value


def _number(name: str, default: float, high: float) -> float:
    text = session.params().get(name, str(default))
    try:
        if 0 <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise UserError("planner.bad_parameter", name=name, value=text[:40])


def _flag(name: str) -> bool:
    return _choice(name, "0", ("0", "1")) == "1"


def view(arms_from_link: bool) -> str:
    """A link with arms or a plan but no view was made for the planner, so every other link names its view."""
    params = session.params()
    chosen = _choice("view", "plan" if arms_from_link or params.keys() & RANGES else "decide", VIEWS)
    if params and "view" not in params:
        history.amend_params(view=chosen)
    return chosen


def fitted_arms(t: Texts, fit: Fit) -> FittedArms:
    names, named = [arm.name for arm in fit.arms], session.params().get("control")
    control = names.index(named) if named in names else fit.control
    return FittedArms(
        t, doubts.answered(fit, lower_is_better=True) if _flag("lower") else fit, control, live.awaited
    )


def floor(name: str, default: float, arms: FittedArms) -> float:
    """One chosen for fewer arms is cut to what these allow."""
    return min(_number(name, default, 0.5), arms.highest_floor)


def plan(arms: FittedArms) -> Plan:
    usual, truth = Plan(), _choice("truth", "uncertain", TRUTHS)
    visitors, days, hours, seeds = (
        session.whole_param(name, getattr(usual, name), *RANGES[name]) for name in RANGES
    )
    return Plan(
        visitors,
        days,
        hours,
        seeds,
        delay_days=_number("delay_days", 0, MAX_DELAY_DAYS),
        floor=floor("floor", 0, arms),
        stop=_flag("stop"),
        truth=truth if arms.samples.counts else "fitted",
    )


def set_param(name: str, value: object) -> None:
    session.set_params(None, **{name: value})


def view_switch(t: Texts, shown: str) -> None:
    widgets.bound(
        st.segmented_control,
        t("decide.view.label"),
        shown,
        partial(set_param, "view"),
        "data-view",
        options=VIEWS,
        format_func=lambda name: t(f"decide.view.{name}"),
        required=True,
        label_visibility="collapsed",
    )


def toggle(label: str, on: bool, name: str, value: str = "1", **options: object) -> None:
    """Sets the parameter ``name`` to ``value``, or removes it."""
    widgets.bound(
        st.toggle, label, on, lambda on: set_param(name, value if on else None), f"data-{name}", **options
    )


def floor_control(arms: FittedArms, name: str, value: float) -> None:
    def edit(percent: float) -> None:
        share = round(percent / 100, 10)
        arms.check_floor(share)
        set_param(name, share)

    widgets.exact(arms.t("decide.floor"), round(100 * value, 8), edit, f"data-{name}")


def report_button(t: Texts, view: str, build: Callable[[], str]) -> None:
    st.download_button(
        t("decide.report.button"),
        build,
        f"bandit-arena-{view}.html",
        "text/html",
        key="data-report",
        help=t("decide.report.help"),
        on_click="ignore",
        icon=":material/download:",
    )

"""Plan on screen: its controls, then the answer and the evidence."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app import settings
from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.charts.planner import bias_charts, planner_charts
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.outlook import Outlook, as_experiment, frequency_text
from bandit_app.features.your_data.reports import plan_report
from bandit_app.features.your_data.views import options
from bandit_app.text.i18n import UserError, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import charts
from bandit_core.ab_test.plan import MAX_DELAY_DAYS, RANGES, Plan
from bandit_core.document.bandit import MAX_STEPS

USUAL_HOURS = (0, 1, 6, 12, 24, 72, 168)


def plan_view(arms: FittedArms, top: DeltaGenerator) -> None:
    """The answer goes into ``top``. Whatever stands in its way is shown under the controls."""
    t, plan = arms.t, options.plan(arms)
    _controls(arms, plan)
    if arms.fit.doubts:
        with top:
            results.headline(doubts.sentence(t, arms.fit))
        return
    outlook = _outlook(arms, plan)
    with top:
        results.headline(
            outlook.sentence() if outlook else Sentence(t("planner.question"), t("planner.not_run"))
        )
    if outlook:
        _evidence(outlook)


def _outlook(arms: FittedArms, plan: Plan) -> Outlook | None:
    try:
        contest = Contest.of(arms, plan)
        contest.check_budget(settings.budget_seconds())
    except UserError as error:
        widgets.show_error(error)
        return None
    forecasts = live.values([contest], "plan")
    return Outlook(arms, contest, forecasts[0]) if forecasts else None


def _evidence(outlook: Outlook) -> None:
    t, caption, listing = outlook.t, outlook.caption(), outlook.strategies()
    charts(planner_charts(outlook), "plan-charts", caption=caption, verdict=outlook.sentence())
    with st.container(key="plan-table"):
        st.html(listing.html())
        st.caption(escape_markdown(f"{listing.note} {outlook.settings_text()}"))
        st.caption(escape_markdown(caption))
    with st.expander(t("planner.bias"), key="plan-bias", on_change="rerun") as section:
        if section.open:
            charts(bias_charts(outlook), "plan-bias-charts", list(outlook.styles.values()), caption=caption)
    with st.container(horizontal=True):
        options.report_button(t, "plan", partial(plan_report, outlook))
        st.button(
            t("planner.open"),
            "plan-open",
            help=t("planner.open_help", limit=MAX_STEPS),
            on_click=lambda: session.open_page(session.HOME, as_experiment(outlook.arms, outlook.contest)),
            disabled=outlook.plan.steps > MAX_STEPS,
        )


def _controls(arms: FittedArms, plan: Plan) -> None:
    t = arms.t

    def number(name: str) -> None:
        low, high = RANGES.get(name, (0, MAX_DELAY_DAYS))

        def edit(value: float) -> None:
            if not low <= value <= high:
                raise UserError("planner.out_of_range", low=low, high=high)
            options.set_param(name, value)

        widgets.exact(
            t(f"planner.control.{name}"), getattr(plan, name), edit, f"plan-{name}", whole=name in RANGES
        )

    with st.container(key="plan-controls"):
        for name in ("visitors", "days"):
            with st.container():
                number(name)
        frequencies = {hours: frequency_text(t, hours) for hours in sorted({*USUAL_HOURS, plan.hours})}
        choose = partial(options.set_param, "hours")
        widgets.select(t("planner.control.hours"), plan.hours, frequencies, choose, "plan-hours")
    with st.expander(t("planner.more"), key="plan-more"), st.container(key="plan-more-controls"):
        with st.container():
            number("delay_days")
        with st.container():
            options.floor_control(arms, "floor", plan.floor)
        with st.container():
            number("seeds")
        options.toggle(t("planner.control.stop"), plan.stop, "stop", help=t("planner.control.stop_help"))
        options.toggle(
            t("planner.control.truth"),
            plan.truth == "fitted",
            "truth",
            "fitted",
            help=t("planner.control.truth_help"),
            disabled=arms.samples.counts is None,
        )

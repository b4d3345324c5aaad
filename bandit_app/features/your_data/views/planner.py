"""The planner on screen: its controls, then the answer and the evidence."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app import settings
from bandit_app.charts.comparison import Comparison
from bandit_app.features.your_data.charts import planner_tables
from bandit_app.features.your_data.charts.planner import planner_charts
from bandit_app.features.your_data.gains import Gains
from bandit_app.features.your_data.plan import RANGES, Plan
from bandit_app.tables import Fit
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import charts
from bandit_core import Experiment, Result
from bandit_core.bandit import Bandit
from bandit_core.outcome import Detail

USUAL_HOURS = (0, 1, 6, 12, 24, 72, 168)


def planner(t: Texts, fit: Fit, top: DeltaGenerator) -> None:
    """The answer goes into ``top``. Whatever stands in its way is shown beside the controls."""
    plan = Plan(**{name: session.whole_param(name, vars(Plan())[name], *RANGES[name]) for name in RANGES})
    result = _simulated(t, plan, Bandit.from_dict(fit.bandit()))
    findings = Gains.of(Comparison.of(t, result)) if result else None
    with top:
        if findings is None:
            results.headline(Sentence(t("planner.question"), t("planner.not_run")))
        elif plan.batch == plan.steps:
            results.headline(Sentence(t("planner.no_update"), t("planner.no_update_evidence")))
        else:
            results.headline(findings.sentence())
    if findings:
        _evidence(t, findings)


def _simulated(t: Texts, plan: Plan, arms: Bandit) -> Result | None:
    controls = st.container(key="plan-controls", horizontal=True, vertical_alignment="bottom")
    with controls:
        _controls(t, plan)
    try:
        plan.check_budget(arms, settings.budget_seconds())
    except UserError as error:
        widgets.show_error(error)
        return None
    experiment = _labelled(t, plan.experiment(arms))
    if controls.button(t("planner.open"), "plan-open", help=t("planner.open_help")):
        session.open_page(session.HOME, experiment)
    return live.result(experiment, "plan", Detail.DECISION)


def _evidence(t: Texts, findings: Gains) -> None:
    experiment = findings.comparison.experiment
    caption, styles = findings.comparison.caption, findings.comparison.styles
    charts(planner_charts(findings), "plan-charts", styles, caption=caption, verdict=findings.sentence())
    with st.container(key="plan-table"):
        st.html(planner_tables.against_even_split(findings))
    st.caption(t(f"planner.table_note.{findings.rewards}", total=experiment.steps))
    st.caption(t("planner.caveat"))
    st.caption(escape_markdown(t("planner.settings", settings=_settings_text(t, experiment))))


def _controls(t: Texts, plan: Plan) -> None:
    def edit(name: str, value: int) -> None:
        replace(plan, **{name: value})  # refuses a value out of range
        session.set_params(None, **{name: value})

    def number(name: str) -> None:
        label, key = t(f"planner.control.{name}"), f"plan-{name}"
        with st.container(key=f"plan-field-{name}"):
            widgets.exact(label, getattr(plan, name), partial(edit, name), key, whole=True)

    number("visitors")
    number("days")
    frequencies = {
        hours: t.get(f"planner.every.{hours}", t("planner.every.other", hours=hours))
        for hours in sorted({*USUAL_HOURS, plan.hours})
    }
    with st.container(key="plan-field-hours"):
        widgets.select(
            t("planner.control.hours"), plan.hours, frequencies, partial(edit, "hours"), "plan-hours"
        )
    number("seeds")


def _labelled(t: Texts, experiment: Experiment) -> Experiment:
    even, *others = experiment.strategies
    return replace(experiment, strategies=(even.changed(label=t("planner.even_split")), *others))


def _settings_text(t: Texts, experiment: Experiment) -> str:
    """Such as "UCB1 (c = 0.18)", for each strategy that has a setting in play."""
    described = []
    for strategy in experiment.strategies:
        parameters = names.live_parameters(strategy, experiment.bandit)
        used = [parameter.name for parameter in parameters if strategy.settings[parameter.name] is not None]
        if used:
            values = "; ".join(names.setting_text(t, strategy, name) for name in used)
            described.append(f"{names.title(t, strategy)} ({values})")
    return ", ".join(described)

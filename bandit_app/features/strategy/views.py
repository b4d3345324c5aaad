"""The page that every strategy gets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.mechanisms import TracedRun, traced_frames
from bandit_app.experiments import presets
from bandit_app.features.strategy.duels import Duel, positions
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import charts
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.strategy_controls import parameter_control
from bandit_app.ui.world_controls import world_controls
from bandit_app.work.pieces import Tracing
from bandit_core import Experiment, ExperimentError, Strategy
from bandit_core.strategies import KINDS


def strategy_page(kind: str, formula: str, mechanism: Callable[[TracedRun], Panel], hard_case: str) -> None:
    """``formula`` is LaTeX, and ``hard_case`` names the preset whose bandit shows the strategy's weakness."""
    t = session.texts()
    duel = current_duel(kind)
    with st.sidebar:
        own_controls(t, duel)
        rival_list(t, duel)
        carry_buttons(t, kind)
        world_controls(t)
    no_effect_notice(t, duel.strategies)
    with st.container(key="idea"):
        idea, rule = st.columns([5, 4], vertical_alignment="center")
        idea.markdown(t(f"strategies.{kind}.idea"))
        rule.latex(formula)
    duel_results(t, duel, mechanism, hard_case)


def current_duel(kind: str) -> Experiment:
    """The page's own strategy and its rival, which from now on follow edits made on other pages."""
    session.follow_experiment(partial(_followed, kind))
    return _duel(kind).on(session.experiment())


def duel_results(
    t: Texts,
    duel: Experiment,
    mechanism: Callable[[TracedRun], Panel],
    hard_case: str,
    *,
    sliders: bool = True,
) -> None:
    """``sliders`` repeats the main controls beside the charts where the sidebar is out of sight."""
    kind = duel.strategies[0].kind
    if (result := live.result(duel)) is None:
        return
    comparison = Comparison.of(t, result)
    results.first_screen_of(comparison, lambda: _slider_row(t, duel) if sliders else None, "duel")
    results.world_caption(comparison)
    picture, failure = st.columns([2, 1], gap="large")
    with picture:
        st.header(t("mechanism.heading"), anchor=False)
        if traces := live.values([Tracing.of(duel, 0, 0, traced_frames(duel))], "trace"):
            charts([mechanism(TracedRun(comparison, traces[0]))], "mechanism", caption=comparison.caption)
    with failure:
        st.header(t("mechanism.fails"), anchor=False)
        st.markdown(t(f"strategies.{kind}.fails"))
        label = t("mechanism.try", preset=t(f"presets.{hard_case}.title"))
        st.button(label, on_click=_move_to, args=(presets.PRESETS[hard_case],))
        widgets.button(t("mechanism.replay"), partial(_replay, kind), "duel-replay")


def _duel(kind: str) -> Duel:
    return Duel.of(session.experiment(), kind, session.params(kind).get("duel"))


def _followed(kind: str, params: session.Params, before: Experiment, after: Experiment) -> session.Params:
    try:
        duel = Duel.of(before, kind, params.get("duel")).following(before, after)
    except (UserError, ExperimentError):  # from a damaged link
        return {}
    return {} if duel == Duel.of(after, kind, None) else {"duel": duel.token}


def editor(kind: str) -> Callable[..., None]:
    def edit(**changes: Any) -> None:
        own, rival = _duel(kind)
        session.set_params(kind, duel=Duel(own.changed(**changes), rival).token)

    return edit


def own_controls(t: Texts, duel: Experiment, without: str = "") -> None:
    own = duel.strategies[0]
    typed = st.session_state.get("typed-numbers", False)
    with st.container(border=True):
        parameters = [p for p in names.live_parameters(own, duel.bandit) if p.name != without]
        for parameter in parameters:
            parameter_control(t, own, parameter, editor(own.kind), "own", typed=typed)
        if not parameters:
            st.caption(t("controls.nothing_to_set"))


def rival_list(t: Texts, duel: Experiment) -> None:
    own, rival = duel.strategies
    widgets.select(
        t("controls.rival"),
        rival,
        _rivals(t, rival),
        lambda new: session.set_params(own.kind, duel=Duel(_duel(own.kind).own, new).token),
        "rival",
    )


def carry_buttons(t: Texts, kind: str) -> None:
    use, add = (partial(_carry, kind, beside=beside) for beside in (False, True))
    widgets.button(t("controls.carry"), use, "carry", type="primary", width="stretch")
    widgets.button(t("controls.carry_beside"), add, "carry-beside", width="stretch")


def _slider_row(t: Texts, duel: Experiment) -> None:
    own = duel.strategies[0]
    with st.container(horizontal=True, key="quick-sliders"):
        for parameter in names.live_parameters(own, duel.bandit):
            if not parameter.rare:
                parameter_control(t, own, parameter, editor(own.kind), "quick")


def _rivals(t: Texts, current: Strategy) -> dict[Strategy, str]:
    """The experiment's strategies, then every kind at its defaults."""
    choices: dict[Strategy, str] = {}
    for strategy in (*session.experiment().strategies, current, *(kind() for kind in KINDS.values())):
        changed = [name for name, p in strategy.parameters.items() if strategy.settings[name] != p.default]
        parts = (
            strategy.label or names.title(t, strategy),
            *(names.setting_text(t, strategy, n) for n in changed),
        )
        choices[strategy] = ", ".join(parts)
    return choices


def _carry(kind: str, *, beside: bool) -> None:
    session.open_page(session.HOME, _duel(kind).carried_into(session.experiment(), beside=beside))


def _replay(kind: str) -> None:
    shown = _duel(kind).on(session.experiment())
    experiment = Duel(*shown.strategies).carried_into(session.experiment(), beside=True)
    sides = dict(zip("ab", positions(experiment, shown), strict=False))
    session.open_page("replay", experiment, way_back=True, **sides)


def _move_to(preset: Experiment) -> None:
    session.replace_experiment(replace(preset, strategies=session.experiment().strategies))

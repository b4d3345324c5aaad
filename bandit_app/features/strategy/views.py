"""The page that every strategy gets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.mechanisms import TracedRun, traced_frames
from bandit_app.experiments import presets
from bandit_app.features.strategy import moves
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import charts
from bandit_app.ui.formula_field import has_mistake
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.strategy_controls import Edit, parameter_control
from bandit_app.ui.toolbar import page_buttons
from bandit_app.ui.world_controls import Preferences, world_controls
from bandit_app.work.pieces import Tracing
from bandit_core import Experiment, Strategy
from bandit_core.strategies import KINDS


def strategy_page(kind: str, formula: str, mechanism: Callable[[TracedRun], Panel], hard_case: str) -> None:
    """``formula`` is LaTeX, and ``hard_case`` names the preset whose bandit shows the strategy's weakness."""
    t = session.texts()
    duel = current_duel(kind)
    carry_buttons(t, kind)
    with st.sidebar:
        own_controls(t, duel)
        rival_list(t, duel)
        world_controls(t)
    no_effect_notice(t, duel.strategies)
    with st.container(key="idea"):
        idea, rule = st.columns([5, 4], vertical_alignment="center")
        idea.markdown(t(f"strategies.{kind}.idea"))
        rule.latex(formula)
    if duel.strategies[0].uses_context and not duel.bandit.contextual:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(t("mechanism.no_context"), width="content")
            label = t("mechanism.try", preset=t("presets.segments.title"))
            st.button(label, on_click=_move_to, args=(presets.PRESETS["segments"],))
    duel_results(t, duel, mechanism, hard_case)


def current_duel(kind: str) -> Experiment:
    """The page's own strategy and its rival."""
    return moves.duel_of(session.visit(), kind).on(session.experiment())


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
        widgets.button(t("mechanism.replay"), partial(_leave, moves.watch_one_run, kind), "duel-replay")


def editor(kind: str) -> Edit:
    return partial(moves.tune, session.visit(), kind)


def own_controls(t: Texts, duel: Experiment, without: str = "") -> None:
    own = duel.strategies[0]
    typed = session.part(Preferences).typed_numbers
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
        partial(moves.choose_rival, session.visit(), own.kind),
        "rival",
    )


def carry_buttons(t: Texts, kind: str) -> None:
    """They stand with the page's main buttons. Why one was refused appears where this is called."""
    use, add = (partial(_leave, moves.carry_to_compare, kind, beside=beside) for beside in (False, True))
    with page_buttons():
        widgets.once_button(t("controls.carry"), use, "carry", type="primary")
        widgets.once_button(t("controls.carry_beside"), add, "carry-beside")
    with st.container(key="carry-refusal"):
        widgets.show_refusal("carry")
        widgets.show_refusal("carry-beside")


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


def _leave(move: Callable[..., None], kind: str, **options: bool) -> None:
    """A formula with a mistake was not played, and the one before it is not what the visitor means."""
    if has_mistake():
        raise UserError("controls.mend_first")
    move(session.visit(), kind, **options)


def _move_to(preset: Experiment) -> None:
    session.replace_experiment(replace(preset, strategies=session.experiment().strategies))

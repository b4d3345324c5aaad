"""A parameter study on screen: the verdict on fresh seeds, the sweeps, and the chosen settings."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.features.studies.charts.sweeps import legend, study_panel
from bandit_app.features.studies.charts.tuned_table import tuned_table
from bandit_app.features.studies.results import TuneResult
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.tuning import SweepTrials, trial_pieces, trials_of, tuned_field
from bandit_app.features.studies.views import tune_controls
from bandit_app.features.studies.views.common import FillingChart
from bandit_app.features.studies.views.export import export_items
from bandit_app.features.studies.wording import study_styles, symbol, tuned_sentence
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.ui import live, results, session
from bandit_app.ui.export import export_expander
from bandit_app.work.pieces import Simulation
from bandit_core import Experiment, Result
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import TOTALS_ONLY


def show_study(t: Texts, study: Study, experiment: Experiment) -> None:
    answer = st.container(key="study-answer")
    left, right = st.columns([8, 5], gap="medium")
    world, side = names.world_text(t, experiment), right.container(key="study-side")
    chart = FillingChart(left.container(), "study-chart", caption=world)
    styles, from_book = study_styles(t, study, experiment), tune_controls.is_fig_2_6(study, experiment)
    with left:
        tune_controls.preset_buttons(t)
    if from_book:
        st.markdown(t("tune.presets.fig_2_6_note"))

    def draw(outcomes: Sequence[Outcome | None]) -> list[SweepTrials]:
        swept = trials_of(study, experiment, outcomes)
        panel = study_panel(t, swept, styles, experiment.runs, reward_first=from_book)
        needs_legend = len(styles) > 1 and not session.visit().projector  # there the lines are labelled
        chart.draw([panel], legend(t, swept, styles) if needs_legend else ())
        return swept

    def draw_so_far(outcomes: Sequence[Outcome | None]) -> None:
        draw(outcomes)

    with answer:
        outcomes = live.values(trial_pieces(study, experiment), "trials", draw_so_far)
        if outcomes is None:
            return
        swept = draw(outcomes)
        fresh = _on_fresh_seeds(tuned_field(experiment, swept))
        if fresh is None:
            return
        more_seeds = partial(results.more_seeds_button, fresh, partial(session.open_page, session.HOME))
        results.headline(tuned_sentence(t, swept, fresh, styles), action=more_seeds)
    with side:
        st.html(tuned_table(t, swept, fresh, styles))
        send = partial(session.open_page, session.HOME, fresh.experiment)
        st.button(t("tune.send"), "study-send", type="primary", width="stretch", on_click=send)
        _edge_flags(t, swept, styles)
    seeds = {"tuning": str(experiment.seed), "fresh": str(fresh.experiment.seed)}
    st.caption(t.markdown("tune.method", world=world, count=study.size, **seeds))
    if section := export_expander(t):
        with section:
            export_items(t, TuneResult(experiment, study, swept, fresh))


def _on_fresh_seeds(field: Experiment) -> Result | None:
    """It needs no click of its own: it ends a study that was already started, and is never the larger."""
    outcomes = live.values(Simulation.each(field, TOTALS_ONLY), "fresh", ask=False)
    return None if outcomes is None else Result(field, tuple(outcomes))


def _edge_flags(t: Texts, swept: Sequence[SweepTrials], styles: Sequence[StrategyStyle]) -> None:
    edges = [(position, *edge) for position, found in enumerate(swept) for edge in found.edges.items()]
    if not edges:
        return
    with st.container(key="study-edges"):
        for position, name, side in edges:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                key = "tune.edge.low" if side < 0 else "tune.edge.high"
                st.markdown(
                    t.markdown(key, name=styles[position].name, symbol=symbol(t, swept[position].sweep, name))
                )
                arguments = position, name, side
                st.button(
                    t("tune.extend"),
                    f"extend-{position}-{name}",
                    on_click=tune_controls.extend,
                    args=arguments,
                )

"""The controls of a parameter study. Until one is used, the study follows the experiment's strategies."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from bandit_app import links
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.features.studies import grids, presets
from bandit_app.features.studies.study import MOST_GRIDS, Study, Sweep
from bandit_app.features.studies.views.common import linked, values_field
from bandit_app.features.studies.wording import study_styles, symbol
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.strategy_controls import name_tag, parameter_control
from bandit_core import Experiment, Strategy
from bandit_core.document.experiment import MAX_STRATEGIES
from bandit_core.strategies import KINDS


def _stored() -> Study:
    return (linked("study", Study.from_dict) or Study.first(session.experiment())).for_the_page()


def current_study() -> Study:
    return _stored().on(session.experiment().bandit)


def _store(study: Study | None, experiment: Experiment | None = None) -> None:
    token = study and links.pack(study.for_the_page().to_dict())
    session.replace_experiment(experiment or session.experiment(), study=token)


def _edit(position: int, change: Callable[[Sweep], Sweep]) -> None:
    """Changes the sweep as it is when the edit arrives, since several can arrive together."""
    _store(Study(tuple(change(s) if i == position else s for i, s in enumerate(_stored().sweeps))))


def _set_values(position: int, name: str, values: tuple[float, ...]) -> None:
    _edit(position, lambda sweep: sweep.with_values(name, values))


def extend(position: int, name: str, side: int) -> None:
    def change(sweep: Sweep) -> Sweep:
        values = dict(sweep.grids).get(name)
        return (
            sweep.with_values(name, grids.extended(sweep.parameter(name), values, side)) if values else sweep
        )

    try:
        _edit(position, change)
    except UserError as error:
        st.toast(escape_markdown(error.text(session.texts())))


def is_fig_2_6(study: Study, experiment: Experiment) -> bool:
    book = presets.FIG_2_6_EXPERIMENT
    return (study, experiment.bandit, experiment.steps) == (presets.FIG_2_6, book.bandit, book.steps)


def preset_buttons(t: Texts) -> None:
    ready_made = {
        "own": (None, None),
        "decay": (presets.DECAY, None),
        "fig_2_6": (presets.FIG_2_6, presets.FIG_2_6_EXPERIMENT),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(t("tune.presets.label"), width="content")
        for name, arguments in ready_made.items():
            st.button(t(f"tune.presets.{name}"), f"study-{name}", on_click=_store, args=arguments)


def sweep_cards(t: Texts, study: Study) -> None:
    """A card per sweep, and a list to add another."""
    experiment = session.experiment()
    for position, style in enumerate(study_styles(t, study, experiment)):
        with st.container(border=True, key=f"card-sweep-{position}"):
            _sweep_card(t, study, position, style)
    offered: dict[Strategy, str] = {kind(): names.title(t, kind) for kind in KINDS.values()}
    for strategy, label in zip(experiment.strategies, names.labels(t, experiment), strict=True):
        offered.setdefault(strategy, t("tune.as_in_compare", name=label))
    full = len(study.sweeps) >= MAX_STRATEGIES
    widgets.select(
        t("controls.add"),
        None,
        offered,
        lambda strategy: _store(Study((*_stored().sweeps, Sweep.first(strategy, experiment.bandit)))),
        "add-sweep",
        index=None,
        placeholder=t("controls.full", most=MAX_STRATEGIES) if full else t("controls.add"),
        disabled=full,
        label_visibility="collapsed",
    )


def _sweep_card(t: Texts, study: Study, position: int, style: StrategyStyle) -> None:
    sweep, key = study.sweeps[position], f"sweep-{position}"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        name_tag(style)
        menu = st.popover(t("controls.edit"), type="tertiary", key=f"{key}-menu", on_change="rerun")
    if menu.open:
        with menu:
            _sweep_menu(t, study, position)
    parameters = grids.sweepable(sweep.strategy, session.experiment().bandit)
    if not parameters:
        st.caption(t("tune.nothing_to_sweep"))
        return
    by_symbol = {symbol(t, sweep, parameter.name): parameter.name for parameter in parameters}
    widgets.bound(
        st.multiselect,
        t("tune.swept"),
        [symbol(t, sweep, grid.name) for grid in sweep.grids],
        lambda chosen: _edit(
            position, lambda now: now.over([by_symbol[text] for text in chosen[-MOST_GRIDS:]])
        ),
        f"{key}-parameters",
        options=list(by_symbol),
        placeholder=t("tune.untuned"),
        select_all=False,
        help=t("tune.swept_help"),
    )
    for name, values in sweep.grids:
        label = escape_markdown(names.parameter_text(t, sweep.strategy, name))
        values_field(
            t, label, values, grids.PAGE_VALUES, partial(_set_values, position, name), f"{key}-{name}"
        )


def _sweep_menu(t: Texts, study: Study, position: int) -> None:
    """The settings that stay fixed during the sweep."""
    sweep, key = study.sweeps[position], f"sweep-{position}"

    def remove() -> None:
        session.close_menu(f"{key}-menu")
        if others := tuple(other for i, other in enumerate(_stored().sweeps) if i != position):
            _store(Study(others))

    def edit(**changes: Any) -> None:
        _edit(position, lambda now: replace(now, strategy=now.strategy.changed(**changes)))

    widgets.once_button(t("controls.remove"), remove, f"{key}-remove", disabled=len(study.sweeps) == 1)
    for parameter in names.live_parameters(sweep.strategy, session.experiment().bandit):
        if parameter.name not in dict(sweep.grids):
            parameter_control(t, sweep.strategy, parameter, edit, key, typed=True)

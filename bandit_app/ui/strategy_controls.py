"""Controls for strategies, derived from their parameter declarations."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.formula_field import formula_field
from bandit_core import Choice, Flag, StepSize, Strategy, Whole
from bandit_core.document.checks import MAX_TEXT
from bandit_core.document.experiment import MAX_STRATEGIES
from bandit_core.document.parameters import Parameter, Ranged
from bandit_core.formula.parameter import Expression
from bandit_core.strategies import KINDS

Edit = Callable[..., None]  # takes the changed settings as keywords
FIRST_STEP_SIZE = 0.1
QUICK_SLIDERS = 5


def parameter_control(
    t: Texts,
    strategy: Strategy,
    parameter: Parameter[Any],
    edit: Edit,
    key: str,
    *,
    typed: bool = False,
    label: str = "",
) -> None:
    """The control for one parameter. ``typed`` asks for a number field instead of a slider."""
    name, value = parameter.name, strategy.settings[parameter.name]
    label = escape_markdown(label or names.parameter_text(t, strategy, name))
    hint, key = names.parameter_text(t, strategy, name, "help") or None, f"{key}-{strategy.kind}-{name}"

    def apply(new: object) -> None:
        edit(**{name: new})

    if isinstance(parameter, StepSize):
        rules = {False: t("strategies.value.none"), True: t("controls.constant_step")}
        widgets.select(
            t("controls.update_rule"),
            value is not None,
            rules,
            lambda constant: apply((parameter.default or FIRST_STEP_SIZE) if constant else None),
            f"{key}-rule",
            help=hint,
        )
    if isinstance(parameter, Flag):
        widgets.bound(st.toggle, label, value, apply, key, help=hint)
    elif isinstance(parameter, Expression):
        formula_field(label, value, parameter, apply, f"{key}-typed" if typed else key, help=hint)
    elif isinstance(parameter, Choice):
        choices = {option: names.value_text(t, option) for option in parameter.options}
        widgets.select(label, value, choices, apply, key, help=hint)
    elif isinstance(parameter, Ranged) and value is not None:
        whole = isinstance(parameter, Whole)
        if typed:
            widgets.exact(label, value, apply, f"{key}-typed", whole=whole, help=hint)
        else:
            widgets.slider(
                label, value, parameter.slider, apply, key, log=parameter.log, whole=whole, help=hint
            )


def _splice(position: int, removed: int, *added: Strategy) -> None:
    strategies = list(session.experiment().strategies)
    strategies[position : position + removed] = added
    if 1 <= len(strategies) <= MAX_STRATEGIES:  # a double click can outrun a button's disabling
        session.set_experiment(replace(session.experiment(), strategies=tuple(strategies)))


def editor(position: int) -> Edit:
    """Edits the strategy as it is when the edit arrives, since several can arrive together."""

    def edit(**changes: Any) -> None:
        for strategy in session.experiment().strategies[position : position + 1]:
            _splice(position, 1, strategy.changed(**changes))

    return edit


def name_tag(style: StrategyStyle) -> None:
    swatch = f'<span class="ba-swatch" style="background:{style.color}"></span>'
    st.html(f'<div class="ba-name">{swatch}{escape(style.name)}</div>')


def strategy_cards(t: Texts) -> None:
    """A card per strategy with its main sliders, and a list to add another."""
    experiment = session.experiment()
    cards = st.container(key="strategy-cards")  # one slot, so what follows keeps its state
    for position, (strategy, style) in enumerate(
        zip(experiment.strategies, styles_of(t, experiment), strict=True)
    ):
        parameters, key = names.live_parameters(strategy, experiment.bandit), f"strategy-{position}"
        with cards.container(border=True, key=f"card-{position}"):
            name_tag(style)
            menu = st.popover(t("controls.edit"), type="tertiary", key=f"{key}-menu", on_change="rerun")
            if menu.open:
                with menu:
                    _strategy_menu(t, position, parameters)
            for parameter in parameters:
                if not parameter.rare:
                    parameter_control(t, strategy, parameter, editor(position), key)
    count = len(experiment.strategies)
    widgets.select(
        t("controls.add"),
        None,
        {kind: names.title(t, strategy) for kind, strategy in KINDS.items()},
        lambda kind: _splice(count, 0, KINDS[kind]()),
        "add",
        index=None,
        placeholder=t("controls.add") if count < MAX_STRATEGIES else t("controls.full", most=MAX_STRATEGIES),
        disabled=count >= MAX_STRATEGIES,
        label_visibility="collapsed",
    )


def _strategy_menu(t: Texts, position: int, parameters: list[Parameter[Any]]) -> None:
    strategies, edit, key = session.experiment().strategies, editor(position), f"strategy-{position}"
    strategy = strategies[position]

    def close_and_splice(removed: int, *added: Strategy) -> None:
        st.session_state[f"{key}-menu"] = False
        _splice(position, removed, *added)

    with st.container(horizontal=True):
        twins = 1, strategy, strategy.changed(label=None)
        full = len(strategies) >= MAX_STRATEGIES
        st.button(
            t("controls.duplicate"), f"{key}-copy", on_click=close_and_splice, args=twins, disabled=full
        )
        st.button(
            t("controls.remove"),
            f"{key}-remove",
            on_click=close_and_splice,
            args=(1,),
            disabled=len(strategies) == 1,
        )
    widgets.bound(
        st.text_input,
        t("controls.name"),
        strategy.label or "",
        lambda label: edit(label=label.strip()),
        f"{key}-label",
        max_chars=MAX_TEXT,
        placeholder=names.title(t, strategy),
    )
    for parameter in parameters:
        parameter_control(t, strategy, parameter, edit, key, typed=True)


def quick_sliders(t: Texts) -> None:
    """One row with each strategy's first slider, for when the sidebar is folded away."""
    experiment = session.experiment()
    leads = [
        (position, parameter)
        for position, strategy in enumerate(experiment.strategies)
        for parameter in [p for p in names.live_parameters(strategy, experiment.bandit) if not p.rare][:1]
    ][:QUICK_SLIDERS]
    with st.container(horizontal=True, key="quick-sliders"):
        for position, parameter in leads:
            strategy = experiment.strategies[position]
            symbol = names.parameter_text(t, strategy, parameter.name, "symbol")
            label = f"{names.shortened(strategy.label or names.title(t, strategy), 24)}: {symbol}"
            parameter_control(t, strategy, parameter, editor(position), f"quick-{position}", label=label)

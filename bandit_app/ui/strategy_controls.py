"""Controls for strategies, derived from their parameter declarations."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.formula_field import formula_field
from bandit_app.visit import Identity
from bandit_core import Choice, Experiment, Flag, StepSize, Strategy, Whole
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
    position: int = 0,
) -> None:
    """The control for one parameter. ``typed`` asks for a number field instead of a slider.

    ``position`` is the strategy's in the experiment on screen, for the slider's previews.
    """
    name, value = parameter.name, strategy.settings[parameter.name]
    label = escape_markdown(label or names.parameter_text(t, strategy, name))
    hint, key = names.parameter_text(t, strategy, name, "help") or None, f"{key}-{strategy.kind}-{name}"

    def apply(new: object) -> None:
        edit(**{name: new})

    def trial(shown: Experiment, new: object) -> Experiment:
        strategies = list(shown.strategies)
        strategies[position] = strategy.changed(**{name: new})
        return replace(shown, strategies=tuple(strategies))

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
            span, log = parameter.slider, parameter.log
            widgets.slider(label, value, span, apply, key, log=log, whole=whole, trial=trial, help=hint)


def _editor(identity: Identity) -> Edit:
    return partial(session.visit().edit_strategy, identity)


def name_tag(style: StrategyStyle) -> None:
    swatch = f'<span class="ba-swatch" style="background:{style.color}"></span>'
    st.html(f'<div class="ba-name">{swatch}{escape(style.name)}</div>')


def strategy_cards(t: Texts) -> None:
    """A card per strategy with its main sliders, and a list to add another."""
    visit = session.visit()
    experiment, styles = visit.experiment, styles_of(t, visit.experiment)
    cards = st.container(key="strategy-cards")  # one slot, so what follows keeps its state
    for position, (identity, strategy) in enumerate(visit.lineup.members.items()):
        parameters, key = names.live_parameters(strategy, experiment.bandit), f"strategy-{identity}"
        with cards.container(border=True, key=f"card-{position}"):
            name_tag(styles[position])
            menu = st.popover(t("controls.edit"), type="tertiary", key=f"{key}-menu", on_change="rerun")
            if menu.open:
                with menu:
                    _strategy_menu(t, identity, parameters)
            for parameter in parameters:
                if not parameter.rare:
                    parameter_control(t, strategy, parameter, _editor(identity), key, position=position)
    count = len(experiment.strategies)
    widgets.select(
        t("controls.add"),
        None,
        {kind: names.title(t, strategy) for kind, strategy in KINDS.items()},
        lambda kind: visit.add_strategy(KINDS[kind]()),
        "add",
        index=None,
        placeholder=t("controls.add") if count < MAX_STRATEGIES else t("controls.full", most=MAX_STRATEGIES),
        disabled=count >= MAX_STRATEGIES,
        label_visibility="collapsed",
    )


def _strategy_menu(t: Texts, identity: Identity, parameters: list[Parameter[Any]]) -> None:
    visit, edit, key = session.visit(), _editor(identity), f"strategy-{identity}"
    strategy, count = visit.lineup.members[identity], len(visit.lineup.identities)

    def menu_button(name: str, transition: Callable[[Identity], None], *, disabled: bool) -> None:
        def act() -> None:
            session.close_menu(f"{key}-menu")
            transition(identity)

        widgets.once_button(t(f"controls.{name}"), act, f"{key}-{name}", disabled=disabled)

    with st.container(horizontal=True):
        menu_button("duplicate", visit.duplicate_strategy, disabled=count >= MAX_STRATEGIES)
        menu_button("remove", visit.remove_strategy, disabled=count == 1)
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
        (identity, strategy, parameter)
        for identity, strategy in session.visit().lineup.members.items()
        for parameter in [p for p in names.live_parameters(strategy, experiment.bandit) if not p.rare][:1]
    ][:QUICK_SLIDERS]
    with st.container(horizontal=True, key="quick-sliders"):
        for identity, strategy, parameter in leads:
            symbol = names.parameter_text(t, strategy, parameter.name, "symbol")
            label = f"{names.shortened(strategy.label or names.title(t, strategy), 24)}: {symbol}"
            edit, position = _editor(identity), session.visit().lineup.identities.index(identity)
            parameter_control(
                t, strategy, parameter, edit, f"quick-{identity}", label=label, position=position
            )

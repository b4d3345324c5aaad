"""Where a formula is written: its field, its mathematics, its names, and the gallery."""

from collections.abc import Callable
from html import escape

import streamlit as st

from bandit_app.experiments.gallery import gallery
from bandit_app.features.formula.latex import rule
from bandit_app.text import names
from bandit_app.text.formulas import name_meanings
from bandit_app.text.i18n import Texts
from bandit_app.ui import widgets
from bandit_app.ui.components import add_styles
from bandit_app.ui.formula_field import drop_mistakes, formula_field, has_mistake
from bandit_app.ui.strategy_controls import Edit
from bandit_core import Experiment, Formula
from bandit_core.document.bandit import Bandit

USAGES = ("+ - * / ^", "sqrt", "ln", "exp", "abs", "min", "max", "if(N < 5, a, b)")
DRAWS = ("normal()", "uniform()", "beta(a, b)")


def bench(t: Texts, duel: Experiment, edit: Edit, rival_list: Callable[[], None]) -> None:
    """The duel's first strategy is the formula."""
    formula = duel.strategies[0]
    assert isinstance(formula, Formula)
    with st.container(key="workbench"):
        add_styles("workbench.css")
        writing, legend = st.columns([5, 4], gap="medium")
        with writing:
            _score_field(t, formula, edit)
            _mathematics(t, formula)
        legend.html(_legend(t))
        starts, rival = st.columns([7, 2], vertical_alignment="bottom")
        with starts:
            _gallery(t, formula, duel.bandit, edit)
        with rival:
            rival_list()


def _score_field(t: Texts, formula: Formula, edit: Edit) -> None:
    label = t("workbench.field")
    formula_field(
        label, formula.score, Formula.score, lambda text: edit(score=text), "score", keys_shown=True
    )


def _mathematics(t: Texts, formula: Formula) -> None:
    with st.container(key="mathematics", gap=None):
        st.latex(rule(formula, names.parameter_text(t, formula, "score", "symbol"), t("workbench.otherwise")))
        if has_mistake():
            st.caption(t("workbench.last_good"), text_alignment="center")


def _legend(t: Texts) -> str:
    def listed(usages: tuple[str, ...]) -> str:
        return " ".join(f"<code>{escape(usage)}</code>" for usage in usages)

    meanings = "".join(
        f"<div><dt>{name}</dt><dd>{escape(meaning)}</dd></div>" for name, meaning in name_meanings(t).items()
    )
    draws = f"{escape(t('workbench.draws'))} {listed(DRAWS)}"
    return f'<div class="ba-names"><dl>{meanings}</dl><p>{listed(USAGES)}</p><p>{draws}</p></div>'


def _gallery(t: Texts, formula: Formula, bandit: Bandit, edit: Edit) -> None:
    starts = gallery(bandit)

    def start_from(name: str | None) -> None:
        if name:  # a second tap on the chosen one chooses nothing
            drop_mistakes()
            edit(**starts[name].settings)

    # None is chosen while a mistake is on show, so that any of them is a way out of it.
    same = (
        name for name, start in starts.items() if start.settings == formula.settings and not has_mistake()
    )
    widgets.bound(
        st.pills,
        t("workbench.gallery"),
        next(same, None),
        start_from,
        "gallery",
        options=list(starts),
        format_func=lambda name: t(f"formula.gallery.{name}"),
    )

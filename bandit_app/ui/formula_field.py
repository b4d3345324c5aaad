"""The control for a setting that is a formula."""

from typing import Any

import streamlit as st

from bandit_app.text.for_browser import browser_texts
from bandit_app.text.formulas import field_mistake
from bandit_app.ui import session, widgets
from bandit_app.ui.components import add_styles, mount
from bandit_core.formula.mistakes import FormulaError
from bandit_core.formula.parameter import Expression


def formula_field(
    label: str,
    value: str,
    parameter: Expression,
    apply: widgets.Apply,
    name: str,
    *,
    keys_shown: bool = False,
    **options: Any,
) -> None:
    """Only a valid formula reaches ``apply``. One with a mistake stays in the field while ``value`` stands.

    On a phone the symbol keys appear at the first touch, or from the start with ``keys_shown``.
    """
    t, drafts = session.texts(), _drafts()
    if drafts.get(name, (value,))[0] != value:
        del drafts[name]
    _, typed, error = drafts.get(name, (value, value, None))

    def entered(text: str) -> None:
        drafts.pop(name, None)
        try:
            parameter.tree(text)
        except FormulaError as mistake:
            drafts[name] = value, text, mistake.with_traceback(None)
        else:
            apply(text)

    with st.container(key=f"formula-field-{name}"):
        add_styles("formula_field.css")
        widgets.bound(st.text_input, label, typed, entered, name, **options)
        data = {
            "texts": browser_texts(t, "formula.field"),
            "per_arm": parameter.per_arm,
            "keys_shown": keys_shown,
            "typed": typed,
            "mistake": error and field_mistake(t, error),
        }
        mount(("formula_aids.js", "formula_field.js", "elements.js"), data, f"{name}-aids")


def has_mistake() -> bool:
    """Whether a field of this page holds a formula that was not played."""
    return bool(_drafts())


def drop_mistakes() -> None:
    _drafts().clear()


class _Drafts(dict[str, dict[str, tuple[str, str, FormulaError | None]]]):
    """By page and control: the last good formula, what was typed over it, and the mistake in that."""


def _drafts() -> dict[str, tuple[str, str, FormulaError | None]]:
    return session.part(_Drafts).setdefault(session.visit().page, {})

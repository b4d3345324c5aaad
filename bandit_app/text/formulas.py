"""A formula's names and mistakes in a language. All of it is plain text."""

from collections.abc import Sequence
from typing import Any

from bandit_app.text.i18n import Texts
from bandit_core import Result
from bandit_core.formula.mistakes import FormulaError
from bandit_core.formula.tree import NAMES

ANSWERED_BY_THE_LIST = ("character", "unknown_name", "not_here")
OFTEN = 0.05  # the share of steps without a number that is worth a warning


def name_meanings(t: Texts) -> dict[str, str]:
    return {name: t(f"formula.name.{name}") for name in NAMES}


def no_number_notes(t: Texts, labels: Sequence[str], *results: Result) -> list[str]:
    """A warning for each formula that often gave no number, in the worst of ``results``."""
    notes = []
    for position, label in enumerate(labels):
        shares = [result.outcomes[position].share_without_number for result in results]
        if max(shares) >= OFTEN:
            worst = t.percent(max(shares))
            share = worst if t.percent(min(shares)) == worst else t("formula.up_to", share=worst)
            notes.append(t("formula.no_number", name=label, share=share))
    return notes


def refusal_text(t: Texts, error: FormulaError) -> str:
    """The whole story in one line, for a formula that came in a document."""
    parts = (f"problem.{error.rule}", "cure" if error.limits["cure"] else "", "allowed")
    advice = " ".join(t(f"formula.{part}", **error.limits) for part in parts if part)
    return t(
        "formula.refused", field=error.field, value=error.value, place=error.limits["place"], advice=advice
    )


def field_mistake(t: Texts, error: FormulaError) -> dict[str, Any]:
    """What ``web/formula_field.js`` shows under the formula. ``start`` and ``end`` count code points."""
    limits = error.limits
    text = t(f"formula.problem.{error.rule}", **limits)
    if error.rule in ANSWERED_BY_THE_LIST and not limits["cure"]:
        text = f"{text} {t('formula.allowed', **limits)}"
    return {"text": text, "start": limits["start"], "end": limits["end"], "cure": limits["cure"]}

"""Open doubts as the headline, and the answers that were given to earlier ones."""

import re
from dataclasses import replace
from typing import Any

from bandit_app.tables import Answer, Doubt, Fit, Notice, shorten
from bandit_app.text.i18n import Texts, catalogue
from bandit_app.text.verdict import Sentence

# The answers that change no figure, so that a link without its table can take them.
_WITHOUT_TABLE: dict[str, tuple[Answer, ...]] = {
    "direction": (
        (Notice("doubts.answer.lower"), {"lower_is_better": True}),
        (Notice("doubts.answer.higher"), {"lower_is_better": False}),
    ),
    "split": ((Notice("doubts.answer.any_split"), {"split": "any"}),),
}
# A doubt's message opens with its question. A name in quotation marks may hold a question mark of its own.
_QUESTION = re.compile(r"(?:“[^”]*”|[^“?])*\?")


def of_kind(kind: str) -> Doubt:
    """A doubt as a link holds it, in words that quote nothing from the table."""
    key = f"doubts.kind.{kind}"
    return Doubt(
        kind, Notice(key if key in catalogue() else "doubts.kind.other"), _WITHOUT_TABLE.get(kind, ())
    )


def answered(fit: Fit, **answer: Any) -> Fit:
    """With one of the answers that need no table."""
    design = replace(fit.design, **answer)
    settled = {"direction": design.lower_is_better is not None, "split": design.split == "any"}
    still_open = tuple(doubt for doubt in fit.doubts if not settled.get(doubt.kind))
    return replace(fit, design=design, doubts=still_open, lower_is_better=bool(design.lower_is_better))


def sentence(t: Texts, fit: Fit) -> Sentence:
    """It stands where the verdict would. Needs an open doubt."""
    message, others = fit.doubts[0].message.text(t), len(fit.doubts) - 1
    question = found[0] if (found := _QUESTION.match(message)) else ""
    evidence = message.removeprefix(question) + (f" {t('doubts.more', count=others)}" if others else "")
    return Sentence(f"{t('doubts.headline')} {question}".strip(), evidence.strip())


def answer_texts(t: Texts, fit: Fit) -> list[str]:
    """Short phrases for a caption. The direction is said elsewhere."""
    design = fit.design
    cases = {
        "any_split" if design.split == "any" else "split": design.split,
        "unit" if design.unit else "no_unit": design.unit is not None,
        "running_totals" if design.running_totals else "no_running_totals": design.running_totals is not None,
        f"blank_{design.blank}": design.blank,
        f"outliers_{design.outliers}": design.outliers,
        "only" if design.only else "one_experiment": design.only is not None,
        "segment" if design.segment else "no_segment": design.segment is not None,
    }
    split = shorten(design.split or "", 40)
    return [t(f"doubts.given.{case}", split=split) for case, given in cases.items() if given]


def summary(t: Texts, fit: Fit) -> dict[str, Any]:
    """What the JSON of both Decide and Plan says about them."""
    return {
        "doubts": [{"kind": doubt.kind, "message": doubt.message.text(t)} for doubt in fit.doubts],
        "answers": {name: value for name, value in vars(fit.design).items() if value is not None},
    }

"""A fit as a link parameter: the arms, their totals by date, their segments, and what is in doubt.

No other cell, header or file name goes in, so a doubt travels as its kind and a warning without its cells.
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from bandit_app import links
from bandit_app.features.your_data import doubts
from bandit_app.tables import MAX_ARMS, Arm, Fit, Notice, Segment, Totals
from bandit_app.tables.fit.result import Rewards, bernoulli_arm, thinness_warnings
from bandit_app.tables.limits import MAX_NAME_LENGTH
from bandit_app.tables.options import Design
from bandit_app.text.i18n import UserError, catalogue
from bandit_core.document.bandit import Bandit

BANDIT_KEYS = {"rewards", "means", "names", "noise"}
KEYS = {"rewards", "means", "names", "counts"}
OPTIONAL_KEYS = {"noise", "effective", "dates", "daily", "within_dates"}
OPTIONAL_KEYS |= {"answers", "doubts", "warnings", "segment_column", "segments"}
MAX_COUNT = 10**20
MAX_TOTAL = 1e50
MAX_DETAILED_TOKEN = 6_000  # beyond this, the arms travel without their totals by date, or their segments
MOST_NOTICES = 30
WARNING = "tables.warning."
SHARED_VALUES = {"arms", "limit", "count"}  # of a warning; the others quote the table
WITHHELD = "…"
ANSWER_TYPES = {"lower_is_better": bool, "running_totals": bool} | dict.fromkeys(
    ("split", "unit", "blank", "segment", "outliers", "only"), str
)


def encode_arms(fit: Fit) -> str:
    document = fit.bandit() | {"counts": [arm.count for arm in fit.arms]}
    if any(arm.effective_count is not None for arm in fit.arms):
        document |= {"effective": [arm.sample_size for arm in fit.arms], "within_dates": fit.within_dates}
    answers = {name: value for name, value in vars(fit.design).items() if value is not None}
    answers |= {name: WITHHELD for name in ("unit", "segment", "only") if answers.get(name)}
    if fit.lower_is_better:
        answers["lower_is_better"] = True
    evident = thinness_warnings(fit)  # from the counts, so that the link need not hold them
    cautions = {
        "answers": answers,
        "doubts": list(dict.fromkeys(doubt.kind for doubt in fit.doubts)),
        "warnings": [_written_warning(warning) for warning in fit.warnings if warning not in evident],
    }
    document |= {name: value for name, value in cautions.items() if value}
    for detail in (_written_segments(fit), _written_dates(fit)):
        if detail and len(links.pack(document | detail)) <= MAX_DETAILED_TOKEN:
            document |= detail
    return links.pack(document)


def _written_warning(warning: Notice) -> list[object]:
    shared = {name: value for name, value in warning.values.items() if name in SHARED_VALUES}
    return [warning.key.removeprefix(WARNING), shared]


def _written_segments(fit: Fit) -> dict[str, object]:
    segments = [
        [segment.name, [arm and [arm.count, arm.mean, arm.sd, arm.effective_count] for arm in segment.arms]]
        for segment in fit.segments
    ]
    return {"segment_column": fit.segment_column, "segments": segments} if segments else {}


def _written_dates(fit: Fit) -> dict[str, object]:
    if fit.daily is None or fit.daily.counts.size > MAX_DETAILED_TOKEN:
        return {}
    daily = [fit.daily.counts.tolist(), fit.daily.sums.tolist(), fit.daily.squares.tolist()]
    return {"dates": fit.dates, "daily": daily}


def decode_arms(token: str) -> Fit:
    """Raises ``UserError`` or ``ExperimentError`` for a token that ``encode_arms`` did not make."""
    document = links.unpack(token)
    _require(isinstance(document, dict) and set(document) - OPTIONAL_KEYS == KEYS)
    # In the first links, only dates could make an arm's effective count differ from its count.
    within_dates = document.get("within_dates", "effective" in document)
    _require(isinstance(within_dates, bool))
    design = _design(document.get("answers", {}))
    fit = replace(_fit(document), within_dates=within_dates, design=design)
    if "dates" in document or "daily" in document:
        fit = _with_dates(fit, document.get("dates"), document.get("daily"))
    if "segments" in document:
        segments = tuple(_segment(fit, each) for each in _listed(document["segments"], MAX_ARMS))
        fit = replace(fit, segment_column=_text(document.get("segment_column")), segments=segments)
    return replace(
        fit,
        lower_is_better=bool(design.lower_is_better),
        doubts=tuple(doubts.of_kind(_text(kind)) for kind in _listed(document.get("doubts", []))),
        warnings=(*thinness_warnings(fit), *map(_warning, _listed(document.get("warnings", [])))),
    )


def _fit(document: dict[str, Any]) -> Fit:
    bandit = Bandit.from_dict({key: document[key] for key in document.keys() & BANDIT_KEYS})
    _require(bandit.means and bandit.names)
    rewards: Rewards = "bernoulli" if bandit.bernoulli else "gaussian"
    sds = bandit.noise if isinstance(bandit.noise, tuple) else [bandit.noise] * bandit.arms
    counts, sizes = document["counts"], document.get("effective", [None] * bandit.arms)
    _require(len(_listed(counts, MAX_ARMS)) == len(_listed(sizes, MAX_ARMS)) == bandit.arms)
    figures = zip(bandit.names or (), counts, bandit.means or (), sds, sizes, strict=True)
    return Fit(rewards, tuple(_arm(rewards, *each) for each in figures))


def _arm(rewards: Rewards, name: str, count: Any, mean: Any, sd: Any, size: Any) -> Arm:
    _require(count is None or (type(count) is int and 0 < count < MAX_COUNT))
    _require(_is_number(mean) and _is_number(sd) and sd >= 0)
    _require(size is None or (count and _is_number(size) and 1e-9 < size < 2 * count))
    if rewards == "gaussian":
        return Arm(name, count, mean, sd, size)
    _require(0 <= mean <= 1)
    return bernoulli_arm(name, count, mean, size)


def _with_dates(fit: Fit, dates: Any, daily: Any) -> Fit:
    _require(all(arm.count for arm in fit.arms))
    labels, cells = tuple(map(_text, _listed(dates, MAX_DETAILED_TOKEN))), np.array(daily, dtype=object)
    _require(cells.shape == (3, len(labels), len(fit.arms)) and all(map(_is_number, cells.flat)))
    totals = Totals(*cells.astype(float))
    _require((totals.counts % 1 == 0).all() and min(totals.counts.min(), totals.squares.min()) >= 0)
    return replace(fit, dates=labels, daily=totals)


def _segment(fit: Fit, written: Any) -> Segment:
    _require(len(_listed(written)) == 2 and len(_listed(written[1], MAX_ARMS)) == len(fit.arms))
    _require(all(figures is None or len(_listed(figures)) == 4 for figures in written[1]))
    pairs = zip(fit.arms, written[1], strict=True)
    return Segment(_text(written[0]), tuple(own and _arm(fit.rewards, arm.name, *own) for arm, own in pairs))


def _design(answers: Any) -> Design:
    _require(isinstance(answers, dict))
    _require(all(type(value) is ANSWER_TYPES.get(name) for name, value in answers.items()))
    _require(
        answers.get("blank") in (None, "zero", "skip") and answers.get("outliers") in (None, "skip", "keep")
    )
    return Design(**answers)


def _warning(written: Any) -> Notice:
    """One that this release has no words for is still a warning."""
    _require(len(_listed(written)) == 2 and isinstance(written[1], dict))
    key, values = WARNING + _text(written[0]), written[1]
    _require(all(isinstance(value, str) or _is_number(value) for value in values.values()))
    if key not in catalogue():
        return Notice("your_data.link_warning")
    wanted = re.findall(r"\{(\w+)", catalogue()[key]["en"])
    return Notice(key, {name: values.get(name, WITHHELD) for name in wanted})


def _require(condition: object) -> None:
    if not condition:
        raise UserError("link.not_a_link")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < MAX_TOTAL


def _listed(value: Any, most: int = MOST_NOTICES) -> list[Any]:
    _require(isinstance(value, list) and len(value) <= most)
    return list(value)


def _text(value: Any) -> str:
    _require(isinstance(value, str) and len(value) <= MAX_NAME_LENGTH)
    return str(value)

"""Fitted arms as a link parameter, with their totals by date. No other cell, header or file name goes in."""

from dataclasses import replace
from typing import Any

import numpy as np

from bandit_app import links
from bandit_app.tables import Arm, Fit, Totals
from bandit_app.tables.fit.result import bernoulli_arm, thinness_warnings
from bandit_app.tables.limits import MAX_NAME_LENGTH
from bandit_app.text.i18n import UserError
from bandit_core.document.bandit import Bandit

KEYS = {"rewards", "means", "names", "counts"}
OPTIONAL_KEYS = {"noise", "effective", "dates", "daily"}
MAX_COUNT = 10**20
MAX_TOTAL = 1e50
MAX_DATED_TOKEN = 6_000  # beyond this, the arms travel without their totals by date


def encode_arms(fit: Fit) -> str:
    document = fit.bandit() | {"counts": [arm.count for arm in fit.arms]}
    if fit.within_dates:
        document["effective"] = [arm.effective_count for arm in fit.arms]
    if fit.daily is not None and fit.daily.counts.size <= MAX_DATED_TOKEN:
        daily = [fit.daily.counts.tolist(), fit.daily.sums.tolist(), fit.daily.squares.tolist()]
        if len(token := links.pack(document | {"dates": fit.dates, "daily": daily})) <= MAX_DATED_TOKEN:
            return token
    return links.pack(document)


def decode_arms(token: str) -> Fit:
    """The arms, with the warnings that follow from their counts.

    Raises ``UserError`` or ``ExperimentError`` for a token that ``encode_arms`` did not make.
    """
    document = links.unpack(token)
    _require(isinstance(document, dict) and set(document) - OPTIONAL_KEYS == KEYS)
    counts, effective, dates, daily = (
        document.pop(key, None) for key in ("counts", "effective", "dates", "daily")
    )
    bandit = Bandit.from_dict(document)
    _require(bandit.means and bandit.names and isinstance(counts, list) and len(counts) == bandit.arms)
    _require(all(count is None or (type(count) is int and 0 < count < MAX_COUNT) for count in counts))
    sizes = [None] * bandit.arms
    if effective is not None:
        sizes = _numbers(effective, (bandit.arms,)).tolist()
        _require(all(count and 0.5 < size < 2 * count for size, count in zip(effective, counts, strict=True)))
    names, means = bandit.names or (), bandit.means or ()
    if bandit.bernoulli:
        fit = Fit("bernoulli", tuple(map(bernoulli_arm, names, counts, means, sizes)))
    else:
        sds = bandit.noise if isinstance(bandit.noise, tuple) else [bandit.noise] * bandit.arms
        fit = Fit("gaussian", tuple(map(Arm, names, counts, means, sds, sizes)))
    if dates is not None or daily is not None:
        _require(isinstance(dates, list) and all(counts))
        _require(all(isinstance(date, str) and len(date) <= MAX_NAME_LENGTH for date in dates))
        totals = Totals(*_numbers(daily, (3, len(dates), bandit.arms)))
        _require((totals.counts % 1 == 0).all() and min(totals.counts.min(), totals.squares.min()) >= 0)
        fit = replace(fit, dates=tuple(dates), daily=totals)
    return replace(fit, within_dates=effective is not None, warnings=tuple(thinness_warnings(fit)))


def _require(condition: object) -> None:
    if not condition:
        raise UserError("link.not_a_link")


def _numbers(nested: Any, shape: tuple[int, ...]) -> Any:
    cells = np.array(nested, dtype=object)
    _require(cells.shape == shape)
    _require(all(type(cell) in (int, float) and abs(cell) < MAX_TOTAL for cell in cells.flat))
    return cells.astype(float)

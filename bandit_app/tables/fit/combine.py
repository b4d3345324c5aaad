"""From totals by date and arm to the fit: pooled, or within dates if the split changed."""

import numpy as np

from ..cells.arrow import Floats
from ..limits import MAX_KEPT_DATED_CELLS
from ..notices import Notice, listing, shorten
from .dates import Dates
from .result import Fit, Rewards, arms_of
from .totals import Totals

# Standard scores of the χ² test that the arms' shares were the same on all dates: p = 0.001 and 0.2.
_CHANGED, _MAYBE_CHANGED = 3.09, 0.84


def combine(rewards: Rewards, names: list[str], totals: Totals, dates: Dates | None) -> Fit:
    pooled = arms_of(rewards, names, totals, within_dates=False)
    used = totals.counts.sum(axis=1) > 0
    if dates is None or used.sum() < 2:
        return Fit(rewards, pooled)
    labels = tuple(label for label, has_rows in zip(dates.labels, used, strict=True) if has_rows)
    totals = totals.take(used)
    shared, change = totals.shared_dates(), _change_of_split(totals.counts)
    values = {"column": shorten(dates.column)}
    arms, notes, warnings = pooled, [], []
    if not shared.any() or (rewards == "gaussian" and totals.within_dates().sizes.min() < 2):
        warnings += [Notice("tables.warning.no_shared_dates", values)] * (change > _CHANGED)
    elif change > _MAYBE_CHANGED:
        reverses = totals.within_dates().means.argmax() != totals.pooled().means.argmax()
        if reverses or change > _CHANGED:
            arms = arms_of(rewards, names, totals, within_dates=True)
            worth = sum(arm.sample_size or 0 for arm in arms)
            sizes = {"worth": round(worth), "count": round(totals.counts.sum())}
            notes.append(Notice("tables.note.within_dates", values | sizes))
            if not shared.all():
                unshared = listing(label for label, ran in zip(labels, shared, strict=True) if not ran)
                notes.append(Notice("tables.note.unshared_dates", {"dates": unshared}))
    if totals.counts.size > MAX_KEPT_DATED_CELLS:
        return Fit(rewards, arms, tuple(warnings), tuple(notes), within_dates=arms is not pooled)
    return Fit(rewards, arms, tuple(warnings), tuple(notes), labels, totals, arms is not pooled)


def _change_of_split(counts: Floats) -> float:
    """Pearson's χ² as a standard score, by the Wilson-Hilferty cube root."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    spread = 2 / (9 * freedom)
    return float(
        (np.cbrt(((counts - expected) ** 2 / expected).sum() / freedom) - 1 + spread) / np.sqrt(spread)
    )

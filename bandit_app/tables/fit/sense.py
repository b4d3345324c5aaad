"""Judge a reading by what it says, however it came about."""

from itertools import compress

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Floats, blocks
from ..cells.dates import are_dates
from ..cells.words import are_metrics, meaning
from ..notices import Notice, listing, shorten
from .rows import Rows
from .totals import ratio

MAX_KURTOSIS = 12  # a normal distribution has 3, and an exponential one 9


class Nonsense(UserError):
    """A reading that no test could have."""


def judge(rows: Rows) -> None:
    arms = listing(rows.names, 5)
    if are_dates(rows.names):
        raise Nonsense("tables.nonsense.dates", arms=arms)
    if are_metrics(rows.names, kinds=2 if "arm" in rows.layout.columns else 1):
        raise Nonsense("tables.nonsense.metrics", arms=arms)
    if rows.summed and meaning(rows.outcome.header) == "statistic":
        raise Nonsense("tables.nonsense.statistic", column=shorten(rows.outcome.name))
    if not rows.summed and rows.daily.counts.sum(axis=0).max() <= 3 and rows.counts is None:
        each_arm = (
            rows.sums[(rows.arms.codes == arm) & ~np.isnan(rows.sums)] for arm in range(len(rows.names))
        )
        if all(map(_are_counts, each_arm)):
            raise Nonsense("tables.nonsense.counts", arms=arms)


def _are_counts(values: Floats) -> bool:
    """Whether two or three rewards look like visitors and conversions, perhaps with their rate."""
    whole = values[values % 1 == 0]
    return len(whole) > 1 and whole.max() >= 30 and 0 <= whole.min() <= whole.max() / 2


def reward_warnings(rows: Rows) -> list[Notice]:
    """Reasons why Gaussian arms may imitate single rewards poorly."""
    if rows.bernoulli or rows.summed:
        return []
    values = rows.sums if rows.counts is None else ratio(rows.sums, rows.counts)
    ones, warnings = values == 1, []
    strays = (np.abs(values) > 0) & ~ones
    if (count := rows.how_many(strays)) < rows.how_many(ones) / 5:  # such as a stray 2 or 11
        warnings.append(
            Notice("tables.warning.nearly_binary", {**rows.cell(strays.argmax()), "count": count})
        )
    arms, (means, sds, _, counts) = rows.arms.codes, rows.daily.pooled()

    def squares(part: slice) -> Floats:
        deviations: Floats = np.nan_to_num(values[part] - means[arms[part]])
        return deviations**2

    fourth = np.zeros(len(means))
    for part in blocks(len(values)):
        weights = 1 if rows.counts is None else rows.counts[part]
        fourth += np.bincount(arms[part], squares(part) ** 2 * weights, len(means))
    if (heavy := fourth * counts > MAX_KURTOSIS * (sds**2 * (counts - 1)) ** 2).any():
        extremes = ((squares(part) * heavy[arms[part]], part.start) for part in blocks(len(values)))
        worst = max((block.max(), start + int(block.argmax())) for block, start in extremes)[1]
        named = listing(compress(rows.names, heavy))
        warnings.append(Notice("tables.warning.heavy_tails", {**rows.cell(worst), "arms": named}))
    return warnings

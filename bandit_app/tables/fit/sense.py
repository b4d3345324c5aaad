"""Judge a reading by what it says, however it came about."""

from itertools import compress

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, Floats, blocks
from ..cells.dates import are_dates
from ..cells.words import are_metrics, meaning
from ..notices import Notice, listing, shorten
from .rows import Rows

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
    if not rows.summed and rows.counts is None and rows.sizes.max() <= 3:
        whole = (rows.sums[(rows.arms.codes == arm) & (rows.sums % 1 == 0)] for arm in range(len(rows.names)))
        # They look like visitors and conversions, perhaps beside their rate.
        if all(len(each) > 1 and each.max() >= max(30, 2 * each.min()) and each.min() >= 0 for each in whole):
            raise Nonsense("tables.nonsense.counts", arms=arms)


def reward_warnings(rows: Rows) -> list[Notice]:
    """Reasons why Gaussian arms may imitate single rewards poorly."""
    if rows.bernoulli or rows.summed:
        return []
    values, pooled, warnings = rows.means, rows.daily.pooled(), []
    strays = rows.cells((np.abs(values) > 0) & (values != 1))
    if strays["count"] < rows.cells(values == 1)["count"] / 5:  # such as a stray 2 or 11
        warnings.append(Notice("tables.warning.nearly_binary", strays))

    def squares(part: slice, arms: Codes) -> Floats:
        return np.asarray((values[part] - pooled.means[arms]) ** 2)

    fourths = rows.added(None, lambda part, arms: rows.weights(part) * squares(part, arms) ** 2)[0]
    if (heavy := fourths * pooled.counts > MAX_KURTOSIS * (pooled.sds**2 * (pooled.counts - 1)) ** 2).any():
        parts = ((part, rows.arms.codes[part]) for part in blocks(len(values)))
        each = ((np.nan_to_num(squares(part, arms)) * heavy[arms], part.start) for part, arms in parts)
        _, farthest = max((block.max(), start + int(block.argmax())) for block, start in each)
        said = {**rows.cell(farthest), "arms": listing(compress(rows.names, heavy))}
        warnings.append(Notice("tables.warning.heavy_tails", said))
    return warnings

"""How much higher than the control's each arm's mean is, as a share of the control's."""

import math
from statistics import NormalDist
from typing import NamedTuple

from bandit_core.ab_test.samples import Samples

SCORE = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


class Lift(NamedTuple):
    """``interval`` is a 95% interval for one look; ``None`` while the control's mean may be 0."""

    share: float
    interval: Interval | None


def lifts(samples: Samples, control: int) -> list[Lift | None]:
    """All are ``None`` unless the control's mean is above 0."""
    counts, means, sds = samples.arrays()
    if means[control] <= 0:
        return [None] * samples.arms
    margins = [
        _student_score(count - 1) * sd / math.sqrt(count) if not samples.bernoulli else 0.0
        for count, sd in zip(counts, sds, strict=True)
    ]

    def lift(arm: int) -> Lift:
        ratio = float(means[arm] / means[control])
        if samples.bernoulli:
            ends: Interval | None = _ratio_of_rates(means[arm], counts[arm], means[control], counts[control])
        else:
            ends = _ratio_of_means(means[arm], margins[arm], means[control], margins[control])
        return Lift(ratio - 1, ends and (float(min(ends[0], ratio)) - 1, float(max(ends[1], ratio)) - 1))

    return [Lift(0.0, (0.0, 0.0)) if arm == control else lift(arm) for arm in range(samples.arms)]


def _ratio_of_rates(rate: float, count: float, base: float, base_count: float) -> Interval:
    """Katz's interval on the logarithm, with half a success and half a failure added to each arm."""
    (s, n), (base_s, base_n) = (rate * count + 0.5, count + 1), (base * base_count + 0.5, base_count + 1)
    ratio, factor = (
        s / n * base_n / base_s,
        math.exp(SCORE * math.sqrt(1 / s - 1 / n + 1 / base_s - 1 / base_n)),
    )
    return ratio / factor, ratio * factor


def _ratio_of_means(mean: float, margin: float, base: float, base_margin: float) -> Interval | None:
    """Fieller's interval, from each mean's own 95% margin."""
    if (room := base**2 - base_margin**2) <= 0:
        return None
    reach = math.sqrt((mean * base_margin) ** 2 + margin**2 * room)
    return (mean * base - reach) / room, (mean * base + reach) / room


def _student_score(freedom: float) -> float:
    """The 97.5th percentile of Student's t, by Peizer and Pratt's approximation."""
    shrunk = SCORE / (freedom - 2 / 3 + 0.1 / freedom)
    return math.sqrt(freedom * math.expm1(shrunk**2 * (freedom - 5 / 6)))

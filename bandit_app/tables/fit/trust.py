"""When data is too thin or too heavy-tailed to trust the arms fitted to it."""

from ..notices import Notice, listing
from .result import Fit

MIN_OBSERVATIONS = 30
MIN_OF_EACH_OUTCOME = 10
# A normal distribution has a kurtosis of 3 and an exponential one 9.
MAX_KURTOSIS = 12


def thinness_warnings(fit: Fit) -> list[Notice]:
    counted = [(arm, arm.count) for arm in fit.arms if arm.count is not None]
    if not counted:
        return [Notice("tables.warning.unknown_counts")]
    warnings = []
    if few := [arm.name for arm, count in counted if count < MIN_OBSERVATIONS]:
        warnings.append(
            Notice("tables.warning.few_observations", {"arms": listing(few), "limit": MIN_OBSERVATIONS})
        )
    if fit.rewards == "bernoulli":
        rare = [
            arm.name
            for arm, count in counted
            if count >= MIN_OBSERVATIONS and round(count * min(arm.mean, 1 - arm.mean)) < MIN_OF_EACH_OUTCOME
        ]
        if rare:
            warnings.append(
                Notice("tables.warning.few_outcomes", {"arms": listing(rare), "limit": MIN_OF_EACH_OUTCOME})
            )
    return warnings

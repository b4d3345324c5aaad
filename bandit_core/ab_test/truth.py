"""True means that the data allows.

Separate posteriors would invent differences, because they never draw equal arms. Here half of the prior
says that the arms are equal, and half that they scatter normally around a common centre, with an unknown
spread. The data weighs these, and each arm is drawn nearer to the centre the less it has been seen.
"""

import math
from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.samples import Samples
from bandit_core.arrays import Floats

SPREADS = 40  # on a logarithmic grid
POOLED_DF = 4  # the weight of all arms' variance in each one's own


@dataclass(frozen=True)
class PlausibleMeans:
    """Rates are modelled as arcsin √p, whose sampling variance does not depend on p."""

    bernoulli: bool
    seen: Floats
    variances: Floats
    spreads: Floats  # the first is 0: equal arms

    @classmethod
    def of(cls, samples: Samples) -> "PlausibleMeans":
        counts, means, sds = samples.arrays()
        if samples.bernoulli:
            seen = np.arcsin(np.sqrt((counts * means + 3 / 8) / (counts + 3 / 4)))
            variances = 1 / (4 * counts + 2)
            pooled = (counts @ means + 0.5) / (counts.sum() + 1)
            rarer = min(pooled, 1 - pooled)
            unit = math.sqrt(rarer / (1 - rarer)) / 2  # the pooled rate, as a distance on this scale
            narrowest = 0.01 * unit
        else:
            df = counts - 1
            pooled = max(df @ sds**2 / df.sum(), (1e-9 * np.ptp(means)) ** 2, 1e-100)
            # Variances from few observations are often too small, which would pass for a difference.
            steadied = (df * sds**2 + POOLED_DF * pooled) / (df + POOLED_DF) * (1 + POOLED_DF / df.sum())
            seen, variances = means, steadied / counts
            unit, narrowest = math.sqrt(pooled), 0.005 * math.sqrt(pooled)
        spreads = np.geomspace(narrowest, 2 * max(unit, seen.std()), SPREADS)
        return cls(samples.bernoulli, seen, variances, np.append(0, spreads))

    def draw(self, runs: int, generator: np.random.Generator) -> Floats:
        """Shaped (arms, runs)."""
        seen, variances = self.seen[:, None], self.variances[:, None]
        weights = 1 / (variances + self.spreads**2)
        precisions = weights.sum(0)
        centres = (weights * seen).sum(0) / precisions
        fits = ((np.log(weights) - weights * (seen - centres) ** 2).sum(0) - np.log(precisions)) / 2
        chances = np.exp(fits - fits.max()) * np.where(self.spreads, 1 / SPREADS, 1)
        strata = (generator.permutation(runs) + generator.random(runs)) / runs  # steadier than free draws
        chosen = np.searchsorted(chances.cumsum()[:-1] / chances.sum(), strata)
        centre = generator.normal(centres[chosen], precisions[chosen] ** -0.5)
        own = (self.spreads**2 * weights)[:, chosen]  # how far an arm follows its own data
        means: Floats = generator.normal(centre + own * (seen - centre), np.sqrt(own * variances))
        return np.sin(means) ** 2 if self.bernoulli else means

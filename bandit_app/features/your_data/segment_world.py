"""A test's segments as a world in which one learner plays twice: personalising, and not."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bandit_app.features.your_data.rivals import PRIOR_WIDTH
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.text.names import shortened
from bandit_core import Experiment, LinearThompson
from bandit_core.arrays import Floats
from bandit_core.document.arm_parameters import MAX_SEGMENTS, Segment
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import MAX_TEXT
from bandit_core.strategies.linear import RIDGE

MOST_STEPS = 100_000  # the end of the dashboard's slider
RUNS = 100
LEAST_VARIANCE = 1e-6  # of the largest, for a segment in which nothing varied


def believed_means(means: Floats, sizes: Floats, variances: Floats) -> Floats:
    """Measured means shaped (segments, arms), less what is likely to be noise. Each segment has a variance.

    A level per segment plus an effect per arm gives every segment the same best arm. What is left beyond
    that is kept by the share that exceeds chance, in the whole table or, if less, in its own segment. So a
    real difference between two segments does not vouch for the noise in the others.
    """
    variances = np.maximum(variances, LEAST_VARIANCE * (variances.max() or 1.0))[:, None]
    # An effect grows with the variance, as one on the odds does, and every arm keeps its overall mean.
    # Where an arm did not run, that would blow up what it showed in a quieter segment.
    scales = variances / variances.max() if sizes.all() else np.ones_like(variances)
    # Least squares within the segments, which leaves one equation for each arm.
    traffic = sizes / sizes.sum(1, keepdims=True)
    levels, weights = (traffic * means).sum(1, keepdims=True), sizes * scales
    equations = np.diag(weights.sum(0)) - weights.T @ traffic
    effects, _, rank, _ = np.linalg.lstsq(equations, (sizes * (means - levels)).sum(0), rcond=1e-12)
    alike: Floats = levels + scales * (effects - (traffic @ effects)[:, None])
    rest = np.where(sizes > 0, means - alike, 0)
    freedom = np.count_nonzero(sizes, 1) - 1
    seen, by_chance = (sizes / variances * rest**2).sum(1), freedom * (1 - rank / max(freedom.sum(), 1))
    kept = np.minimum(_beyond_chance(seen, by_chance), _beyond_chance(seen.sum(), by_chance.sum()))
    believed: Floats = alike + rest * kept[:, None]
    return believed


def _beyond_chance(seen: Floats, by_chance: Floats) -> Floats:
    """The share of a sum of squared standard scores that exceeds what noise alone would give."""
    return np.divide(seen - by_chance, seen, out=np.zeros_like(seen), where=seen > by_chance)


@dataclass(frozen=True)
class Audience:
    """The segments as they are believed to be. ``means`` are shaped (segments, arms), and higher is better.

    ``noises`` are each arm's standard deviation within a segment.
    """

    bernoulli: bool
    names: tuple[str, ...]
    arm_names: tuple[str, ...]
    visitors: Floats
    means: Floats
    noises: Floats

    @classmethod
    def of(cls, segmented: Segmented) -> "Audience":
        """Unless the winner is shown to differ, all segments are given the same means."""
        fit, bernoulli = segmented.arms.fit, segmented.arms.samples.bernoulli
        table = np.zeros((4, len(fit.segments), len(fit.arms)))
        for row, segment in enumerate(fit.segments):
            for column, arm in enumerate(segment.arms):
                if arm and arm.count:
                    table[:, row, column] = arm.count, arm.sample_size, arm.mean, arm.sd**2
        rows, columns = table[0].any(1).nonzero()[0], table[0].any(0).nonzero()[0]
        counts, sizes, means, variances = table[:, rows][:, :, columns]
        means = believed_means(means, sizes, np.average(variances, 1, counts))
        if segmented.arms.lower_is_better:
            means = 1 - means if bernoulli else -means
        audience = cls(
            bernoulli,
            tuple(fit.segments[row].name for row in rows),
            tuple(fit.arms[column].name for column in columns),
            counts.sum(1),
            means.clip(0, 1) if bernoulli else means,
            np.sqrt(np.average(variances, 0, counts)),
        )
        return audience if segmented.differs else audience.made_alike()

    @property
    def leads(self) -> Floats:
        """Each mean less its segment's average, which has no bearing on the choice of an arm."""
        leads: Floats = self.means - self.means.mean(1, keepdims=True)
        return leads

    @property
    def noise(self) -> float:
        """Thompson sampling needs some, however little."""
        return max(math.sqrt(np.mean(self.noises**2)), float(self.leads.std()) / 100) or 1.0

    @property
    def single_arm_loss(self) -> float:
        """What a visitor loses on average if all get the one arm that is best overall."""
        return float(np.average(self.means.max(1, keepdims=True) - self.means, 0, self.visitors).min())

    def made_alike(self) -> "Audience":
        pooled = np.average(self.means, 0, self.visitors)
        return replace(self, means=np.broadcast_to(pooled, self.means.shape))

    def merged(self) -> "Audience":
        """With the smallest segments as one, named like "Oslo +5", if there are more than a world takes."""
        if len(self.names) <= MAX_SEGMENTS:
            return self
        by_size = np.argsort(-self.visitors, kind="stable")
        kept, rest = np.sort(by_size[: MAX_SEGMENTS - 1]), by_size[MAX_SEGMENTS - 1 :]
        return replace(
            self,
            names=(*(self.names[row] for row in kept), f"{self.names[rest[0]]} +{len(rest) - 1}"),
            visitors=np.append(self.visitors[kept], self.visitors[rest].sum()),
            means=np.vstack([self.means[kept], np.average(self.means[rest], 0, self.visitors[rest])]),
        )


def learner(means: Floats, noise: float) -> LinearThompson:
    """Its prior lies around 0, and is wide enough to reach the rewards."""
    prior_sd = PRIOR_WIDTH * math.sqrt(np.mean(means**2) + noise**2)
    ridge = max((noise / prior_sd) ** 2, RIDGE.low)
    return LinearThompson(sigma=float(f"{noise:.2g}"), ridge=float(f"{ridge:.2g}"))


def as_world(audience: Audience, visitors: int) -> Experiment:
    """A step for each of the first ``MOST_STEPS`` visitors.

    Amounts lose their segment's level. It would be noise to the learner that does not personalise, which
    would then lose even where one arm suits everyone. A rate keeps its level, which sets its noise.
    """
    audience = audience.merged()
    audience = audience if audience.single_arm_loss else audience.made_alike()
    means = audience.means if audience.bernoulli else audience.leads
    segments = tuple(
        Segment(shortened(name, MAX_TEXT), share, tuple(float(f"{mean:.6g}") for mean in own))
        for name, share, own in zip(audience.names, audience.visitors.tolist(), means, strict=True)
    )
    bandit = Bandit(
        "bernoulli" if audience.bernoulli else "gaussian",
        segments=segments,
        names=tuple(shortened(name, MAX_TEXT) for name in audience.arm_names),
        noise=1.0 if audience.bernoulli else tuple(audience.noises.tolist()),
    )
    seeing = learner(means, audience.noise)
    return Experiment((seeing, seeing.changed(personalise=False)), bandit, min(visitors, MOST_STEPS), RUNS)

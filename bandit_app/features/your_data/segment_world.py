"""A test's segments as a world, to see whether personalising would pay."""

import math

import numpy as np

from bandit_app.features.your_data.rivals import PRIOR_WIDTH, suited_strategies
from bandit_app.features.your_data.segmented import Segmented
from bandit_core import Experiment, LinearThompson
from bandit_core.arrays import Floats
from bandit_core.document.arm_parameters import Segment
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import MAX_TEXT
from bandit_core.strategies.linear import RIDGE

MOST_STEPS = 100_000  # the end of the dashboard's slider
RUNS = 100
LEAST_VARIANCE = 1e-6  # of the largest, for a segment in which nothing varied


def believed_means(means: Floats, sizes: Floats, variances: Floats, winner_differs: bool) -> Floats:
    """Measured means shaped (segments, arms), less what is likely to be noise. Each segment has a variance.

    A level per segment plus an effect per arm gives every segment the same best arm. What is left beyond
    that counts only where the winner is shown to differ, and then by the share that exceeds chance.
    """
    segments, arms = means.shape
    variances = np.maximum(variances, LEAST_VARIANCE * (variances.max() or 1.0))[:, None]
    weights = sizes / variances
    # An effect grows with the variance, as one on the odds does, and every arm keeps its overall mean.
    # Where an arm did not run, that would blow up what it showed in a quieter segment.
    scales = variances / variances.max() if sizes.all() else np.ones_like(variances)
    design = np.hstack([np.repeat(np.eye(segments), arms, 0), np.kron(scales, np.eye(arms))])
    roots = np.sqrt(weights / weights.max()).ravel()
    effects, _, rank, _ = np.linalg.lstsq(design * roots[:, None], means.ravel() * roots)
    alike: Floats = effects[:segments, None] + scales * effects[segments:]
    rest = np.where(weights > 0, means - alike, 0)
    seen, by_chance = (weights * rest**2).sum(), np.count_nonzero(weights) - rank
    return alike + rest * (1 - by_chance / seen) if winner_differs and seen > by_chance else alike


def as_world(segmented: Segmented) -> Experiment:
    """The segments shown, over as many visitors as they had, with and without a view of the segment."""
    arms, shown = segmented.arms, segmented.shown
    places = sorted({place for standing in shown for place in standing.ran})
    means, sizes, counts, variances = np.zeros((4, len(shown), len(places)))
    for row, standing in enumerate(shown):
        for place, arm in standing.ran.items():
            cell = row, places.index(place)
            means[cell], sizes[cell], counts[cell] = arm.mean, arm.sample_size, arm.count
            variances[cell] = arm.sd**2
    bernoulli, sds = arms.samples.bernoulli, np.array([arms.fit.arms[place].sd for place in places])
    # The whole test's sds include the gaps between segments, which are noise only to a blind strategy.
    inner_sds = np.sqrt(np.average(variances, 0, counts))
    whole_noise = math.sqrt(np.mean(sds**2)) or 1.0
    noise = math.sqrt(np.mean(inner_sds**2)) or whole_noise
    means = believed_means(means, sizes, np.average(variances, 1, counts), segmented.differs)
    if arms.lower_is_better:
        means = 1 - means if bernoulli else -means
    means, visitors = means.clip(0, 1) if bernoulli else means, counts.sum(1)
    segments = tuple(
        Segment(standing.segment.name[:MAX_TEXT], share, tuple(float(f"{mean:.6g}") for mean in own))
        for standing, share, own in zip(shown, visitors.tolist(), means, strict=True)
    )
    rewards, own_noise = ("bernoulli", 1.0) if bernoulli else ("gaussian", tuple(inner_sds.tolist()))
    arm_names = tuple(arms.fit.arms[place].name[:MAX_TEXT] for place in places)
    pooled = np.average(means, 0, visitors)
    steps = min(int(visitors.sum()), MOST_STEPS)
    as_one = Bandit(rewards, tuple(pooled.tolist()), noise=1.0 if bernoulli else tuple(sds.tolist()))
    blind = suited_strategies(as_one, steps)[1]
    # Its prior lies around 0, and must be wide enough to reach the rewards.
    ridge = max((noise / (PRIOR_WIDTH * math.hypot(pooled.mean(), whole_noise))) ** 2, RIDGE.low)
    seeing = LinearThompson(sigma=float(f"{noise:.2g}"), ridge=float(f"{ridge:.2g}"))
    bandit = Bandit(rewards, segments=segments, names=arm_names, noise=own_noise)
    return Experiment((seeing, blind), bandit, steps, RUNS)

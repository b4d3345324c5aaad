"""Whether the best arm differs between the segments of a test."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from bandit_core.ab_test.bound import RISK, Snapshots
from bandit_core.ab_test.samples import Samples

Segment = tuple[Sequence[int], Samples]  # the arms that ran in it, and their samples


def winner_differs(segments: Sequence[Segment], lower_is_better: bool) -> bool:
    """One test of the claim that some arm is at least as good as the others in every segment.

    It rejects when each arm is clearly beaten somewhere. The risk is shared among all of an arm's
    comparisons, so many segments make no false finding likelier. Leads that differ only in size are not one.
    """
    beaten_by: dict[int, list[float]] = {}
    for arms, samples in segments:
        snapshots = Snapshots.at(samples, lower_is_better, np.zeros(samples.arms))
        for arm, scores in zip(arms, snapshots.scores(np.arange(samples.arms)).T, strict=True):
            beaten_by.setdefault(arm, []).append(float(scores.max()))
    comparisons = sum(samples.arms - 1 for _, samples in segments)
    return len(segments) > 1 and all(
        max(scores) > NormalDist().inv_cdf(1 - RISK / comparisons) for scores in beaten_by.values()
    )

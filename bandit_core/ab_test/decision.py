"""Which arm is best, what split to use next, and whether to stop."""

from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.bound import Snapshots
from bandit_core.ab_test.posteriors import Posteriors
from bandit_core.ab_test.samples import Samples
from bandit_core.arrays import Floats
from bandit_core.document import checks

CONFIDENCE = 0.95
ZERO_RISK = 0.001  # a mean this likely to be 0 or less is no base for a percentage


@dataclass(frozen=True)
class Decision:
    """``docs/your-data.md`` defines each figure."""

    p_best: Floats
    expected_loss: Floats | None  # two observations give a posterior that has no mean
    next_share: Floats
    leader: int
    value_remaining: float | None
    proven: bool  # the leader beats every other arm
    stop: bool  # no other arm can be more than 1% better


def decide(samples: Samples, floor: float = 0.01, *, lower_is_better: bool = False) -> Decision:
    """Needs counts: at least 2 for each arm, unless the rewards are Bernoulli."""
    checks.number("floor", floor, 0, 1 / samples.arms)
    posteriors = Posteriors.of(samples)
    merits = posteriors.negated() if lower_is_better else posteriors
    p_best = merits.p_highest()
    leader = int(p_best.round(9).argmax())
    positive = posteriors.quantiles(ZERO_RISK)[leader, 0] > 0
    proven, stop = Snapshots.at(samples, lower_is_better).claims(np.array([leader]))
    return Decision(
        p_best,
        expected_loss=merits.shortfalls() if samples.bernoulli or samples.arrays()[0].min() > 2 else None,
        next_share=with_floor(p_best, floor),
        leader=leader,
        value_remaining=merits.relative_shortfall(leader, CONFIDENCE) if positive else None,
        proven=bool(proven[0]),
        stop=bool(stop[0]),
    )


def with_floor(shares: Floats, floor: float) -> Floats:
    """``shares`` have the arms on their first axis."""
    return floor + (1 - len(shares) * floor) * shares

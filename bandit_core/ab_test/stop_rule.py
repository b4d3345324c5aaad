"""When a simulated test ends."""

from collections.abc import Callable

import numpy as np

from bandit_core.ab_test.bound import Snapshots
from bandit_core.arrays import Floats

# It is given a look at each running test and the days gone by. It marks a 1 for each arm that ships now.
StopRule = Callable[[Snapshots, float], Floats]


def as_decide_would(snapshots: Snapshots, days: float) -> Floats:
    """The leader ships once ``Decision.stop`` would be true."""
    _, stops = snapshots.claims(snapshots.leaders)
    winners: Floats = (np.arange(len(snapshots.means))[:, None] == snapshots.leaders) * stops * 1.0
    return winners

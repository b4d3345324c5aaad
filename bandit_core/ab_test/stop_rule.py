"""When a simulated test ends."""

from collections.abc import Callable

import numpy as np

from bandit_core.ab_test.bound import Looks
from bandit_core.arrays import Floats

# It is given a look at each running test and the days gone by. It marks a 1 for each arm that ships now.
StopRule = Callable[[Looks, float], Floats]


def as_decide_would(looks: Looks, days: float) -> Floats:
    """The leader ships once ``Decision.stop`` would be true."""
    _, stops = looks.claims(looks.leaders)
    winners: Floats = (np.arange(len(looks.means))[:, None] == looks.leaders) * stops * 1.0
    return winners

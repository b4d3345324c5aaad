"""What one strategy achieved in many simulated runs of a plan."""

from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.plan import Plan
from bandit_core.arrays import Floats, Ints
from bandit_core.stats.intervals import Moments

MOST_PERIODS = 60


@dataclass(frozen=True)
class Forecast:
    """One strategy. The first three hold a figure per run."""

    gains: Floats
    wrong_winner: Floats  # a tie counts by its share
    days_run: Floats
    winner_bias: Moments  # the winner's sample mean minus its true mean, when the test ended
    bias: Moments  # the same for every arm, over the runs that pulled it
    traffic: Floats  # shares shaped (periods, arms), over all runs
    first_traffic: Floats  # the same in the first run

    @property
    def gain_range(self) -> list[float]:
        """What one real test might get: the 5th and 95th percentile."""
        return [float(gain) for gain in np.percentile(self.gains, [5, 95])]

    def merged(self, other: "Forecast") -> "Forecast":
        return Forecast(
            np.append(self.gains, other.gains),
            np.append(self.wrong_winner, other.wrong_winner),
            np.append(self.days_run, other.days_run),
            self.winner_bias.merged(other.winner_bias),
            self.bias.merged(other.bias),
            np.average([self.traffic, other.traffic], 0, [len(self.gains), len(other.gains)]),
            self.first_traffic,
        )


def period_ends(plan: Plan) -> Ints:
    """The days on which the periods of ``Forecast.traffic`` end."""
    length = -(-plan.days // MOST_PERIODS)
    return np.append(np.arange(length, plan.days, length), plan.days)

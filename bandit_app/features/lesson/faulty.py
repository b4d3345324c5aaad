"""The third common mistake, as a strategy. It is not registered, so no link can name it."""

from dataclasses import replace

import numpy as np

from bandit_core import Experiment
from bandit_core.arrays import Floats
from bandit_core.strategies.ucb1 import UCB1


class HastyUCB1(UCB1):
    """Enters the loop at once, and silences the division by N = 0 by giving untried arms no bonus."""

    def indices(self, t: int) -> Floats:
        bonus = np.zeros_like(self.counts)
        np.divide(self.scale(t), np.sqrt(self.counts), out=bonus, where=self.counts > 0)
        return self.estimates + bonus


def repaired(experiment: Experiment) -> Experiment:
    """``experiment`` with the real UCB1 in place of the faulty one, so that a link can hold it."""
    if not any(isinstance(strategy, HastyUCB1) for strategy in experiment.strategies):
        return experiment
    sound = (UCB1(**s.settings) if isinstance(s, HastyUCB1) else s for s in experiment.strategies)
    return replace(experiment, strategies=tuple(dict.fromkeys(sound)))

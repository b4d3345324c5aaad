"""The lesson's worked example, whose digits depend on the order in which it reads one legacy NumPy stream.

It stands apart from the engine, which gives every run and strategy a stream of its own.
"""

import math

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import Experiment
from bandit_core.engine.outcome import Curves, Outcome
from bandit_core.result import Result
from bandit_core.stats.intervals import Moments
from bandit_core.strategies.epsilon_decay import EpsilonDecay
from bandit_core.strategies.ucb1 import UCB1

ARMS, STEPS = 10, 1000
DECAY, UCB = EpsilonDecay(epsilon0=0.3, beta=0.005), UCB1(c=2)


def example_experiment(seed: int) -> Experiment:
    """The example's settings. The stream's first draws are the true means, so they change with the seed."""
    means = np.random.RandomState(seed).standard_normal(ARMS)
    return Experiment((DECAY, UCB), Bandit(means=tuple(means.tolist())), STEPS, runs=1, seed=seed)


def worked_example(seed: int = 0) -> Result:
    """Decaying ε plays first, and UCB1 carries on with the same stream. Ties go to the lowest arm."""
    stream = np.random.RandomState(seed)
    means = stream.standard_normal(ARMS)
    decaying = _Run(means, stream)
    for t in range(STEPS):
        explores = stream.random_sample() < DECAY.epsilon_at(t)
        decaying.pull(stream.randint(ARMS) if explores else int(decaying.estimates.argmax()))
    ucb = _Run(means, stream)
    for arm in range(ARMS):
        ucb.pull(arm)
    for t in range(ARMS, STEPS):
        ucb.pull(int((ucb.estimates + UCB.c * np.sqrt(math.log(t + 1) / ucb.counts)).argmax()))
    return Result(example_experiment(seed), (decaying.outcome(), ucb.outcome()))


class _Run:
    def __init__(self, means: Floats, stream: np.random.RandomState) -> None:
        self._means, self._stream = means, stream
        self.counts, self.estimates = np.zeros(ARMS, np.intp), np.zeros(ARMS)
        self._history: list[tuple[float, float, bool]] = []

    def pull(self, arm: int) -> None:
        reward = self._means[arm] + self._stream.standard_normal()
        gap = self._means.max() - self._means[arm]
        self._history.append((reward, gap, self.estimates[arm] < self.estimates.max()))
        self.counts[arm] += 1
        self.estimates[arm] += (reward - self.estimates[arm]) / self.counts[arm]

    def outcome(self) -> Outcome:
        rewards, gaps, non_greedy = np.array(self._history).T
        total, regret, optimal = rewards.cumsum(), gaps.cumsum(), (gaps == 0).astype(float)
        series = (Moments.of(values[:, None]) for values in (total, regret, rewards, optimal, non_greedy))
        return Outcome(
            total_reward=total[-1:],
            regret=regret[-1:],
            optimal_pulls=optimal.sum(keepdims=True),
            lock_in_risk=np.full(1, np.inf),
            pull_totals=self.counts,
            final_means=Moments.of(self._means[:, None]),
            records=(Curves(np.arange(1, STEPS + 1), *series),),
        )

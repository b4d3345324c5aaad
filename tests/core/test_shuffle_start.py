"""``shuffle_start``: the same arms, in an order of each run's own."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from bandit_core import UCB1, Experiment, NoEffectWarning, Strategy, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.trace import trace_run
from bandit_core.stats.bounds import lai_robbins_rate


class Last(Strategy):
    def choose(self, t):
        return np.full(self.runs, self.arms - 1)


def test_every_order_is_equally_likely_and_belongs_to_its_run():
    bandit = Bandit(means=(0, 1, 2), shuffle_start=True)
    means = RunningWorld(bandit, 0, range(6000)).means
    orders = Counter(map(tuple, means.T))
    assert len(orders) == 6 and stats.chisquare(list(orders.values())).pvalue > 0.001
    assert (RunningWorld(bandit, 0, range(130, 140)).means == means[:, 130:140]).all()


def test_noise_and_listed_changes_go_with_the_arm():
    changes = [{"step": 1, "means": [30, 10, 20]}]
    world = RunningWorld(
        Bandit(means=(1, 2, 3), noise=(0, 5, 0), changes=changes, shuffle_start=True), 0, range(60)
    )
    before = world.means
    for t in range(2):
        world.advance(t)
    assert (world.means == np.array([0, 30, 10, 20])[before.astype(int)]).all()
    pull, means = world.pull(np.zeros(60, np.intp))
    assert ((pull.rewards != means) == (means == 10)).all() and 0 < (means == 10).sum() < 60


def test_a_favourite_position_earns_only_the_average_and_a_learner_is_unaffected():
    dealt, listed = (
        simulate(Experiment((Last(), UCB1()), Bandit(means=(0, 1, 5), shuffle_start=on), steps=20, runs=4000))
        for on in (True, False)
    )
    assert listed.regrets[0].mean == 0
    assert dealt.regrets[0].mean == pytest.approx(20 * 3, abs=3)
    assert dealt.regrets[1].mean == pytest.approx(listed.regrets[1].mean, rel=0.02)
    assert dealt.outcomes[1].pulls == pytest.approx(listed.outcomes[1].pulls[::-1], abs=0.1)  # by rank
    assert trace_run(dealt.experiment, 0, 17, [19]).regret[0] == dealt.outcomes[0].regret[17]
    rates = {lai_robbins_rate(each.experiment.bandit, np.array([10]))[0] for each in (dealt, listed)}
    assert len(rates) == 1


def test_with_drawn_means_it_changes_nothing_and_says_so():
    with pytest.warns(NoEffectWarning, match="shuffle_start has no effect when the means are drawn"):
        dealt = simulate(Experiment((UCB1(),), Bandit(shuffle_start=True), steps=20, runs=10))
    assert dealt.regrets[0].mean == simulate(Experiment((UCB1(),), steps=20, runs=10)).regrets[0].mean

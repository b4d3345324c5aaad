"""Each rule on numbers that can be checked by hand, including faults common in bandit software."""

import math

import numpy as np
import pytest
from scipy import optimize, special, stats

from bandit_core import Experiment, Pull, Strategy, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine.gamma_draws import GammaDraws
from bandit_core.engine.randomness import Randomness
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.selection import softmax_weights
from bandit_core.engine.trace import payouts, trace_run
from bandit_core.strategies import KINDS
from bandit_core.strategies.kl_ucb import BernoulliBounds
from tests.support.apps import experiment

MANY = 40_000


def playing(kind, arms, runs=1, history=(), rewards="gaussian", **settings):
    """A strategy that has been told of ``history``, pairs of arm and reward, in every run."""
    strategy = KINDS[kind](**settings).started(Bandit(rewards, arms=arms), 1000, 0, range(runs))
    for arm, reward in history:
        strategy.update(Pull(np.full(runs, arm), arm * runs + np.arange(runs), np.full(runs, float(reward))))
    return strategy


def shares(strategy, t=0):
    return np.bincount(strategy.choose(t), minlength=strategy.arms) / strategy.runs


class FirstArm(Strategy):
    def choose(self, t):
        return np.zeros(self.runs, int)


def test_ties_are_split_evenly_and_afresh_at_every_step():
    greedy = playing("epsilon_greedy", 3, MANY, enumerate([2, 1, 2]), epsilon=0)
    assert shares(greedy) == pytest.approx([0.5, 0, 0.5], abs=0.01)
    assert shares(greedy)[1] == 0
    assert (greedy.choose(1) == greedy.choose(2)).mean() == pytest.approx(0.5, abs=0.01)


def test_ties_among_hundreds_of_arms_are_split_evenly():
    counts = np.bincount(playing("ucb1", 300, 9000).choose(0), minlength=300)
    assert stats.chisquare(counts).pvalue > 0.001


@pytest.mark.parametrize("kind", KINDS)
def test_the_order_of_the_arms_does_not_matter(kind):
    regrets = [
        simulate(experiment(kind, steps=20, runs=4000, seed=seed, rewards="bernoulli", means=means))
        .outcomes[0]
        .regret
        for seed, means in enumerate([[0.1, 0.2, 0.6], [0.6, 0.2, 0.1]])
    ]
    assert stats.ttest_ind(*regrets).pvalue > 0.001


def test_exploring_draws_from_all_arms():
    strategy = playing("epsilon_greedy", 4, MANY, enumerate([1, 1, 0, 0]), epsilon=0.2)
    assert shares(strategy) == pytest.approx([0.45, 0.45, 0.05, 0.05], abs=0.008)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, 0.3 / 1.5),
        ({"schedule": "exponential"}, 0.3 * math.exp(-0.5)),
        ({"schedule": "linear"}, 0.15),
        ({"schedule": "linear", "beta": 1}, 0),
        ({"beta": 1, "epsilon_min": 0.05}, 0.05),
    ],
)
def test_decay_schedules(settings, expected):
    assert KINDS["epsilon_decay"](**settings).epsilon_at(100) == pytest.approx(expected)


def test_ucb1_indices():
    ucb = playing("ucb1", 2, history=[(0, 1)] * 9 + [(1, 0.5)], c=math.sqrt(2))
    assert ucb.indices(10)[:, 0] == pytest.approx([1.7300, 2.6899], abs=1e-4)
    assert ucb.indices(11)[1, 0] > 2.6899 + 0.01


@pytest.mark.parametrize("kind", ["ucb1", "kl_ucb", "discounted_ucb", "sliding_ucb"])
@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli"])
def test_untried_arms_come_first_without_nan(kind, rewards):
    strategy = playing(kind, 3, 100, [(0, 1), (2, 1)], rewards)
    assert not np.isnan(strategy.indices(2)).any()
    assert (strategy.choose(2) == 1).all()


@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli"])
@pytest.mark.parametrize(("alpha", "expected"), [(0.1, 4.6), (None, 1)])
def test_first_reward_after_an_optimistic_start(rewards, alpha, expected):
    strategy = playing("optimistic", 2, 1, [(0, 1)], rewards, q0=5, alpha=alpha)
    assert strategy.estimates[:, 0] == pytest.approx([expected, 5])


def test_equal_success_rates_tie_whatever_the_order():
    history = [(0, r) for r in (1, 0, 0, 0, 0, 1, 1)] + [(1, r) for r in (0, 1, 1, 0, 1, 0, 0)]
    assert playing("ucb1", 2, 1, history, "bernoulli").estimates.tolist() == [[3 / 7], [3 / 7]]


@pytest.mark.parametrize("scores", [[0, 1], [1000, 1001]])
def test_softmax_is_stable(scores):
    weights = softmax_weights(np.array(scores, float)[:, None])[:, 0]
    assert weights / weights.sum() == pytest.approx([0.2689, 0.7311], abs=1e-4)
    strategy = playing("softmax", 2, MANY, enumerate(scores), temperature=1)
    assert shares(strategy) == pytest.approx([0.2689, 0.7311], abs=0.008)


@pytest.mark.parametrize(("baseline", "first"), [(True, -0.05), (False, 0.1 - 0.4 * special.expit(0.2))])
def test_gradient_baseline_includes_the_latest_reward(baseline, first):
    strategy = playing("gradient", 2, 1, [(0, 2), (1, 4)], baseline=baseline)
    assert strategy.preferences[:, 0] == pytest.approx([first, -first], abs=1e-6)


def test_discounting_shrinks_every_arm():
    strategy = playing("discounted_ucb", 2, 1, [(0, 1), (1, 2), (1, 5)], gamma=0.5)
    assert strategy.counts[:, 0].tolist() == [0.25, 1.5]
    bonus = np.sqrt(math.log(1.75) / np.array([0.25, 1.5]))
    assert strategy.indices(3)[:, 0] == pytest.approx(np.array([1, (1 + 5) / 1.5]) + bonus)


def test_the_window_forgets():
    strategy = playing("sliding_ucb", 3, 1, [(0, 9), (1, 1), (1, 2), (2, 4)], window=3)
    assert strategy.counts[:, 0].tolist() == [0, 2, 1]
    expected = [math.inf, 1.5 + math.sqrt(math.log(3) / 2), 4 + math.sqrt(math.log(3))]
    assert strategy.indices(4)[:, 0] == pytest.approx(expected)


def test_explore_then_commit_splits_evenly_and_never_looks_back():
    trace = trace_run(
        experiment({"kind": "explore_then_commit", "pulls_per_arm": 4}, arms=3), 0, 0, range(60)
    )
    assert np.bincount(trace.arms[:12]).tolist() == [4, 4, 4]
    assert set(trace.arms[12:]) == {trace.estimates[12].argmax()}


def test_gaussian_posterior():
    strategy = playing("thompson", 2, 1, [(0, 3), (0, 5)], prior_mean=1, prior_sd=2, sigma=2)
    strategy.choose(2)
    reasons = strategy.explain(2)
    assert reasons["posterior_mean"][:, 0] == pytest.approx([3, 1])
    assert reasons["posterior_sd"][:, 0] == pytest.approx([2 / math.sqrt(3), 2])


def test_gamma_draws_have_the_gamma_distribution():
    shapes, runs = (1, 2, 5, 60), 20_000
    grid = GammaDraws(Randomness(0, "test", range(runs), 2), len(shapes), runs)
    for row, shape in enumerate(shapes):
        for _ in range(shape - 1):
            grid.raise_shape(row * runs + np.arange(runs))
    draws = np.concatenate([grid.draw() for _ in range(10)], axis=1)
    for row, shape in zip(draws, shapes, strict=True):
        assert stats.kstest(row.astype(float), stats.gamma(shape).cdf).pvalue > 0.001


@pytest.mark.parametrize("count", [1, 2, 3, 10, 100, 10_000, 900_000])
@pytest.mark.parametrize("later", [1, 1000, 1_000_000])
def test_kl_bound_matches_a_root_finder(count, later):
    t = max(count, later)
    rates = np.unique(np.clip([0, 1, 2, count // 30, count // 2, count - 2, count - 1], 0, count - 1)) / count
    bounds = BernoulliBounds(len(rates), 1)
    bounds.set(np.arange(len(rates)), np.full(len(rates), float(count)), rates)
    for p, z in zip(rates, bounds.solve(t)[:, 0], strict=True):

        def excess(q, p=p):
            return count * (special.rel_entr(p, q) + special.rel_entr(1 - p, 1 - q)) - math.log(t + 1)

        exact = optimize.brentq(excess, p, 1 - 1e-16, xtol=1e-16)
        assert -math.expm1(-z) - p == pytest.approx(exact - p, rel=1e-5)


def test_regret_is_against_the_best_arm_at_the_time():
    swapping = experiment("uniform", steps=100, means=[0.9, 0.1], shuffle_every=50)
    outcome = simulate(swapping, strategies=[FirstArm()]).outcomes[1]
    swapped = [payouts(swapping, run)[0][50, 0] == 0.1 for run in range(swapping.runs)]
    assert 0 < sum(swapped) < swapping.runs
    assert outcome.regret == pytest.approx(np.where(swapped, 40, 0))
    assert outcome.pulls[1] == pytest.approx(50 * np.mean(swapped))


def test_every_run_of_the_testbed_has_its_own_means():
    world = RunningWorld(Bandit(), 0, range(2000))
    assert len(set(world.best)) == 2000
    assert world.best.mean() == pytest.approx(1.54, abs=0.04)


def test_drift_starts_after_the_first_step_and_keeps_chances_in_range():
    means, _ = payouts(experiment("uniform", steps=400, rewards="bernoulli", means=[0.5, 0.9], drift=0.2), 0)
    assert means[0].tolist() == [0.5, 0.9] != means[1].tolist()
    assert (means.min(), means.max()) == (0, 1)


def test_arms_share_one_noise_draw_scaled_by_their_own_noise():
    means, rewards = payouts(experiment("uniform", means=[0, 1, 2], noise=[1, 3, 0]), 0)
    noise = rewards - means
    assert noise[:, 1] == pytest.approx(3 * noise[:, 0])
    assert not noise[:, 2].any()


def test_a_batch_is_told_after_every_nth_step():
    trace = trace_run(experiment("ucb1", steps=12, batch=5), 0, 0, range(12))
    assert trace.reasons["weight"].sum(1).tolist() == [0] * 5 + [5] * 5 + [10] * 2


def test_equal_arms_all_count_as_optimal():
    summary = simulate(experiment("uniform", means=[1, 1])).summary()["strategies"][0]
    assert (summary["optimal_share"], summary["regret"]) == (1, 0)


@pytest.mark.parametrize("choice", [0, [0.0] * 3, [-1] * 3, [10] * 3])
def test_a_custom_strategy_that_picks_no_arm_is_told_so(choice):
    class Broken(Strategy):
        def choose(self, t):
            return choice

    with pytest.raises(ValueError, match=r"Broken\.choose returned .* from 0 to 9"):
        simulate(Experiment((Broken(),), runs=3))


def test_a_custom_strategy_may_replace_its_estimates():
    class Hopeful(Strategy):
        def start(self):
            self.estimates = self.estimates + 5

        def choose(self, t):
            return self.argmax(self.estimates)

    assert simulate(experiment("uniform"), strategies=[Hopeful()]).verdict.winner == 1


def test_passing_the_class_instead_of_an_instance_is_explained():
    with pytest.raises(TypeError, match=r"FirstArm'> is not a strategy instance"):
        simulate(experiment("uniform"), strategies=[FirstArm])

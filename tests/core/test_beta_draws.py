import numpy as np
import pytest
from scipy import stats

from bandit_core.engine.randomness import Randomness


def source(runs=range(2000), arms=3):
    return Randomness(7, "test", runs, arms)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 38), (0.5, 0.5), (0.05, 3.5), (1.3, 0.4), (3e11, 1e12)])
@pytest.mark.slow
def test_draws_follow_the_beta_distribution(a, b):
    random = source()
    draws = np.array([random.beta(a, b, per_arm=True) for _ in range(10)])
    assert stats.kstest(draws.ravel(), stats.beta(a, b).cdf).pvalue > 0.001
    for first, second in ((draws[0], draws[1]), (draws[:, 0], draws[:, 1])):
        assert stats.spearmanr(first.ravel(), second.ravel()).pvalue > 0.001


def test_the_shape_follows_the_arguments():
    random = source(range(5))
    assert random.beta(1, np.ones(5)).shape == (5,)
    assert random.beta(np.ones((3, 5)), 1).shape == random.beta(1, 1, per_arm=True).shape == (3, 5)


def test_extreme_shapes_give_their_limit_and_others_no_number():
    a, b = np.array([[np.inf, 1, 1e40, 0, -1, np.nan, 1], [1, np.inf, 3e40, 1, 1, 1, 0]])
    assert source(range(7)).beta(a, b) == pytest.approx([1, 0, 0.25, *[np.nan] * 4], nan_ok=True)
    coins = source().beta(1e-200, 3e-200)
    assert set(coins) == {0, 1} and coins.mean() == pytest.approx(0.25, abs=0.04)


def test_a_run_draws_the_same_whatever_its_neighbours_ask_for():
    shapes = np.random.default_rng(0).exponential(2, (30, 2, 3, 150)) - 0.1
    together, alone = source(range(150)), source(range(117, 118))
    for a, b in shapes:
        np.testing.assert_array_equal(
            together.beta(a, b)[:, 117:118], alone.beta(a[:, 117:118], b[:, 117:118])
        )

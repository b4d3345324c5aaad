"""Whether the winner differs between segments, on made-up tests whose truth is known."""

import numpy as np
import pytest

from bandit_core.ab_test.segments import winner_differs
from tests.support.ab_tests import conversions


def share_found(truth, lower=False):
    random, arms = np.random.default_rng(0), range(len(truth[0]))
    tests = random.binomial(3000, truth, (200, *np.shape(truth)))
    sizes = [3000] * len(arms)
    return np.mean(
        [winner_differs([(arms, conversions(sizes, row)) for row in test], lower) for test in tests]
    )


@pytest.mark.parametrize(
    "truth",
    [
        [[0.1, 0.1]] * 12,
        [[0.1, 0.2], *[[0.1, 0.1]] * 8],
        [[0.1, 0.11], [0.1, 0.3]],
        [[0.1, 0.17, 0.17], [0.1, 0.2, 0.14]],
    ],
    ids=["equal arms", "one real lead", "leads of two sizes", "a tie and a lead"],
)
def test_an_arm_that_is_nowhere_worse_is_seldom_said_to_lose_somewhere(truth):
    assert share_found(truth) <= 0.06


@pytest.mark.parametrize("lower", [False, True])
def test_a_reversal_is_found(lower):
    assert share_found([[0.1, 0.13], [0.08, 0.05]], lower) > 0.9

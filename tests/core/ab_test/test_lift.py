"""The lift over the control, on made-up tests whose truth is known."""

import numpy as np
import pytest

from bandit_core.ab_test.lift import Lift, lifts
from bandit_core.ab_test.samples import Samples
from tests.support.ab_tests import conversions, measurements

TESTS = {
    "rates": lambda random: conversions([3000, 1000], random.binomial([3000, 1000], [0.04, 0.05])),
    "rare clicks": lambda random: conversions([2000] * 2, random.binomial(2000, [0.004, 0.005])),
    "few amounts": lambda random: measurements(random.normal(8, 1, 8), random.normal(10, 3, 12)),
    "revenue": lambda random: measurements(
        *(random.lognormal(3, 0.7, 1500) * (random.random(1500) < rate) for rate in (0.04, 0.05))
    ),
}


@pytest.mark.parametrize("name", TESTS)
def test_the_interval_holds_the_true_lift_19_times_in_20(name):
    random = np.random.default_rng(0)
    found = [lifts(TESTS[name](random), 0)[1] for _ in range(1500)]
    assert 0.935 < np.mean([lift.interval[0] < 0.25 < lift.interval[1] for lift in found if lift]) < 0.975


def test_the_lift_is_relative_to_the_chosen_control():
    first, control = lifts(conversions([1000] * 2, [30, 40]), 1)
    assert (first.share, control) == (pytest.approx(-0.25), Lift(0, (0, 0)))


def test_a_control_that_may_earn_nothing_is_no_base_for_a_percentage():
    assert lifts(conversions([50] * 2, [0, 4]), 0) == [None, None]
    assert lifts(Samples(False, (0.1, 0.2), (1, 1), (50, 50)), 0)[1] == Lift(1, None)

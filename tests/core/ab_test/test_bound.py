"""The claims of a test that is read every day, on made-up tests whose truth is known."""

import pytest

from benchmarks.daily_looks import Scenario, follow

TESTS = 1000


@pytest.mark.parametrize(
    "scenario",
    [
        *(Scenario("rate", (rate,) * arms, 500) for rate in (0.005, 0.04, 0.2) for arms in (2, 4)),
        Scenario("rate", (0.005, 0.005), (950, 50)),
        Scenario("normal", (0, 0), 5),
        Scenario("normal", (10,) * 4, 500),
        Scenario("revenue", (0.01, 0.01), 500),
        Scenario("revenue", (0.01, 0.01), (950, 50)),
    ],
    ids=str,
)
def test_equal_arms_are_seldom_called_proven(scenario):
    assert follow(scenario, TESTS).ever_proven <= 0.05


@pytest.mark.parametrize("outcome", ["rate", "revenue"])
@pytest.mark.parametrize("better", [0.041, 0.042])
def test_a_close_test_seldom_stops_on_the_worse_arm(outcome, better):
    assert follow(Scenario(outcome, (0.04, better), 500), TESTS).stopped_on_worse <= 0.05


@pytest.mark.parametrize(("means", "visitors", "day"), [((0.04, 0.05), 500, 15), ((0.2, 0.3), 50, 9)])
def test_a_real_difference_stops_soon(means, visitors, day):
    assert follow(Scenario("rate", means, visitors), TESTS).median_day <= day

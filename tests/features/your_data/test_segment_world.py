"""A test's segments as a world. All data here is made up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bandit_app.features.your_data.segment_world import as_world, believed_means
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.notebook import decide
from bandit_app.tables import Segment
from bandit_core import simulate
from bandit_core.worlds.segments import single_arm_loss
from tests.support.your_data import counted, fitted_arms


def world_of(successes, visitors=2000):
    rows = [counted(*((int(each), visitors) for each in row)).arms for row in successes]
    whole = counted(*((int(total), visitors * len(rows)) for total in np.sum(successes, 0)))
    segments = tuple(Segment(f"S{number}", arms) for number, arms in enumerate(rows))
    return as_world(Segmented(fitted_arms(replace(whole, segment_column="device", segments=segments)), 0.0))


def test_a_real_reversal_is_kept_and_personalising_wins():
    world = world_of([[200, 100], [120, 300]])
    assert world.steps == 8000
    assert single_arm_loss(world.bandit) == pytest.approx(0.5 * 0.05, rel=0.06)
    assert simulate(world.with_steps(3000), recorders=()).verdict.winner == 0


@pytest.mark.slow
def test_segments_that_are_really_alike_are_promised_nothing():
    tables = np.random.default_rng(0).binomial(2000, 0.1, (20, 4, 3))
    assert sum(len(set(table.argmax(1))) > 1 for table in tables) >= 18  # as measured, the winners differ
    assert sum(single_arm_loss(world_of(table).bandit) > 0 for table in tables) <= 1


@pytest.mark.parametrize(
    "successes",
    [
        [[50, 60], [1500, 1800], [5, 6]],  # the same lift at every level
        [[50, 100], [100, 50], [2000, 2000]],  # a reversal between the segments that rarely buy
        [[0, 0], [1500, 1800]],
    ],
)
def test_segments_at_very_different_rates_keep_them(successes):
    means = np.array([segment.means for segment in world_of(successes, 5000).bandit.segments])
    assert means == pytest.approx(np.array(successes) / 5000, rel=0.06, abs=1e-6)


def test_the_gap_between_segments_is_not_taken_for_noise():
    table = {"device": ["phone"] * 2 + ["laptop"] * 2, "variant": list("ABAB"), "mean": [20, 21, 101, 100]}
    decision = decide(pd.DataFrame(table | {"visitors": 1000, "sd": 3}), segment="device")
    bandit = as_world(decision._advice.segmented).bandit
    assert bandit.noise == pytest.approx((3, 3))
    assert single_arm_loss(bandit) == pytest.approx(0.5, rel=0.02)


def test_an_arm_that_a_segment_never_met_is_filled_in_from_the_others():
    means, sizes = np.array([[1.0, 2, 4], [2, 3, 0]]), np.array([[1.0, 1, 1], [1, 1, 0]])
    assert believed_means(means, sizes, np.array([1.0, 9]), True)[1] == pytest.approx([2, 3, 5])

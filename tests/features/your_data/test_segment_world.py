"""A test's segments as a world. All data here is made up."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_app.features.your_data.segment_world import as_world, believed_means
from bandit_app.features.your_data.segmented import Segmented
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


def test_an_arm_that_a_segment_never_met_is_filled_in_from_the_others():
    means, weights = np.array([[1.0, 2, 4], [2, 3, 0]]), np.array([[1.0, 1, 1], [1, 1, 0]])
    assert believed_means(means, weights, True)[1] == pytest.approx([2, 3, 5])

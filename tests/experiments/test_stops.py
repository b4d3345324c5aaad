from dataclasses import replace

import pytest

from bandit_app.experiments.stops import next_moves
from tests.support.apps import experiment


def with_c(c):
    return experiment("softmax", {"kind": "ucb1", "c": c})


@pytest.mark.parametrize(
    ("before", "now", "following"),
    [(2, 2.05, [2.1, 2.15, 2]), (3, 1, [0.95, 0.9, 1.05]), (4, 5, [4.95]), (1, 1.234, [1.25, 1.3, 1.2])],
)
def test_a_slider_is_expected_to_go_on_or_one_stop_back(before, now, following):
    assert next_moves(with_c(before), with_c(now)) == [with_c(c) for c in following]


def test_the_worlds_sliders_count_too_unless_a_stop_is_ruled_out():
    start = replace(experiment("ucb1"), steps=500, score_from=150)
    assert [each.steps for each in next_moves(start, replace(start, steps=300))] == [200, 500]
    noisy = replace(start, bandit=replace(start.bandit, noise=2))
    assert [each.bandit.noise for each in next_moves(start, noisy)] == [2.1, 2.2, 1.9]


def test_nothing_is_expected_after_any_other_change():
    start = with_c(2)
    others = start, replace(start, seed=1), replace(with_c(3), steps=7), experiment("ucb1")
    assert [next_moves(start, other) for other in others] == [[]] * 4

import numpy as np
import pytest
from scipy import stats

from bandit_core import simulate
from bandit_core.stats.intervals import critical_value
from bandit_core.stats.ranking import Ranking
from tests.support.apps import experiment

WORLD = experiment("ucb1", steps=1000, means=[0, 1])


def test_a_few_entries_get_the_verdicts_answers():
    kinds = "uniform", "ucb1", "thompson", "epsilon_greedy", "ucb1", "softmax"
    result = simulate(experiment(*kinds, steps=300, runs=400))
    ranking, verdict = (
        Ranking.of(
            [o.regret for o in result.outcomes],
            result.experiment,
            [o.lock_in_risk.mean() for o in result.outcomes],
        ),
        result.verdict,
    )
    assert (ranking.regrets, ranking.winner) == (result.regrets, verdict.winner)
    assert ranking.order == list(verdict.ranking)
    for pair in verdict.pairs:
        assert ranking.beats[pair.a, pair.b] == pair.a_is_better
        assert ranking.beats[pair.b, pair.a] == pair.reversed().a_is_better
    assert ranking.places[1] == ranking.places[4] and not ranking.beats[1, 4]


def test_places_share_ties_and_have_a_range():
    ranking = Ranking.of(np.repeat([[500.0], [10], [11], [10], [900]], 100, axis=1), WORLD)
    assert ranking.places.tolist() == [4, 1, 3, 1, 5]
    assert ranking.best_places.tolist() == [4, 1, 1, 1, 5]
    assert ranking.worst_places.tolist() == [4, 3, 3, 3, 5]
    assert ranking.winner is None


def test_two_hundred_entries_that_lock_in_rarely_all_keep_their_true_place_in_range():
    random, runs = np.random.default_rng(0), 400
    base, risk = random.uniform(5, 150, (200, 1)), random.uniform(0, 0.03, (200, 1))
    true_places = stats.rankdata(base + 1000 * risk)
    for _ in range(20):
        ranking = Ranking.of(base + 1000 * (random.random((200, runs)) < risk), WORLD)
        assert ((ranking.best_places <= true_places) & (true_places <= ranking.worst_places)).all()
        assert ranking.beats.any()


def test_equal_entries_are_rarely_told_apart():
    random = np.random.default_rng(0)
    narrow = experiment("ucb1", steps=1, means=[0, 1e-6])  # so that the guard is no help
    fooled = [Ranking.of(random.normal(50, 5, (50, 60)), narrow).beats.any() for _ in range(200)]
    assert np.mean(fooled) <= 0.05


@pytest.mark.parametrize("runs", [30, 400])
def test_critical_values_hold_for_a_thousand_entries(runs):
    assert critical_value(runs, 499_500) == pytest.approx(stats.t.isf(0.025 / 499_500, runs - 1), rel=1e-3)


@pytest.mark.parametrize("shape", [(1, 100), (3, 29), (1, 1)])
def test_one_entry_or_few_runs_give_places_and_no_winner(shape):
    ranking = Ranking.of(np.arange(np.prod(shape)).reshape(shape) * 1e4, WORLD)
    assert ranking.places.tolist() == list(range(1, shape[0] + 1))
    assert ranking.winner is None and not ranking.beats.any()


@pytest.mark.parametrize("regrets", [[], [1, 2], [[1, np.nan]]])
def test_anything_but_a_table_of_numbers_is_refused(regrets):
    with pytest.raises(ValueError, match="entries, runs"):
        Ranking.of(regrets, WORLD)

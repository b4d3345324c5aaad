from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bandit_core import simulate
from bandit_core.stats.intervals import Estimate, Moments, critical_value
from benchmarks.calibration import sample_of
from tests.support.apps import experiment

EVEN_SPLIT = {"kind": "explore_then_commit", "pulls_per_arm": 1_000_000}


@pytest.mark.parametrize("runs", [30, 100, 10_000])
@pytest.mark.parametrize("pairs", [1, 6, 66])
def test_critical_values_are_students(runs, pairs):
    assert critical_value(runs, pairs) == pytest.approx(stats.t.ppf(1 - 0.025 / pairs, runs - 1), rel=2e-5)


def test_pairs_are_paired_bonferroni_adjusted_and_guarded():
    result = simulate(
        experiment("uniform", "ucb1", "epsilon_greedy", steps=300, runs=100, rewards="bernoulli")
    )
    pairs = result.summary()["pairs"]
    assert [(pair["a"], pair["b"]) for pair in pairs] == [(0, 1), (0, 2), (1, 2)]
    for pair in pairs:
        a, b = result.outcomes[pair["a"]], result.outcomes[pair["b"]]
        assert pair["regret_diff"] == pytest.approx((a.regret - b.regret).mean())
        plain = stats.ttest_rel(a.regret, b.regret).confidence_interval(1 - 0.05 / 3)
        assert Estimate.of(a.regret - b.regret, 3).interval == pytest.approx(plain)
        assert pair["ci"][0] < plain.low and plain.high < pair["ci"][1]
        assert sum(pair["ci"]) == pytest.approx(sum(plain))
        wins = (a.total_reward > b.total_reward) + 0.5 * (a.total_reward == b.total_reward)
        assert pair["a_wins_share"] == pytest.approx(wins.mean())


@pytest.mark.parametrize("runs", [30, 200])
@pytest.mark.slow
def test_equal_strategies_get_a_false_winner_less_than_one_time_in_twenty(runs):
    equal = experiment("uniform", EVEN_SPLIT, steps=20, runs=runs, arms=5)
    winners = [simulate(replace(equal, seed=seed)).verdict.winner for seed in range(300)]
    assert np.mean([winner is not None for winner in winners]) < 0.05


@pytest.mark.parametrize(("runs", "winner"), [(1, None), (29, None), (30, 1)])
def test_a_verdict_needs_thirty_runs(runs, winner):
    summary = simulate(experiment("uniform", "ucb1", runs=runs)).summary()
    assert summary["winner"] == winner
    assert (
        (summary["pairs"][0]["ci"] is None) == (summary["strategies"][0]["regret_ci"] is None) == (runs < 30)
    )


def test_the_winner_must_beat_every_other():
    assert simulate(experiment("ucb1", "ucb1", "uniform")).verdict.winner is None
    assert simulate(experiment("ucb1")).verdict.winner is None


def test_rounding_alone_makes_no_winner():
    """Both pull each arm once, in different orders."""
    same = experiment("ucb1", EVEN_SPLIT, steps=7, runs=5000, means=[0.1, 0.7, 0.3, 1.9, 2.3, -0.6, 1.1])
    [pair] = simulate(same).summary()["pairs"]
    assert (pair["regret_diff"], pair["a_wins_share"]) == (0, 0.5)


def test_twins_tie_exactly_whatever_their_labels():
    [pair] = simulate(experiment("ucb1", {"kind": "ucb1", "label": "Twin"})).summary()["pairs"]
    assert (pair["ci"], pair["a_wins_share"]) == ([0, 0], 0.5)


@pytest.mark.parametrize("noise", [1, 0, [1, 2]])
@pytest.mark.slow
def test_huge_means_do_not_turn_wins_into_ties(noise):
    def pair(level):
        rivals = ({"kind": "explore_then_commit", "pulls_per_arm": pulls} for pulls in (100, 103))
        played = experiment(*rivals, steps=10_000, runs=30, means=[level, level + 1], noise=noise)
        return simulate(played).verdict.pairs[0]

    small, huge = pair(0), pair(1e9)
    assert (huge.a_wins_share, huge.tied_share) == (small.a_wins_share, 0)


def test_the_seeds_said_to_settle_it_do_four_times_in_five_if_the_gap_holds():
    rivals = ({"kind": "epsilon_decay", "beta": beta} for beta in (0.005, 0.0055))
    first = simulate(experiment(*rivals, steps=200, runs=300))
    assert first.verdict.winner is None
    needed, random = first.verdict.runs_to_settle(), np.random.default_rng(0)
    winners = [sample_of(first, needed, random).verdict.winner for _ in range(300)]
    assert winners.count(first.verdict.ranking[0]) / 300 == pytest.approx(0.8, abs=0.07)


def test_merged_moments_equal_those_of_the_whole():
    values = np.random.default_rng(0).normal(1e6, 1, (3, 100))
    merged = Moments.of(values[:, :13]).merged(Moments.of(values[:, 13:]))
    assert merged.mean == pytest.approx(values.mean(1), rel=1e-14)
    assert merged.squares == pytest.approx(100 * values.var(1))

"""The guard against rare lock-ins, on worlds whose true regrets are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bandit_app.experiments.presets import LESSON_MEANS
from bandit_core import simulate
from bandit_core.stats.intervals import Estimate, guarded_margin
from bandit_core.stats.lock_in import lock_in_cost
from benchmarks.calibration import WORLDS, commit, measure, pool_of, sample_of
from tests.support.apps import experiment

FIXED = "two arms", "long", "near-best arm", "far arm", "no noise", "bernoulli"
# Each of these defeats a simpler reading of the pulls.
BY_PULLS = "sure arms", "late news", "little noise", "needle"
OTHERS = "drawn", "drifting", "delay", "gap widens", "last half", "last half, no noise", "last step"


@pytest.mark.parametrize("name", [*FIXED, *BY_PULLS, *OTHERS])
@pytest.mark.slow
def test_intervals_cover_the_truth_and_wrong_winners_are_rare(name):
    pool = pool_of(WORLDS[name], 4000)
    shares = [measure(pool, runs, samples=300) for runs in (30, 100, 500)]
    assert max(share.wrong_winner for share in shares) <= 0.025
    assert max(share.wrong_after_advice for share in shares) <= 0.025
    assert min(min(share.pair_covered, share.single_covered) for share in shares) >= 0.93
    assert min(share.plain_covered for share in shares) < 0.93  # or this world would test nothing


def test_the_pool_has_the_regrets_that_theory_gives():
    for pulls, regret in zip((10, 17), pool_of(WORLDS["two arms"], 10_000).regrets, strict=True):
        low, high = regret.interval
        assert low < pulls + (1000 - 2 * pulls) * stats.norm.cdf(-((pulls / 2) ** 0.5)) < high


@pytest.mark.parametrize("seen", range(8))
@pytest.mark.parametrize("pairs", [1, 6, 66])
def test_a_count_of_rare_runs_gets_about_its_exact_upper_limit(seen, pairs):
    runs = 10_000
    limit = seen + runs * guarded_margin(runs, seen / runs, 1, pairs)
    assert limit == pytest.approx(stats.gamma.ppf(1 - 0.025 / pairs, seen + 1), rel=0.1)


def test_it_still_decides_on_the_lessons_bandit():
    pool, random = pool_of(WORLDS["lesson"], 4000), np.random.default_rng(0)
    assert measure(pool, 200, samples=200).right_winner >= 0.99
    for sample in (sample_of(pool, 500, random) for _ in range(100)):
        plain = Estimate.of(sample.outcomes[0].regret - sample.outcomes[1].regret)
        assert sample.verdict.pairs[0].difference.margin <= 1.5 * plain.margin


@pytest.mark.parametrize(
    ("bandit", "gap"),
    [
        ({"means": [0, 3]}, 3),
        ({"means": [0, 0.1, 0.2]}, 0.2),
        ({"means": LESSON_MEANS}, 0.7),
        ({"means": [0, 0.99, 1], "noise": 0.1}, 0.99**2),
        ({"means": [0, 1, 2, 3], "noise": [0, 0, 0, 2]}, 1.4),
        ({"means": [0.02, 0.03, 0.05], "rewards": "bernoulli"}, 0.03),
        ({"means": [4, 4]}, 0),
    ],
)
def test_the_cost_of_a_lock_in_follows_the_gaps_and_the_noise(bandit, gap):
    assert lock_in_cost(experiment("ucb1", steps=100, **bandit)) == pytest.approx(100 * gap)


def test_the_guard_follows_the_scale_of_the_rewards_and_not_their_level():
    plain, scaled = (experiment("ucb1", center=7 * s, spread=s, noise=s, drift=s / 10) for s in (1, 1000))
    assert lock_in_cost(scaled) == pytest.approx(1000 * lock_in_cost(plain))
    assert lock_in_cost(replace(plain, bandit=replace(plain.bandit, center=0))) == pytest.approx(
        lock_in_cost(plain)
    )


@pytest.mark.parametrize("bandit", [{"noise": 0}, {"rewards": "bernoulli"}])
def test_without_any_chance_there_is_no_guard(bandit):
    summary = simulate(experiment(*commit(10, 17), runs=30, means=[0, 1], **bandit)).summary()
    assert [row["regret_ci"] for row in summary["strategies"]] == [[10, 10], [17, 17]]
    assert (summary["pairs"][0]["ci"], summary["winner"]) == ([-7, -7], 0)


def test_no_interval_of_regret_reaches_below_zero():
    for runs in (30, 100):
        for regret in simulate(experiment(*commit(1, 10), steps=1000, runs=runs, means=[0, 2])).regrets:
            assert 0 <= regret.interval[0] < regret.mean < regret.interval[1]


def test_the_seeds_said_to_settle_a_withheld_verdict_do_if_the_lead_holds():
    safe = experiment(*commit(10, 17), steps=1000, runs=30, means=[0, 1], noise=0.1, delay=20)
    verdict = simulate(safe).verdict
    assert verdict.winner is None and verdict.withheld(verdict.pairs[0])
    needed = verdict.runs_to_settle()
    assert simulate(replace(safe, runs=needed)).verdict.winner == 0
    assert simulate(replace(safe, runs=int(0.9 * needed))).verdict.winner is None


@pytest.mark.parametrize(
    "bandit", [{"rewards": "bernoulli", "means": [0.9, 0.6]}, {"means": [0, 1], "noise": 0.5}]
)
def test_only_a_strategy_that_gives_arms_up_early_is_guarded(bandit):
    result = simulate(experiment("ucb1", *commit(3), steps=5000, runs=50, **bandit), recorders=())
    careful, hasty = (
        guarded.margin - Estimate.of(outcome.regret).margin
        for guarded, outcome in zip(result.regrets, result.outcomes, strict=True)
    )
    assert careful < 0.1 and hasty > 30
    pair = result.verdict.pair(1, 0)
    assert pair.difference.below < pair.difference.margin
    assert pair.reversed().difference.interval == [-end for end in pair.difference.interval[::-1]]


def test_the_order_in_which_arms_are_dealt_is_chance_too():
    dealt = experiment(
        "ucb1", *commit(1), steps=5000, runs=50, means=[0, 1, 0.5], noise=0.5, shuffle_start=True
    )
    careful, hasty = (outcome.lock_in_risk.mean() for outcome in simulate(dealt, recorders=()).outcomes)
    assert careful < 0.01 and hasty > 1000
    assert lock_in_cost(experiment("ucb1", means=[0, 1], noise=0, shuffle_start=True), np.ones(30)) > 0

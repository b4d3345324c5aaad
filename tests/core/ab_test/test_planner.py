"""The planner, against reference figures, the step engine, the exact decision and known truths."""

import math
from dataclasses import replace

import numpy as np
import pytest

from bandit_core import Experiment, ExperimentError, simulate
from bandit_core.ab_test.bound import Snapshots
from bandit_core.ab_test.decision import decide
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.planner import FixedTest, forecast
from bandit_core.ab_test.samples import Samples, beta_prior, pooled_rate
from bandit_core.ab_test.stop_rule import as_decide_would
from bandit_core.ab_test.truth import PlausibleMeans
from bandit_core.document.bandit import Bandit
from bandit_core.strategies.explore_then_commit import ExploreThenCommit
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategies.ucb1 import UCB1
from tests.support.ab_tests import REFERENCE, conversions, measurements, rates

EQUAL = conversions([1000] * 4, [180, 187, 208, 206])
NOISELESS = Samples(False, (0, 1), (0, 0), None)


def fitted(*sizes, **settings):
    return Plan(*sizes, truth="fitted", **settings)


def with_prior_at(rate):
    successes, failures = beta_prior(rate)
    return Thompson(prior_successes=successes, prior_failures=failures)


def check_against(case, found):
    allowance = 4.5 * math.sqrt(1 / len(found.gains) + 1 / case["reference_runs"])
    figures = {"gain": found.gains, "days_run": found.days_run, "wrong_winner": found.wrong_winner}
    for name in figures.keys() & case:
        assert figures[name].mean() == pytest.approx(case[name]["mean"], abs=allowance * case[name]["sd"]), (
            name
        )


@pytest.mark.parametrize("case", REFERENCE["plans"], ids=lambda case: f"gain {case['gain']['mean']:.1f}")
def test_agrees_with_the_reference(case):
    plan = fitted(case["visitors"], case["days"], delay_days=case["delay"], floor=case["floor"])
    check_against(case, forecast(rates(*case["rates"]), plan, with_prior_at(np.mean(case["rates"]))))


def scotts_rule(snapshots, days):
    """From day 14: the leader has a chance of 95%, or would have if it were 1% better."""
    known = Thompson().posteriors(True, snapshots.counts, snapshots.counts * snapshots.means)
    leading = np.arange(len(snapshots.means))[:, None] == known.p_best.argmax(0)
    growth = np.where(leading, np.cbrt(1.01 / (1 - 0.01 * known.centres**3)), 1)
    improved = replace(known, centres=known.centres * growth, fixed=known.fixed * growth**2)
    return leading * (improved.p_best >= 0.95) * (days >= 14) * 1.0


def test_scotts_published_example_with_his_rule_and_a_flat_prior():
    case = REFERENCE["scott"]
    plan = fitted(case["visitors"], case["days"], stop=True)
    check_against(case, forecast(rates(*case["rates"]), plan, Thompson(), stop_rule=scotts_rule))


@pytest.mark.parametrize(("hours", "delay_days"), [(24, 0), (6, 0), (72, 0), (24, 2), (0, 0), (0, 2)])
@pytest.mark.parametrize(
    "truth",
    [rates(0.03, 0.1, 0.06), Samples(False, (0, 0.3, 0.2), (1, 2, 0.5), None)],
    ids=["rates", "means"],
)
@pytest.mark.slow
def test_agrees_with_the_step_engine(truth, hours, delay_days):
    plan = fitted(100, 10, hours, 1000, delay_days)
    rewards = "bernoulli" if truth.bernoulli else "gaussian"
    bandit = Bandit(rewards, truth.means, noise=truth.sds, batch=plan.batch, delay=plan.delay)
    strategies = Thompson(), UCB1(c=max(truth.sds)), ExploreThenCommit(pulls_per_arm=70)
    outcomes = simulate(Experiment(strategies, bandit, plan.steps, plan.seeds)).outcomes
    even_regret = plan.steps * (max(truth.means) - np.mean(truth.means))
    for strategy, outcome in zip([*strategies[:2], FixedTest(70)], outcomes, strict=True):
        found = forecast(truth, plan, strategy)
        allowance = 4 * outcome.regret.std() * math.sqrt(2 / plan.seeds)
        assert even_regret - found.gains.mean() == pytest.approx(outcome.regret.mean(), abs=allowance), (
            strategy
        )
        assert found.gains.std() == pytest.approx(outcome.regret.std(), rel=0.2), strategy
        assert found.traffic.mean(0) == pytest.approx(outcome.pulls / plan.steps, abs=0.05), strategy


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("rate", [0.02, 0.5, 0.9])
def test_the_quick_chances_and_stops_are_those_of_the_decision(rate, lower):
    generator = np.random.default_rng(0)
    counts = np.rint(10 ** (generator.uniform(2, 6, 120) + generator.uniform(0, 1, (3, 120))))
    successes = generator.binomial(counts.astype(int), rate * np.array([[1], [0.995], [0.98]]))
    exact = [
        decide(conversions(*arms), lower_is_better=lower) for arms in zip(counts.T, successes.T, strict=True)
    ]
    merits = counts - successes if lower else successes
    for decision, seen, won in zip(exact, counts.T, merits.T, strict=True):
        quick = with_prior_at(pooled_rate(seen, won / seen)).posteriors(True, seen[:, None], won[:, None])
        assert quick.p_best.ravel() == pytest.approx(decision.p_best, abs=0.02)
    stops = [decision.stop for decision in exact]
    assert 0 < sum(stops) < 115
    assert (
        as_decide_would(Snapshots(True, counts, successes / counts, counts * 0, lower), 1).any(0).tolist()
        == stops
    )


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    "truth", [rates(0.04, 0.04), Samples(False, (3, 3), (5, 5), None)], ids=["rates", "means"]
)
def test_equal_arms_are_seldom_stopped_under_the_bandits_own_split(truth, lower):
    thompson = Thompson(sigma=5, prior_sd=15)
    found = forecast(truth, fitted(1000, 60, floor=0.01, stop=True), thompson, lower_is_better=lower)
    assert 0 < np.mean(found.days_run < 60) <= 0.05


@pytest.mark.parametrize("parent", [UCB1, Thompson])
def test_a_subclass_is_played_by_its_own_rule(parent):
    class Stubborn(parent):
        def choose(self, t):
            return np.zeros(self.runs, int)

    class Broken(parent):
        def choose(self, t):
            raise KeyError

    plan = fitted(100, 3, seeds=30)
    assert forecast(NOISELESS, plan, Stubborn()).gains.tolist() == [-150] * 30
    with pytest.raises(KeyError):
        forecast(NOISELESS, plan, Broken())


def test_noiseless_arms_gain_what_one_works_out_by_hand():
    def played(strategy, **settings):
        found = forecast(NOISELESS, fitted(100, 20, seeds=30, **settings), strategy)
        return found.gains.mean(), found.days_run.mean(), found.wrong_winner.mean()

    sure, commit = Thompson(sigma=0.01), FixedTest(120)
    assert played(FixedTest(10**6)) == (0, 20, 0)
    assert played(commit) == (17 * 50, 3, 0)
    assert played(commit, delay_days=1.5) == (15 * 50, 5, 0)
    assert played(commit, delay_days=17) == (0, 20, 0)
    assert played(sure) == pytest.approx((19 * 50, 20, 0), abs=4)
    assert played(sure, floor=0.2) == pytest.approx((19 * 30, 20, 0), abs=10)
    assert played(sure, floor=0.2, hours=0) == pytest.approx((20 * 30, 20, 0), abs=10)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(("hours", "days"), [(24, 1), (48, 2), (0, 0.2)])
def test_a_plain_winner_ships_at_the_first_update_that_proves_it(hours, days, lower):
    plan = fitted(480, 4, hours, 30, floor=0.4, stop=True)
    found = forecast(Samples(False, (2, 3), (0.1, 0.1), None), plan, Thompson(), lower_is_better=lower)
    assert found.days_run.mean() == pytest.approx(days, abs=0.05)
    assert found.traffic[-1].tolist() == [lower, not lower]


def test_traffic_adds_up_keeps_the_floor_and_moves_to_the_best_arm():
    found = forecast(rates(0.1, 0.2, 0.1), fitted(1000, 125, 7, 50, floor=0.05), Thompson())
    assert found.traffic.shape == found.first_traffic.shape == (42, 3)
    assert np.array([found.traffic.sum(1), found.first_traffic.sum(1)]) == pytest.approx(1)
    assert found.traffic[-1] == pytest.approx([0.05, 0.9, 0.05], abs=0.01)


def test_costs_are_planned_as_their_mirror_image():
    found = forecast(conversions([9000] * 2, [900, 1800]), Plan(seeds=100), Thompson(), lower_is_better=True)
    assert found.traffic[-1, 0] > 0.99
    assert found.gains.mean() == pytest.approx(13 * 500 * 0.05, rel=0.05)


def test_the_even_split_errs_as_theory_says_and_a_bandit_underestimates():
    truth, plan = Samples(False, (0, 0.1), (1, 1), None), fitted(40, 10, seeds=5000)
    even, thompson = (forecast(truth, plan, strategy) for strategy in (FixedTest(10**6), Thompson()))
    assert even.wrong_winner.mean() == pytest.approx(0.1587, abs=0.016)  # Φ(−0.1 / √(2 / 200))
    assert (abs(even.bias.mean) < 2 * even.bias.margin).all()
    assert even.winner_bias.mean > even.winner_bias.margin
    assert thompson.bias.mean[0] < -thompson.bias.margin[0]


def test_equal_arms_that_look_different_are_promised_nothing_and_a_real_difference_is():
    unclear, clear = (
        forecast(table, Plan(1000), Thompson()) for table in (EQUAL, conversions([20_000] * 2, [600, 1200]))
    )
    assert unclear.gain_range[0] <= 0 < unclear.gains.mean() < 25
    assert [clear.gains.mean(), *clear.gain_range] == pytest.approx([192, 169, 216], abs=6)


@pytest.mark.parametrize(
    ("arms", "size", "rate"), [(4, 1000, 0.2), (2, 150, 0.02), (12, 10**6, 0.5), (3, 4, None)]
)
@pytest.mark.slow
def test_few_of_many_a_a_tables_are_promised_a_gain(arms, size, rate):
    generator, promised = np.random.default_rng(4), []
    for _ in range(100):
        if rate:
            table = conversions([size] * arms, generator.binomial(size, rate, arms))
        else:
            table = measurements(*generator.normal(0, 1, (arms, size)))
        promised.append(forecast(table, Plan(2000, 4, seeds=100), Thompson()).gain_range[0] > 0)
    assert sum(promised) <= 2


@pytest.mark.slow
def test_the_range_holds_what_a_test_on_the_true_arms_then_gains():
    generator, held = np.random.default_rng(5), []
    for spread in [0, 0.05, 0, 0.2, 0, 0.4] * 50:
        truth = 0.1 * generator.lognormal(0, spread, 3)
        table = conversions([2000] * 3, generator.binomial(2000, truth))
        low, high = forecast(table, Plan(2000, 5), Thompson()).gain_range
        gains = forecast(rates(*truth), fitted(2000, 5, seeds=30), Thompson()).gains
        held.append(np.mean((low <= gains) & (gains <= high)))
    assert np.mean(held) == pytest.approx(0.9, abs=0.03)
    assert np.mean(held[1::2]) > 0.7  # where the arms do differ, the allowance for equal ones costs coverage


def test_plentiful_data_pins_the_truth_at_any_scale():
    for table in (
        conversions([10**9] * 2, [10**4, 10**9 - 10**7]),
        Samples(False, (-1e9, 3), (0, 1), (99, 1e6)),
    ):
        means = PlausibleMeans.of(table).draw(50, np.random.default_rng(0))
        assert means.mean(1) == pytest.approx(table.means, rel=0.01)


def test_a_billion_visitors_a_day_can_be_planned():
    found = forecast(rates(0.03, 0.04), fitted(10**9, 28, seeds=30), Thompson())
    assert found.gain_range == pytest.approx([27 * 10**9 * 0.005] * 2, rel=1e-4)


@pytest.mark.parametrize(
    ("hours", "batch", "delay"), [(0, 1, 1803), (1, 25, 1800), (24, 601, 1803), (168, 4207, 4207)]
)
def test_hours_and_delay_become_visitors(hours, batch, delay):
    plan = Plan(601, 10, hours, delay_days=3)
    assert (plan.batch, plan.delay, plan.learns) == (batch, delay, hours < 168)


@pytest.mark.parametrize("change", [{"days": 0}, {"delay_days": math.nan}, {"floor": 0.3}, {"truth": "x"}])
def test_a_bad_setting_is_refused_by_name(change):
    with pytest.raises(ExperimentError, match=f"^{next(iter(change))} is"):
        forecast(EQUAL, replace(Plan(), **change), Thompson())

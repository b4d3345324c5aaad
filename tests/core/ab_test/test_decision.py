"""The decision and the classic tests, against reference figures, SciPy and known truths."""

import math
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from bandit_core import ExperimentError
from bandit_core.ab_test import classic
from bandit_core.ab_test.decision import decide
from bandit_core.ab_test.samples import Samples
from bandit_core.ab_test.tails import f_tail
from tests.support.ab_tests import REFERENCE, conversions, measurements, rates

CASES = {
    "close rates": conversions([1000] * 4, [180, 187, 208, 206]),
    "unequal sizes": conversions([10**9, 10**9, 40, 5000], [30_000_000, 30_004_000, 1, 140]),
    "all or nothing": conversions([20, 300, 7], [20, 290, 7]),
    "effective sizes": rates(0.021, 0.024, counts=(3811.5, 977.25)),
    "few observations": Samples(False, (50, 53, 48), (3, 6, 1), (5, 8, 6)),
    "many observations": Samples(False, (1e6, 1e6 + 0.01), (10, 12), (4e6, 2e6)),
    "many arms": conversions([500] * 60, np.arange(60) % 17 + 20),
}


def drawn(samples, draws=200_000):
    generator, (counts, means, sds) = np.random.default_rng(0), samples.arrays()
    if samples.bernoulli:
        rate = (counts @ means + 1) / (counts.sum() + 2)
        a, b = np.array([rate, 1 - rate]) / min(rate, 1 - rate)
        return generator.beta(a + counts * means, b + counts * (1 - means), (draws, samples.arms))
    return means + sds / np.sqrt(counts) * generator.standard_t(counts - 1, (draws, samples.arms))


@pytest.mark.parametrize("case", REFERENCE["decisions"])
def test_agrees_with_the_reference(case):
    decision = decide(conversions(case["trials"], case["successes"]))
    assert decision.p_best == pytest.approx(case["p_best"], abs=1e-4)
    assert decision.expected_loss == pytest.approx(case["expected_loss"], rel=1e-3)
    assert decision.next_share == pytest.approx(0.01 + (1 - 0.01 * len(case["trials"])) * decision.p_best)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_agrees_with_draws_from_the_posteriors(name, lower):
    decision, means = decide(CASES[name], lower_is_better=lower), drawn(CASES[name])
    losses = means - means.min(1, keepdims=True) if lower else means.max(1, keepdims=True) - means
    assert decision.p_best == pytest.approx((losses == 0).mean(0), abs=0.004)
    assert decision.expected_loss == pytest.approx(losses.mean(0), rel=0.05)
    remaining = np.percentile((losses / means)[:, decision.leader], 95)
    assert decision.value_remaining == pytest.approx(remaining, rel=0.04)


def test_chances_are_calibrated_where_the_truth_comes_from_the_prior():
    generator, chances, right = np.random.default_rng(1), [], []
    for truth in generator.random((600, 3)):
        decision = decide(conversions([12] * 3, generator.binomial(12, truth)))
        chances.append(decision.p_best[decision.leader])
        right.append(decision.leader == truth.argmax())
    chances, right = np.array(chances), np.array(right)
    for group in (chances < 0.75, chances >= 0.75):
        assert right[group].mean() == pytest.approx(chances[group].mean(), abs=0.05)


def test_it_stops_on_a_clear_leader_or_on_a_difference_too_small_to_matter():
    clear, slight, undecided = (
        decide(conversions([trials] * 2, successes))
        for trials, successes in ((2400, [72, 127]), (10**6, [300_000, 300_100]), (1000, [180, 187]))
    )
    assert (clear.proven, clear.stop, clear.value_remaining) == (True, True, 0)
    assert (slight.proven, slight.stop) == (False, True)
    assert not undecided.stop


@pytest.mark.parametrize("means", [(-5, -5.001), (0.01, 0), (0, 0)])
def test_no_value_remaining_is_given_where_the_leader_may_not_be_positive(means):
    decision = decide(Samples(False, means, (1, 1), (10_000, 10_000)))
    assert (decision.value_remaining, decision.stop) == (None, False)


@pytest.mark.parametrize(
    "samples",
    [
        conversions([10**12] * 3, [10**11] * 3),
        conversions([5] * 1000, [0] * 1000),
        Samples(False, (0, 0), (0, 0), (3, 3)),
        Samples(False, (1e12, 1e12), (0, 0), (9, 9)),
    ],
)
def test_equal_arms_get_equal_chances(samples):
    decision = decide(samples, floor=0)
    assert decision.p_best == pytest.approx(1 / samples.arms)
    assert (decision.leader, classic.p_all_equal(samples)) == (0, 1)


def test_a_barely_tried_arm_does_not_lead_at_click_rates():
    decision = decide(conversions([18_000, 25], [36, 0]))
    assert (decision.leader, decision.stop) == (0, False)


@pytest.mark.parametrize(
    "samples",
    [
        conversions([10_000, 40], [10, 2]),
        conversions([5, 5], [5, 0]),
        conversions([10**6] * 2, [0, 0]),
        Samples(False, (5, 4), (0, 0), (3, 3)),
        Samples(False, (0, 0), (0, 0), (10**6, 10**6)),
        Samples(False, (0, 0.96), (0, 6.5), (45, 420)),
    ],
)
@pytest.mark.parametrize("lower", [False, True])
def test_thin_data_never_stops(samples, lower):
    assert not decide(samples, lower_is_better=lower).stop


def test_an_arm_without_a_buyer_yet_is_not_certain_to_earn_nothing():
    samples = Samples(False, (0, 0.96), (0, 6.5), (45, 420))
    assert decide(samples).p_best[0] > 0.15
    assert classic.p_against(samples, 0)[1] > 0.3


@pytest.mark.parametrize(
    "samples",
    [
        conversions([200] * 2, [0, 20]),
        Samples(False, (-1.5, 1.5), (1, 1), (30, 30)),
        rates(0.5, 0.9, counts=(60, 60)),
    ],
)
def test_a_huge_difference_is_proven_in_a_small_sample(samples):
    assert decide(samples).proven
    assert decide(samples, lower_is_better=True).proven


def test_two_observations_give_chances_but_no_expected_loss():
    decision = decide(measurements([1, 3], [4, 6]))
    assert decision.p_best[1] == pytest.approx(stats.cauchy.cdf(3 / 2), abs=1e-3)
    assert decision.expected_loss is None


def test_a_floor_that_the_arms_cannot_all_have_is_refused():
    with pytest.raises(ExperimentError, match=r"floor is 0\.3; allowed: a number from 0 to 0\.25"):
        decide(CASES["close rates"], floor=0.3)


@pytest.mark.parametrize("between", [1, 3, 999])
@pytest.mark.parametrize("within", [1, 7.3, 5000, math.inf])
def test_the_f_tail_agrees_with_scipy(between, within):
    for p in (0.999, 0.5, 0.05, 1e-6):
        known = stats.chi2(between, scale=1 / between) if within == math.inf else stats.f(between, within)
        assert f_tail(known.isf(p), between, within) == pytest.approx(p, rel=2e-3)


def test_the_classic_tests_agree_with_scipy():
    successes = np.array([180, 187, 208, 206])
    chi2 = stats.chi2_contingency([successes, 1000 - successes]).pvalue
    assert classic.p_all_equal(CASES["close rates"]) == pytest.approx(chi2, rel=1e-5)
    a, b, c = [3, 5, 4, 8, 6], [9, 7, 12, 15], [4, 4.5, 5, 7, 6, 5.5]
    welch = stats.f_oneway(a, b, c, equal_var=False).pvalue
    assert classic.p_all_equal(measurements(a, b, c)) == pytest.approx(welch)
    first, second = (stats.ttest_ind(b, other, equal_var=False).pvalue for other in (a, c))
    assert first < second < 2 * first  # so Holm's adjustment gives both the doubled smaller one
    assert classic.p_against(measurements(a, b, c), 1) == pytest.approx([2 * first, None, 2 * first])


def test_a_p_value_is_withheld_where_outcomes_are_too_few():
    assert classic.p_against(conversions([1000, 1, 1000], [30, 1, 30]), 0) == [None, None, 1]


@pytest.mark.parametrize("bernoulli", [True, False])
@pytest.mark.slow
def test_equal_arms_are_called_different_one_time_in_twenty(bernoulli):
    generator, sizes = np.random.default_rng(2), np.array([400, 900, 1500, 600])
    tables = [
        conversions(sizes, generator.binomial(sizes, 0.1))
        if bernoulli
        else measurements(*(generator.normal(5, size / 300, size // 50) for size in sizes))
        for _ in range(1500)
    ]
    assert np.mean([classic.p_all_equal(table) < 0.05 for table in tables]) == pytest.approx(0.05, abs=0.015)
    assert np.mean([min(classic.p_against(table, 0)[1:]) < 0.05 for table in tables]) < 0.06


@pytest.mark.parametrize("truth", [rates(0.04, 0.05), Samples(False, (10, 12, 10), (2, 3, 2), None)])
def test_a_fixed_test_of_the_advised_size_has_80_percent_power(truth):
    size, generator = classic.visitors_per_arm(truth, 0, 1), np.random.default_rng(3)
    tables = [
        conversions([size] * 2, generator.binomial(size, truth.means))
        if truth.bernoulli
        else measurements(*generator.normal(truth.means, truth.sds, (size, 3)).T)
        for _ in range(1500)
    ]
    assert np.mean([classic.p_against(table, 0)[1] < 0.05 for table in tables]) == pytest.approx(
        0.8, abs=0.035
    )


def test_the_published_classic_test_takes_223_days_at_95_percent_power():
    assert round(2 * classic.visitors_per_arm(rates(0.04, 0.05), 0, 1, power=0.95) / 100) == 223
    assert classic.visitors_per_arm(rates(0.04, 0.04), 0, 1) is None


def test_a_thousand_arms_take_little_memory_and_leave_little_behind():
    means = tuple(np.linspace(0.4, 0.5, 1000))
    tracemalloc.start()
    decision = decide(Samples(True, means, means, (1000.0,) * 1000), 0)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert decision.leader == 999 and decision.p_best.sum() == pytest.approx(1)
    assert peak < 45e6 and kept < 1e6

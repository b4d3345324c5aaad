"""Each textbook preset, run as shipped, shows the finding that was published with it."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

from bandit_app import links
from bandit_app.charts import over_time
from bandit_app.charts.comparison import Comparison
from bandit_app.experiments.presets import PRESETS
from bandit_app.features.studies.presets import FIG_2_6, FIG_2_6_EXPERIMENT
from bandit_app.features.studies.tuning import trial_pieces, trials_of, tuned_field
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.stats import bounds
from tests.support.apps import experiment
from tests.support.server import ROOT

pytestmark = pytest.mark.slow


def between(outcome, series, first, last):
    curves = outcome.curves
    return getattr(curves, series).mean[(first <= curves.steps) & (curves.steps <= last)].mean()


def test_fig_2_2_greedy_levels_off_and_finds_the_best_arm_a_third_of_the_time():
    greedy, rare, often = outcomes = simulate(PRESETS["fig_2_2"]).outcomes
    assert greedy.final_means.mean[0] == pytest.approx(1.54, abs=0.04)
    assert between(greedy, "reward_rate", 200, 400) == pytest.approx(1.0, abs=0.08)
    assert between(greedy, "reward_rate", 800, 1000) == pytest.approx(1.0, abs=0.08)
    assert between(greedy, "optimal_rate", 800, 1000) == pytest.approx(1 / 3, abs=0.05)
    late = [between(outcome, "reward_rate", 800, 1000) for outcome in outcomes]
    assert late == sorted(late)
    assert between(rare, "optimal_rate", 900, 1000) < between(often, "optimal_rate", 900, 1000) < 0.91


def test_fig_2_3_optimism_is_worse_at_first_and_better_later():
    optimistic, realistic = simulate(PRESETS["fig_2_3"]).outcomes
    assert between(optimistic, "optimal_rate", 20, 80) < between(realistic, "optimal_rate", 20, 80) - 0.05
    assert (
        between(optimistic, "optimal_rate", 800, 1000) > between(realistic, "optimal_rate", 800, 1000) + 0.05
    )


def test_fig_2_4_ucb_spikes_at_step_11_in_the_plotted_curve_and_then_leads():
    ucb, greedy = simulate(PRESETS["fig_2_4"]).outcomes
    assert ucb.curves.steps[:15].tolist() == list(range(1, 16))
    reward = dict(zip(ucb.curves.steps.tolist(), ucb.curves.reward_rate.mean, strict=True))
    assert max(range(1, 16), key=reward.get) == 11
    assert reward[11] > reward[10] + 0.8
    margins = ucb.curves.reward_rate.margin
    assert reward[11] - margins[10] > reward[13] + margins[12]
    assert between(ucb, "reward_rate", 200, 1000) > between(greedy, "reward_rate", 200, 1000) + 0.05


def test_fig_2_5_the_gradient_bandit_needs_its_baseline():
    preset = PRESETS["fig_2_5"]
    late = {
        (strategy.alpha, strategy.baseline): between(outcome, "optimal_rate", 800, 1000)
        for strategy, outcome in zip(preset.strategies, simulate(preset).outcomes, strict=True)
    }
    assert late[0.1, True] > late[0.4, True] > late[0.1, False] > late[0.4, False]
    assert all(late[alpha, True] > late[alpha, False] + 0.25 for alpha in (0.1, 0.4))


def test_fig_2_6_each_method_is_an_inverted_u_and_ucb_peaks_highest():
    outcomes = [
        simulate(piece.experiment, recorders=TOTALS_ONLY).outcomes[0]
        for piece in trial_pieces(FIG_2_6, FIG_2_6_EXPERIMENT)
    ]
    swept = trials_of(FIG_2_6, FIG_2_6_EXPERIMENT, outcomes)
    peaks = {found.sweep.strategy.kind: found.best.reward.mean for found in swept}
    for found in swept:
        assert not found.edges
        assert max(found.trials[0].reward.mean, found.trials[-1].reward.mean) < found.best.reward.mean
    assert sorted(peaks, key=peaks.get) == ["epsilon_greedy", "gradient", "optimistic", "ucb1"]
    assert peaks["ucb1"] == pytest.approx(1.47, abs=0.08)
    fresh = simulate(tuned_field(FIG_2_6_EXPERIMENT, swept), recorders=TOTALS_ONLY)
    assert fresh.experiment.strategies[fresh.verdict.winner].kind == "ucb1"


def test_exercise_2_5_sample_averages_fall_behind_a_constant_step_size():
    result = simulate(PRESETS["exercise_2_5"])
    averages, constant = result.outcomes
    assert result.verdict.winner == 1
    assert (
        between(constant, "optimal_rate", 8000, 10_000)
        > between(averages, "optimal_rate", 8000, 10_000) + 0.2
    )


def test_ucb1_stays_under_auers_bound_of_737_3():
    preset = PRESETS["auer"]
    (outcome,) = simulate(preset).outcomes
    bound = bounds.auer_bound(preset, outcome.curves.steps)
    assert outcome.curves.steps[-1] == 10_000
    assert bound[-1] == pytest.approx(737.3, abs=0.05)
    assert (outcome.curves.regret.mean < bound).all()


def test_the_lai_robbins_rate_matches_its_formula():
    steps = np.array([10_000])
    divergence = 0.8 * math.log(0.8 / 0.9) + 0.2 * math.log(0.2 / 0.1)
    rate = bounds.lai_robbins_rate(PRESETS["auer"].bandit, steps)
    assert rate[0] == pytest.approx(0.1 / divergence * math.log(10_000))
    gaussian = experiment("ucb1", means=[1, 0.5], noise=2).bandit
    assert bounds.lai_robbins_rate(gaussian, steps)[0] == pytest.approx(2 * 4 / 0.5 * math.log(10_000))


AUERS = {"kind": "ucb1", "c": math.sqrt(2)}
COINS = {"rewards": "bernoulli", "means": [0.9, 0.8]}


def regret_views(shown):
    return over_time.regret(Comparison.of(Texts(), simulate(shown))).views


@pytest.mark.parametrize(
    ("strategy", "bandit", "overlays"),
    [
        (AUERS, COINS, ["Bound", "Asymptote"]),
        ("ucb1", COINS, ["Asymptote"]),
        ("thompson", COINS, ["Asymptote"]),
        (AUERS | {"alpha": 0.1}, COINS, ["Asymptote"]),
        (AUERS, COINS | {"batch": 10}, ["Asymptote"]),
        (AUERS, {"means": [0.9, 0.8]}, ["Asymptote"]),
        (AUERS, COINS | {"means": [1, 0.8]}, ["Bound"]),
        (AUERS, COINS | {"drift": 0.01}, []),
        (AUERS, COINS | {"shuffle_every": 20}, []),
        (AUERS, COINS | {"means": [0.5, 0.5]}, []),
        (AUERS, {"rewards": "bernoulli"}, []),
        (AUERS, {"means": [0.9, 0.8], "noise": 0}, []),
    ],
)
def test_overlays_appear_only_where_their_assumptions_hold(strategy, bandit, overlays):
    assert list(regret_views(experiment(strategy, **bandit))) == ["Measured", "Log steps", *overlays]


def test_the_overlays_say_what_they_are():
    views = regret_views(replace(PRESETS["auer"], runs=2))
    assert "737.3" in views["Bound"]["layout"]["meta"]["note"]
    assert "asymptotic, not a floor" in views["Asymptote"]["layout"]["meta"]["note"]


def regrets_of(experiment):
    return [regret.mean for regret in simulate(experiment).regrets]


def test_a_delay_costs_ucb1_more_than_thompson():
    late = PRESETS["delay"]
    thompson, ucb1, _ = np.subtract(
        regrets_of(late), regrets_of(replace(late, bandit=replace(late.bandit, delay=0)))
    )
    assert ucb1 > thompson > 0


def test_the_right_prior_wins():
    assert simulate(PRESETS["priors"]).verdict.winner == 1


def test_exercise_2_7_only_unbiased_steps_forget_the_start():
    low, high, unbiased_low, unbiased_high = regrets_of(PRESETS["exercise_2_7"])
    assert high > 1.5 * low and unbiased_high == pytest.approx(unbiased_low, rel=0.02)


def test_exercise_2_11_the_start_hardly_matters_in_the_last_half():
    regrets = regrets_of(PRESETS["exercise_2_11"])
    assert max(regrets) < 1.15 * min(regrets)


def test_every_quick_link_of_the_exercises_opens_a_preset():
    tokens = re.findall(r"8501/\?e=([\w.-]+)", (ROOT / "docs" / "exercises.md").read_text("utf-8"))
    quick = [opened for opened in map(links.decode, tokens) if opened.steps < 100_000]
    assert len(quick) == 7 and all(opened in PRESETS.values() for opened in quick)

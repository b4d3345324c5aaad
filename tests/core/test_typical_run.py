"""The typical run, on samples whose medians are known and on Auer, Cesa-Bianchi and Fischer's experiment."""

import math
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bandit_app import links
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence
from bandit_core import simulate
from bandit_core.stats.bounds import auer_bound
from bandit_core.stats.intervals import Estimate
from bandit_core.stats.ranking import Ranking
from bandit_core.stats.typical import Median, runs_outside
from benchmarks.calibration import commit
from tests.support.apps import experiment
from tests.support.server import ROOT


def sentence(result, language="en"):
    return " ".join(verdict_sentence(Texts(language), result, ["A", "B", "C"]))


@pytest.mark.parametrize("runs", [30, 31, 100, 2001, 1_000_000])
@pytest.mark.parametrize("pairs", [1, 66, 19_900])
def test_the_interval_is_the_narrowest_that_the_binomial_allows(runs, pairs):
    outside = runs_outside(runs, pairs)
    assert stats.binom.cdf(outside, runs, 0.5) <= 0.025 / pairs < stats.binom.cdf(outside + 1, runs, 0.5)


def test_the_interval_holds_the_median_of_a_skewed_distribution():
    samples = np.random.default_rng(0).lognormal(0, 3, (2000, 40))
    held = [low <= 1 <= high for low, high in (Median.of(sample, 1).interval for sample in samples)]
    assert 0.95 <= np.mean(held) < 0.98


def test_equal_strategies_seldom_have_a_typical_winner():
    world, generator = experiment("ucb1"), np.random.default_rng(0)
    named = [
        Ranking.of(generator.exponential(50, (2, 60)), world).typical_winner is not None for _ in range(500)
    ]
    assert np.mean(named) <= 0.06


@pytest.mark.parametrize(
    ("strategies", "runs"),
    [(["ucb1", "ucb1"], 50), (["ucb1"], 50), (["ucb1", "uniform"], 29), (["ucb1", "uniform"], 1)],
)
def test_twins_loners_and_few_runs_have_none(strategies, runs):
    summary = simulate(experiment(*strategies, runs=runs)).summary()
    assert summary["typical_winner"] is None
    assert all((pair["median_ci"] is None) == (runs < 30) for pair in summary["pairs"])


def test_the_summary_and_a_ranking_agree_with_numpy():
    result = simulate(experiment("uniform", "ucb1", *commit(1000), steps=200, runs=60, means=[0, 1]))
    summary, regrets = result.summary(), [outcome.regret for outcome in result.outcomes]
    for row, regret in zip(summary["strategies"], regrets, strict=True):
        expected = regret.std(ddof=1), np.median(regret), np.percentile(regret, 95)
        assert (row["regret_sd"], row["regret_median"], row["regret_p95"]) == pytest.approx(expected)
    for pair in summary["pairs"]:
        assert pair["median_diff"] == np.median(regrets[pair["a"]] - regrets[pair["b"]])
    assert summary["typical_winner"] == Ranking.of(regrets, result.experiment).typical_winner == 1


def test_a_short_test_wins_the_typical_run_and_loses_on_average():
    """With 10 pulls it saves 7 in nearly every run, but its true mean regret is 22.4 against 18.7."""
    duel = experiment(*commit(10, 17), steps=1000, runs=100, means=[0, 1])
    results = [simulate(replace(duel, seed=seed), recorders=()) for seed in range(6)]
    assert {result.verdict.ranking[0] for result in results} == {0, 1}
    for result in results:
        short, long = (outcome.regret for outcome in result.outcomes)
        said = sentence(result)
        assert said.startswith("A wins the typical run; the average is still open.")
        assert f"than B on {(short < long).sum()} of 100 seeds" in said and "would settle it" in said
        assert ("trails by" if short.mean() > long.mean() else "could still reverse") in said
        assert f"pada {(short < long).sum()} dari 100 seed" in sentence(result, "id")
    settled = simulate(replace(duel, runs=15_000), recorders=())
    assert sentence(settled).startswith("B wins on average; A wins the typical run.")


def test_a_typical_winner_that_has_clearly_lost_on_average_is_not_called_open():
    """Three pulls commit wrongly in one run of nine. Only 17 against 18 pulls is still undecided."""
    result = simulate(experiment(*commit(3, 17, 18), steps=1000, runs=300, means=[0, 1]), recorders=())
    said = sentence(result)
    assert said.startswith("A wins the typical run, but loses on average.")
    assert "B leads on average, but its gap to C is not clear yet. If that gap holds" in said
    assert sentence(result, "id").startswith("A menang pada seed yang lazim, tetapi kalah secara rata-rata.")


def one_run(tuned, steps, rng):
    """The paper's two rules, a pull at a time on means 0.9 and 0.6. Returns the regret."""
    pulls, wins = [0, 0], [0, 0]

    def index(arm, log):
        rate, radius = wins[arm] / pulls[arm], math.sqrt(2 * log / pulls[arm])
        return rate + (
            math.sqrt(log / pulls[arm] * min(0.25, rate * (1 - rate) + radius)) if tuned else radius
        )

    for t in range(steps):
        if t < 2:
            arm = t
        else:
            lead = index(1, log := math.log(t + 1)) - index(0, log)
            arm = int(lead > 0) if lead else rng.randrange(2)
        pulls[arm] += 1
        wins[arm] += rng.random() < (0.9, 0.6)[arm]
    return 0.3 * pulls[1]


@pytest.mark.slow
def test_the_exercise_of_auer_cesa_bianchi_and_fischer():
    exercises = (ROOT / "docs" / "exercises.md").read_text("utf-8")
    auer = links.decode(re.search(r"\[UCB-Tuned against UCB1\]\(\S+?e=(\S+)\)", exercises)[1])
    assert (auer.steps, auer.runs, auer.bandit.means) == (100_000, 100, (0.9, 0.6))
    result, rng = simulate(auer, recorders=()), random.Random(0)
    for tuned, outcome in zip((True, False), result.outcomes, strict=True):
        separate = [one_run(tuned, auer.steps, rng) for _ in range(25)]
        allowance = 4.5 * outcome.regret.std() * math.sqrt(1 / 100 + 1 / 25)
        assert outcome.regret.mean() == pytest.approx(np.mean(separate), abs=allowance)

    assert (result.verdict.winner, result.verdict.typical_winner) == (None, 0)
    assert "on 100 of 100 seeds" in sentence(result)
    guarded, plain = result.regrets[1].interval, Estimate.of(result.outcomes[1].regret).interval
    assert np.ptp(guarded) <= 2 * np.ptp(plain)
    assert guarded[1] < auer_bound(auer, np.array([auer.steps]))[0]
    assert result.regrets[0].interval[1] > 100  # UCB-Tuned pulls the worse arm too seldom to lose its guard

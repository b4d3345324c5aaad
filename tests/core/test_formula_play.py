"""How a formula chooses, and each formula of the gallery against its definition."""

import math

import numpy as np
import pytest
from scipy import stats

from bandit_app.experiments.gallery import gallery
from bandit_core import Formula, Pull, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine.trace import trace_run
from tests.support.apps import experiment

RUNS, STEPS = 4000, 1000
COINS = [[1, 0, 1, 1] * 100, [0, 0, 1], [1] * 300 + [0] * 3]
SPENDS = [[1.5, -0.25, 3.0], [0.5], [2.0, 2.5]]


def taught(formula, history, rewards="gaussian"):
    """Every run has seen ``history``, which lists each arm's rewards."""
    player = formula.started(Bandit(rewards, arms=len(history)), STEPS, 0, range(RUNS))
    for arm, seen in enumerate(history):
        for reward in seen:
            player.update(
                Pull(np.full(RUNS, arm), arm * RUNS + np.arange(RUNS), np.full(RUNS, float(reward)))
            )
    return player


def scores(player, t):
    player.choose(t)
    return player.explain(t)["score"]


def shares(player, t=5):
    return np.bincount(player.choose(t), minlength=player.arms) / RUNS


@pytest.mark.parametrize(
    ("settings", "history", "expected"),
    [
        ({}, [[2], [1], [2]], [0.5, 0, 0.5]),
        ({"score": "t"}, [[2], [1]], [0.5, 0.5]),
        ({"score": "1/N + 1e999"}, [[1], [], []], [0, 0.5, 0.5]),
        ({"score": "0/N"}, [[1], []], [0, 1]),
        ({"untried_first": False}, [[1], []], [1, 0]),
        ({"score": "ln(Q)"}, [[-1], [0], [-2]], [0, 1, 0]),  # no number loses even to minus infinity
        ({"score": "ln(Q)"}, [[-1], [-2]], [0.5, 0.5]),
        ({"explore": "1/t"}, [[1], [1], [0], [0]], [0.45, 0.45, 0.05, 0.05]),
        ({"explore": "T"}, [[1], []], [0.5, 0.5]),
        ({"explore": "sqrt(-K)"}, [[1], [0]], [1, 0]),
        ({"score": "uniform() - uniform() + Q"}, [[0], [0]], [0.5, 0.5]),
    ],
)
def test_choice(settings, history, expected):
    assert shares(taught(Formula(**settings), history)) == pytest.approx(expected, abs=0.03)


def test_sums_and_variances_are_of_the_rewards_whatever_the_step_size_or_scale():
    history = [[1e9 + reward for reward in SPENDS[0]], [0.1] * 7, []]
    told = {name: scores(taught(Formula(score=name, alpha=0.5), history), 0)[:, 0] for name in "QSV"}
    assert told["S"] == pytest.approx([sum(history[0]), 0.7, 0])
    assert told["V"].tolist() == [pytest.approx(np.var(SPENDS[0])), 0, 0]
    assert told["Q"][1] == pytest.approx(0.1 * (1 - 0.5**7))


def test_equal_records_of_successes_tie_exactly():
    history = [[1, 1, 1, 0, 0, 0, 0], [0, 0, 1, 0, 1, 0, 1]]
    assert shares(taught(Formula(score="Q + V"), history, "bernoulli")) == pytest.approx([0.5, 0.5], abs=0.03)


def tuned(seen, log):
    bound = np.mean(np.square(seen)) - np.mean(seen) ** 2 + math.sqrt(2 * log / len(seen))
    return math.sqrt(log / len(seen) * min(0.25, bound))


BONUSES = {
    "greedy": lambda seen, log: 0,
    "ucb1": lambda seen, log: 2 * math.sqrt(log / len(seen)),
    "ucb_tuned": tuned,
    "ucb_v": lambda seen, log: math.sqrt(2 * np.var(seen) * log / len(seen)) + 3 * log / len(seen),
    "moss": lambda seen, log: math.sqrt(max(math.log(STEPS / (3 * len(seen))), 0) / len(seen)),
}


@pytest.mark.parametrize("name", BONUSES)
@pytest.mark.parametrize(("rewards", "history"), [("bernoulli", COINS), ("gaussian", SPENDS)])
def test_gallery_indices(name, rewards, history):
    t = sum(map(len, history))
    expected = [np.mean(seen) + BONUSES[name](seen, math.log(t + 1)) for seen in history]
    player = taught(gallery(Bandit(rewards))[name], history, rewards)
    assert scores(player, t)[:, 0] == pytest.approx(expected)


def test_gallery_thompson_draws_from_the_posterior():
    coins = scores(taught(gallery(Bandit("bernoulli"))["thompson"], COINS, "bernoulli"), 0)
    assert stats.kstest(coins[1], stats.beta(2, 3).cdf).pvalue > 0.001
    spends = scores(taught(gallery(Bandit())["thompson"], SPENDS), 0)
    assert stats.kstest(spends[0], stats.norm(4.25 / 4, 0.5).cdf).pvalue > 0.001


@pytest.mark.parametrize("name", ["greedy", "ucb1", "epsilon_decay", "thompson"])
def test_gallery_plays_like_the_built_in_strategy(name):
    twin = {"kind": "epsilon_greedy", "epsilon": 0} if name == "greedy" else name
    played = experiment(gallery(Bandit())[name].to_dict(), twin, steps=150, runs=2000, arms=4)
    formula, built_in = simulate(played).outcomes
    assert stats.ttest_rel(formula.regret, built_in.regret).pvalue > 0.001


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"score": "Q + sqrt(ln(t+1)/N)"}, 0),  # 0/0 at the start, but untried arms decide there
        ({"score": "Q + sqrt(ln(t+1)/N)", "untried_first": False}, 1 / 60),
        ({"score": "sqrt(44 - t)"}, 0.25),
        ({"explore": "ln(t - 30)"}, 0.5),
    ],
)
def test_steps_without_a_number_are_counted(settings, expected):
    outcome = simulate(experiment({"kind": "formula", **settings}, steps=60, runs=2100)).outcomes[0]
    assert outcome.share_without_number == pytest.approx(expected)


def test_a_run_is_the_same_alone_as_among_others():
    score = "beta(N/2, V + 0.1) + if(Q > 0, normal()^2, ln(uniform() + Q))"
    played = experiment({"kind": "formula", "score": score, "explore": "5/t"}, steps=80, runs=230, arms=3)
    regrets = simulate(played).outcomes[0].regret
    assert [trace_run(played, 0, run, [79]).regret[0] for run in (0, 157)] == [regrets[0], regrets[157]]

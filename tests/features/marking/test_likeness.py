"""``--like`` on solutions whose truth is known. They play all runs at once, so that many classes can."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_app.features.marking.likeness import Exploring, ExploringRecorder, Likeness
from bandit_core import UCB1, EpsilonGreedy, Experiment, Strategy, Thompson, simulate
from bandit_core.document.bandit import Bandit

HOMEWORK = Bandit("bernoulli", (0.3, 0.45, 0.5, 0.55, 0.7), shuffle_start=True)


class Textbook(Strategy):
    """Correct, but it tries the arms in order, counts steps from 1 and gives a tie to the first arm."""

    def bonus(self, ratio):
        return 2 * np.sqrt(ratio)

    def choose(self, t):
        if t < self.arms:
            return np.full(self.runs, t)
        return (self.estimates + self.bonus(np.log(t + 1) / self.counts)).argmax(0)


class NoRoot(Textbook):
    def bonus(self, ratio):
        return 2 * ratio


class OwnThompson(Thompson):
    """Its own kind, and so random numbers of its own."""


class OwnEpsilon(EpsilonGreedy):
    pass


def play(*strategies, bandit=HOMEWORK, steps=1000, runs=200, seed=0):
    experiment = Experiment(strategies, bandit, steps=steps, runs=runs, seed=seed)
    return simulate(experiment, recorders=[ExploringRecorder]).outcomes


def classes(outcome, runs):
    """Its runs cut into separate experiments."""
    record = outcome.record(Exploring)
    for first in range(0, len(outcome.regret), runs):
        part = slice(first, first + runs)
        exploring = Exploring(record.pulls[:, part], record.steps)
        yield replace(
            outcome,
            regret=outcome.regret[part],
            optimal_pulls=outcome.optimal_pulls[part],
            records=(exploring,),
        )


@pytest.mark.slow
@pytest.mark.parametrize("bandit", [HOMEWORK, Bandit()], ids=["homework", "gaussian"])
@pytest.mark.parametrize(
    "pair",
    [(Textbook(), UCB1()), (OwnThompson(), Thompson()), (OwnEpsilon(), EpsilonGreedy())],
    ids=["ucb", "thompson", "epsilon"],
)
def test_a_correct_solution_passes_99_times_in_100(bandit, pair):
    own, model = play(*pair, bandit=bandit, steps=200, runs=9000)
    passed = [Likeness.of(*each).same for each in zip(classes(own, 30), classes(model, 30), strict=True)]
    assert len(passed) == 300 and sum(passed) >= 297
    assert Likeness.of(own, model).same  # many runs do not turn a harmless detail into a difference


@pytest.mark.parametrize("bandit", [HOMEWORK, Bandit()], ids=["homework", "gaussian"])
def test_the_missing_square_root_fails_every_time(bandit):
    own, model = play(NoRoot(), UCB1(), bandit=bandit, runs=600)
    assert not any(Likeness.of(*each).same for each in zip(classes(own, 30), classes(model, 30), strict=True))


def test_a_difference_is_named_by_its_direction():
    model, *others = play(UCB1(), UCB1(c=0.3), UCB1(c=1.4), UCB1(c=4), NoRoot())
    assert [Likeness.of(each, model).case for each in others] == ["far_less", "less", "more", "far_less"]


def test_exploring_is_counted_by_hand():
    class InTurn(Strategy):
        def choose(self, t):
            return np.full(self.runs, t % 2)

    (outcome,) = play(InTurn(), bandit=Bandit(means=(1, 0), noise=0), steps=20, runs=2)
    assert outcome.record(Exploring).pulls[:, 0].tolist() == [2, 3, 6]  # both untried arms, then the worse

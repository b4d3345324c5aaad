import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Bools, Ints
from bandit_core.costs import USUAL, Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.parameters import Flag, StepSize
from bandit_core.formula.evaluation import evaluate, evaluation_cost
from bandit_core.formula.parameter import Expression
from bandit_core.formula.tree import Node
from bandit_core.strategy import Pull, Strategy

KEEPING = {"S": Cost(5_000, 8, 0), "V": Cost(25_000, 40, 0)}  # the statistics that only some formulas need


class Formula(Strategy):
    """argmax of a typed ``score``, or with the chance ``explore`` any arm. NaN loses to every number."""

    kind = "formula"
    title = "Formula"

    score = Expression("Q", per_arm=True, rare=False)
    explore = Expression("0", per_arm=False, rare=True)
    untried_first = Flag(True)
    alpha = StepSize()

    def trees(self) -> tuple[Node, Node]:
        """``score`` and ``explore``, parsed."""
        return Formula.score.tree(self.score), Formula.explore.tree(self.explore)

    def simulation_cost(self, bandit: Bandit) -> Cost:
        score, explore = self.trees()
        kept = (cost for name, cost in KEEPING.items() if name in score.symbols)
        return sum(
            kept, USUAL.with_ties(bandit.bernoulli) + evaluation_cost(score) + evaluation_cost(explore)
        )

    def start(self) -> None:
        self._score, self._explore = self.trees()
        used = self._score.symbols
        self._names: dict[str, Any] = {"Q": self.estimates, "N": self.counts}
        self._names |= {"K": float(self.arms), "T": float(self.steps)}
        if used & {"S", "V"}:
            self._names["S"] = np.zeros_like(self.counts)
        if "V" in used:
            self._names["V"], self._means = np.zeros((2, *self.counts.shape))
        self._untried_remain = self.untried_first
        self.steps_without_number = 0  # of all runs: where part of the formula was needed, and gave none

    def choose(self, t: int) -> Ints:
        self._names["t"] = float(t)
        scores = evaluate(self._score, self._names, self.random)
        self._scores = scores if np.ndim(scores) else np.full_like(self.counts, scores)
        leaders, without_number = self._leaders()
        arms = self.argmax(leaders)
        chance = float(evaluate(self._explore, self._names, self.random))
        self.steps_without_number += (
            self.runs if math.isnan(chance) else int(np.count_nonzero(without_number))
        )
        self._chance = min(chance, 1.0) if chance > 0 else 0.0
        self._explored = np.zeros(self.runs, bool)
        if self._chance:
            draws = self.random.uniform()
            self._explored = draws < self._chance
            arms[self._explored] = draws[self._explored] / self._chance * self.arms
        return arms

    def _leaders(self) -> tuple[Bools, Bools]:
        """The arms that come first, and the runs where that was decided with a score that is no number."""
        top = np.maximum.reduce(self._scores, 0)
        without_number = np.isnan(top)
        if without_number.any():
            top = np.fmax.reduce(self._scores, 0)
            leaders = (self._scores == top) | np.isnan(top)
        else:
            leaders = self._scores == top
        if self._untried_remain:
            untried = self.counts == 0
            waiting = untried.any(0)
            self._untried_remain = bool(waiting.any())
            return untried | (leaders & ~waiting), without_number & ~waiting
        return leaders, without_number

    def update(self, pull: Pull) -> None:
        count, _ = self._learn(pull)
        if "S" in self._names:
            self._names["S"].ravel()[pull.cells] += pull.rewards
        if "V" not in self._names:
            return
        variances, means = self._names["V"].ravel(), self._means.ravel()
        if self.bernoulli:  # from whole sums, so that equal records tie exactly
            successes = self._names["S"].take(pull.cells)
            variances[pull.cells] = successes * (count - successes) / count**2
        else:  # Welford's method: a sum of squares would lose the variance of large rewards
            step = (pull.rewards - means[pull.cells]) / count
            means[pull.cells] += step
            variances[pull.cells] = (count - 1) * (variances[pull.cells] / count + step * step)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        told = {"score": self._scores, "weight": self.counts}
        return told | {"epsilon": self._chance, "explored": self._explored}

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.epsilon import EpsilonStrategy
from bandit_core.strategies.linear import PERSONALISE, RIDGE, LinearStrategy


class LinearGreedy(LinearStrategy, EpsilonStrategy):
    """With probability ε any arm; otherwise the highest prediction."""

    kind = "linear_greedy"
    title = "Linear ε-greedy"
    line_style = palette.BROWN._replace(dash="dot")

    epsilon = Number(0.1, 0, 1, sweep=doublings(1 / 256))
    ridge = RIDGE
    personalise = PERSONALISE

    def epsilon_at(self, t: int) -> float:
        return self.epsilon

    def pick(self, t: int) -> Ints:
        return EpsilonStrategy.choose(self, t)

from bandit_core import palette
from bandit_core.document.parameters import Number, StepSize, doublings
from bandit_core.strategies.epsilon import STARTING_ESTIMATE, UNBIASED, EpsilonStrategy


class EpsilonGreedy(EpsilonStrategy):
    """Explores with a constant probability ε, so regret grows linearly for ever."""

    kind = "epsilon_greedy"
    title = "Constant ε"
    line_style = palette.ORANGE

    epsilon = Number(0.1, 0, 1, sweep=doublings(1 / 256))
    alpha = StepSize()
    q0 = STARTING_ESTIMATE
    unbiased = UNBIASED

    def epsilon_at(self, t: int) -> float:
        return self.epsilon

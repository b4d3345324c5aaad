from bandit_core.parameters import Number, StepSize, doublings
from bandit_core.strategies.epsilon import EpsilonStrategy


class EpsilonGreedy(EpsilonStrategy):
    """Explores with a constant probability ε, so regret grows linearly for ever."""

    kind = "epsilon_greedy"
    title = "Constant ε"

    epsilon = Number(0.1, 0, 1, sweep=doublings(1 / 256))
    alpha = StepSize()

    def epsilon_at(self, t: int) -> float:
        return self.epsilon

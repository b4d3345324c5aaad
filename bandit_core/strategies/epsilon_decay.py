import math

from bandit_core import palette
from bandit_core.document.checks import LARGEST
from bandit_core.document.conditions import Condition
from bandit_core.document.parameters import Choice, Number, StepSize
from bandit_core.strategies.epsilon import STARTING_ESTIMATE, UNBIASED, EpsilonStrategy

AT_THE_FLOOR = Condition(
    "at_floor", "when ε starts at its floor", "strategy", lambda s: s.epsilon0 <= s.epsilon_min
)
WITHOUT_DECAY = Condition("no_decay", "when β is 0", "strategy", lambda s: not s.beta)


class EpsilonDecay(EpsilonStrategy):
    """εt = max(ε_min, ε0·f(t)). A fast decay can settle on the wrong arm; a slow one wastes pulls."""

    kind = "epsilon_decay"
    title = "Decaying ε"
    line_style = palette.GREEN

    epsilon0 = Number(0.3, 0, 1, sweep=(0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0))
    beta = Number(
        0.005,
        0,
        LARGEST,
        slider=(0.0001, 1),
        log=True,
        sweep=(0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
        no_effect=[AT_THE_FLOOR],
    )
    schedule = Choice("inverse", "exponential", "linear", no_effect=[AT_THE_FLOOR, WITHOUT_DECAY])
    epsilon_min = Number(0.0, 0, 1, sweep=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2), rare=True)
    alpha = StepSize()
    q0 = STARTING_ESTIMATE
    unbiased = UNBIASED

    def epsilon_at(self, t: int) -> float:
        elapsed = self.beta * t
        if self.schedule == "inverse":
            factor = 1 / (1 + elapsed)
        elif self.schedule == "exponential":
            factor = math.exp(-elapsed)
        else:
            factor = 1 - elapsed
        return max(self.epsilon_min, self.epsilon0 * factor)

import math

from bandit_core import palette
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, StepSize, doublings
from bandit_core.strategies.confidence import ConfidenceStrategy


class UCB1(ConfidenceStrategy):
    """argmax Q + c·√(ln(t+1)/N). Regret is logarithmic only on fixed arms, with c fit to the noise."""

    kind = "ucb1"
    title = "UCB1"
    line_style = palette.BLUE
    list_order = 40

    c = Number(2.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 16))
    alpha = StepSize()

    def scale(self, t: int) -> float:
        return self.c * math.sqrt(math.log(t + 1))

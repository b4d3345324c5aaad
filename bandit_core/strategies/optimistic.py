from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, StepSize, doublings
from bandit_core.strategy import Strategy


class Optimistic(Strategy):
    """Greedy from estimates that start at q0.

    The default is a constant α, because with sample averages an arm's first reward erases q0.
    """

    kind = "optimistic"
    title = "Optimistic start"
    line_style = palette.PINK

    q0 = Number(5.0, -LARGEST, LARGEST, slider=(0, 50), sweep=doublings(1 / 4))
    alpha = StepSize(0.1)

    def start(self) -> None:
        self.estimates.fill(self.q0)

    def choose(self, t: int) -> Ints:
        return self.argmax(self.estimates)

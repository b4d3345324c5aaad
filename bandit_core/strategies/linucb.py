from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.linear import PERSONALISE, RIDGE, LinearStrategy


class LinUCB(LinearStrategy):
    """argmax prediction + c·width. The bonus does not grow with time, so too small a c can lock in."""

    kind = "linucb"
    title = "LinUCB"
    line_style = palette.VIOLET._replace(dash="solid")

    c = Number(1.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 16))
    ridge = RIDGE
    personalise = PERSONALISE

    def pick(self, t: int) -> Ints:
        self._bonus = self.c * self.widths()
        return self.argmax(self.estimates + self._bonus)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"bonus": self._bonus}

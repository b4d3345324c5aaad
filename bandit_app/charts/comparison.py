"""A result with each strategy's one name, colour and dash pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment, Result
from bandit_core.outcome import Curves
from bandit_core.strategies import BUILT_IN

# After Okabe and Ito's and Paul Tol's colour-blind-safe sets, in mid tones that read on white and on black.
# In the order of BUILT_IN.
LOOKS = (
    ("#E69F00", "dash"),
    ("#009E73", "dashdot"),
    ("#CC79A7", "dot"),
    ("#1F7AC4", "solid"),
    ("#D55E00", "longdash"),
    ("#8E6BD6", "longdashdot"),
    ("#999933", "solid"),
    ("#A9744F", "dashdot"),
    ("#56B4E9", "dash"),
    ("#C2457A", "longdash"),
    ("#44AA99", "dot"),
    ("#8C8C8C", "dot"),
)
SPARE_ORDER = (4, 8, 5, 6, 9, 7, 10, 0, 1, 2, 3, 11)
NEUTRAL = "#8C8C8C"


class StrategyStyle(NamedTuple):
    name: str
    color: str
    dash: str


def styles_of(t: Texts, experiment: Experiment) -> list[StrategyStyle]:
    """A kind keeps its look everywhere. Twins and plugins take looks that the experiment leaves free."""
    kinds = [type(strategy) for strategy in experiment.strategies]
    own = [BUILT_IN.index(k) if k in BUILT_IN and k not in kinds[:i] else None for i, k in enumerate(kinds)]
    spare = (look for look in SPARE_ORDER if look not in own)
    looks = [LOOKS[next(spare) if look is None else look] for look in own]
    return [
        StrategyStyle(label, *look) for label, look in zip(names.labels(t, experiment), looks, strict=True)
    ]


@dataclass(frozen=True)
class Comparison:
    t: Texts
    result: Result
    styles: Sequence[StrategyStyle]

    @classmethod
    def of(cls, t: Texts, result: Result) -> "Comparison":
        return cls(t, result, styles_of(t, result.experiment))

    @property
    def experiment(self) -> Experiment:
        return self.result.experiment

    def curves(self) -> Iterator[tuple[StrategyStyle, Curves]]:
        for style, outcome in zip(self.styles, self.result.outcomes, strict=True):
            assert outcome.curves, "simulated with too little detail"
            yield style, outcome.curves

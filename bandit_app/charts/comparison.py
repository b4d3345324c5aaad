"""A result with each strategy's one name, colour and dash pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence, verdict_sentence
from bandit_core import Experiment, Result, palette
from bandit_core.engine.outcome import Curves

LINE_STYLES = palette.PALETTE
NEUTRAL = palette.GREY.color


class StrategyStyle(NamedTuple):
    name: str
    color: str
    dash: str
    identity: int | None = None  # by which a legend knows it, while colours and names change


def styles_of(t: Texts, experiment: Experiment) -> list[StrategyStyle]:
    """A kind keeps its look everywhere. Twins and plugins take looks that the experiment leaves free."""
    owners: dict[str, int] = {}
    for position, strategy in enumerate(experiment.strategies):
        if strategy.line_style:
            owners.setdefault(strategy.line_style.color, position)
    own = {position: experiment.strategies[position].line_style for position in owners.values()}
    spare = (look for look in palette.SPARE if look.color not in owners)
    return [
        StrategyStyle(label, *(own.get(position) or next(spare)))
        for position, label in enumerate(names.labels(t, experiment))
    ]


@dataclass(frozen=True)
class Comparison:
    t: Texts
    result: Result
    styles: Sequence[StrategyStyle]

    @classmethod
    def of(cls, t: Texts, result: Result, identities: Sequence[int] = ()) -> "Comparison":
        styles = zip_longest(styles_of(t, result.experiment), identities)
        return cls(t, result, [style._replace(identity=identity) for style, identity in styles])

    @property
    def experiment(self) -> Experiment:
        return self.result.experiment

    @property
    def caption(self) -> str:
        """The bandit, steps and seeds in one line."""
        return names.world_text(self.t, self.experiment)

    @cached_property
    def verdict(self) -> Sentence:
        return verdict_sentence(self.t, self.result, [style.name for style in self.styles])

    def curves(self) -> Iterator[tuple[StrategyStyle, Curves]]:
        for style, outcome in zip(self.styles, self.result.outcomes, strict=True):
            assert outcome.curves, "simulated with too little detail"
            yield style, outcome.curves

"""What a step of the lesson consists of. Its texts are under ``lesson.<name>`` in the catalogue."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.mechanisms import TracedRun
from bandit_app.features.lesson.questions import Question
from bandit_app.text.i18n import Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment


@dataclass(frozen=True)
class Control:
    """A step's one slider. ``label`` is a catalogue key."""

    label: str
    default: float
    low: float
    high: float
    log: bool = False
    whole: bool = False

    def read(self, t: Texts, params: Mapping[str, str], name: str, default: float) -> Any:
        """The value that a link's ``params`` give under ``name``."""
        try:
            value = float(params.get(name, default))
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and value != int(value)):
            key = "link.bad_parameter" if self.whole else "lesson.bad_value"
            limits = {"low": t.short(self.low), "high": t.short(self.high)}
            raise UserError(key, name=name, value=params[name][:40], **limits)
        return int(value) if self.whole else value


@dataclass(frozen=True)
class Demo:
    """One screen of results: an experiment for the slider's value, the answer in words, and its charts.

    ``mechanism`` pictures the first strategy from the inside, and comes before ``charts``.
    """

    build: Callable[[Any], Experiment]
    finding: Callable[[Comparison], Sentence]
    charts: tuple[Callable[[Comparison], Panel], ...]
    mechanism: Callable[[TracedRun], Panel] | None = None

    def experiment(self, t: Texts, value: float) -> Experiment:
        """A label from ``build`` is a key under ``lesson.label``, filled with the strategy's settings."""
        built = self.build(value)
        named = (
            s.changed(label=t(f"lesson.label.{s.label}", **s.settings)) if s.label else s
            for s in built.strategies
        )
        return replace(built, strategies=tuple(named))


@dataclass(frozen=True)
class Step:
    """``name`` is in links, so it never changes. A common mistake fails in ``demo`` and has a ``cure``."""

    name: str
    control: Control
    question: Question
    demo: Demo
    cure: Demo | None = None

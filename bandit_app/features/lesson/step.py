"""What a step of the lesson consists of."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.mechanisms import TracedRun, traced_frames
from bandit_app.features.lesson.questions import Question
from bandit_app.features.lesson.rich import Rich, written
from bandit_app.text.i18n import Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_app.work.pieces import Tracing
from bandit_core import Experiment, Result
from bandit_core.engine.trace import Trace

QUESTION, ANSWER, CURE = "question", "answer", "cure"


@dataclass(frozen=True)
class Control:
    """A step's one slider. ``label`` is a catalogue key, or writes the label."""

    label: str | Callable[[Texts], str]
    default: float
    low: float
    high: float
    log: bool = False
    whole: bool = False

    def caption(self, t: Texts) -> str:
        return t(self.label) if isinstance(self.label, str) else self.label(t)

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
    labels_are_keys: bool = True  # an author's own labels are not

    def experiment(self, t: Texts, value: float) -> Experiment:
        """A label from ``build`` is a key under ``lesson.label``, filled with the strategy's settings."""
        built = self.build(value)
        named = (
            s.changed(label=t(f"lesson.label.{s.label}", **s.settings))
            if s.label and self.labels_are_keys
            else s
            for s in built.strategies
        )
        return replace(built, strategies=tuple(named))

    def tracings(self, experiment: Experiment) -> list[Tracing]:
        """The work that ``mechanism`` needs beyond the comparison."""
        return [Tracing.of(experiment, 0, 0, traced_frames(experiment))] if self.mechanism else []

    def panels(self, comparison: Comparison, traces: Sequence[Trace]) -> list[Panel]:
        inside = [self.mechanism(TracedRun(comparison, trace)) for trace in traces] if self.mechanism else []
        return [*inside, *(chart(comparison) for chart in self.charts)]


@dataclass(frozen=True)
class Step:
    """A built-in step, whose texts are under ``lesson.<name>`` in the catalogue.

    ``name`` is in links, so it never changes. A common mistake fails in ``demo`` and has a ``cure``.
    """

    name: str
    control: Control | None = None
    question: Question | None = None
    demo: Demo | None = None
    cure: Demo | None = None

    @property
    def usual(self) -> float:
        """Where the slider starts."""
        return self.control.default if self.control else 0

    @property
    def shows(self) -> tuple[str, ...]:
        """Its screens, in order."""
        return (QUESTION, ANSWER, CURE) if self.cure else (QUESTION, ANSWER)

    def experiment(self, t: Texts, value: float | None = None) -> Experiment | None:
        return self.demo.experiment(t, self.usual if value is None else value) if self.demo else None

    def title(self, t: Texts) -> str:
        return t(f"lesson.{self.name}.title")

    def idea(self, t: Texts) -> Rich:
        return self._text(t, "idea")

    def prompt(self, t: Texts, value: float) -> Rich:
        experiment = self.experiment(t, value)
        steps = experiment and experiment.steps
        return Rich.literal(t(f"lesson.{self.name}.question", value=t.short(value), steps=steps))

    def choices(self, t: Texts, value: float) -> list[Rich]:
        experiment = self.experiment(t, value)
        assert self.question and experiment
        return [Rich.literal(choice) for choice in self.question.choices(t, experiment)]

    def answer(self, result: Result | None) -> int | None:
        """The position of the right choice, if there is one. ``result`` is that of ``experiment``."""
        return self.question.answer(result) if self.question and result else None

    def takeaway(self, t: Texts, *, cured: bool = False) -> Rich:
        return self._text(t, "remedy" if cured else "takeaway")

    @property
    def shows_arms(self) -> bool:
        """Whether the true means are pictured beside the question."""
        return True

    def _text(self, t: Texts, part: str) -> Rich:
        text = t(f"lesson.{self.name}.{part}")
        return replace(written(text), markdown=text)

"""Where a visitor is in the lesson."""

from dataclasses import dataclass

from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.step import Demo, Step
from bandit_app.text.i18n import Texts
from bandit_core import Experiment

QUESTION, ANSWER, CURE = "question", "answer", "cure"
# Every screen in order, as a step's name and what it shows.
PATH = [
    (name, show)
    for name, step in STEPS.items()
    for show in (QUESTION, ANSWER, CURE)
    if show != CURE or step.cure
]


@dataclass(frozen=True)
class Screen:
    """``value`` follows the slider. ``asked`` stays where it was when the question was put."""

    step: Step
    show: str
    value: float
    asked: float
    guess: int | None = None  # a position in ``choices``

    @property
    def position(self) -> int:
        return PATH.index((self.step.name, self.show))

    @property
    def demo(self) -> Demo:
        return self.step.cure if self.step.cure and self.show == CURE else self.step.demo

    def asked_experiment(self, t: Texts) -> Experiment:
        return self.step.demo.experiment(t, self.asked)

    def choices(self, t: Texts) -> list[str]:
        return self.step.question.choices(t, self.asked_experiment(t))

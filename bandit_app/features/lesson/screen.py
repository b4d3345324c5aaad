"""Where a visitor is in a lesson."""

from dataclasses import dataclass

from bandit_app.features.lesson.step import CURE, Demo, Step


@dataclass(frozen=True)
class Screen:
    """``value`` follows the slider. ``asked`` stays where it was when the question was put."""

    step: Step
    show: str
    value: float
    asked: float
    guess: int | None = None  # a position in the step's choices

    @property
    def demo(self) -> Demo | None:
        return self.step.cure if self.show == CURE else self.step.demo

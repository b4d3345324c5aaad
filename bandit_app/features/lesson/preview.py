"""An answer's finding and charts at any value of its slider, and the work that they take."""

from collections.abc import Sequence
from typing import Any

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.lottery import Lottery
from bandit_app.features.lesson.example import WorkedExample
from bandit_app.features.lesson.path import EXAMPLE, LOTTERY
from bandit_app.features.lesson.step import Demo, Step
from bandit_app.previews import FirstScreen, Picture
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.budget import check_budget
from bandit_app.work.pieces import Piece, Simulation
from bandit_core import Experiment, Result


def first_screen(t: Texts, step: Step, demo: Demo) -> FirstScreen:
    def pieces(experiment: Experiment) -> list[Piece[Any]]:
        played = [WorkedExample(experiment)] if step is EXAMPLE else Simulation.each(experiment)
        return [*played, *demo.tracings(experiment)]

    def picture(experiment: Experiment, values: Sequence[Any]) -> Picture:
        played = len(values) - len(demo.tracings(experiment))
        outcomes = values[0] if step is EXAMPLE else values[:played]
        comparison = Comparison.of(t, Result(experiment, tuple(outcomes)))
        finding, caption = demo.finding(comparison), comparison.caption
        if step is LOTTERY:
            lottery = Lottery.of(comparison)
            return Picture(finding, lottery.panels(lottery.usual_pick), lottery.legend, caption)
        return Picture(finding, demo.panels(comparison, values[played:]), comparison.styles, caption)

    return FirstScreen("lottery" if step is LOTTERY else "lesson-charts", pieces, picture)


def over_budget(t: Texts, step: Step) -> str:
    """A warning if this server would refuse the step, or one end of its slider."""
    if not step.demo:
        return ""
    ends = (step.control.low, step.control.high) if step.control else ()
    for value in (step.usual, *ends):
        try:
            check_budget(first_screen(t, step, step.demo).pieces(step.demo.build(value)))
        except UserError as error:
            key = "lesson.over_budget.step" if value == step.usual else "lesson.over_budget.slider"
            return t(key, value=t.short(value), cause=error.text(t))
    return ""

"""Moving through the lesson. Each step keeps its prediction and its slider for the visitor's return."""

from bandit_app.features.lesson.screen import ANSWER, PATH, QUESTION
from bandit_app.visit import Visit

PAGE = "lesson"
FIRST_STEP = PATH[0][0]


def _step_on_screen(visit: Visit) -> str:
    return visit.params(PAGE).get("step", FIRST_STEP)


def _home_of(visit: Visit, step: str) -> str:
    """A step that is not on screen has its parameters filed as those of a page of its own."""
    return PAGE if step == _step_on_screen(visit) else f"{PAGE}/{step}"


def go(visit: Visit, step: str, show: str = QUESTION) -> None:
    if step != (leaving := _step_on_screen(visit)):
        filed = visit.page_params
        filed[f"{PAGE}/{leaving}"], filed[PAGE] = visit.params(PAGE), dict(visit.params(f"{PAGE}/{step}"))
    visit.set_params(PAGE, step=step, show=None if show == QUESTION else show)


def move(visit: Visit, by: int) -> None:
    """Forward from the last screen starts again, and there is no way back from the first."""
    params = visit.params(PAGE)
    screen = _step_on_screen(visit), params.get("show", QUESTION if "step" in params else ANSWER)
    if screen in PATH:
        go(visit, *PATH[max(PATH.index(screen) + by, 0) % len(PATH)])


def edit(visit: Visit, step: str, /, **values: object) -> None:
    """An edit goes to the step that it was made on, even if it arrives together with a move."""
    visit.set_params(_home_of(visit, step), **values)

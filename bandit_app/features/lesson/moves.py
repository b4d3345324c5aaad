"""Moving through a lesson. Each step keeps its prediction and its slider for the visitor's return."""

import zlib

from bandit_app.features.lesson import library
from bandit_app.features.lesson.document import Lesson
from bandit_app.features.lesson.draft import Draft
from bandit_app.features.lesson.step import ANSWER, QUESTION
from bandit_app.text.i18n import UserError
from bandit_app.visit import Visit

PAGE = "lesson"
DRAFT = "draft"  # in a link: the lesson in this browser's editor


def lesson_named(visit: Visit, name: str) -> Lesson:
    if name != DRAFT:
        return library.linked(name)
    if not (lesson := visit.part(Draft).lesson).steps:
        raise UserError("lesson.bad.no_draft")
    return lesson


def lesson_of(visit: Visit) -> Lesson:
    name = visit.params(PAGE).get("lesson")
    return library.newcomers() if name is None else lesson_named(visit, name)


def open_lesson(visit: Visit, name: str | None, page: str = PAGE) -> None:
    """Asks for ``page`` at the start of the lesson that a link would give as ``name``."""
    visit.open_page(page, **dict.fromkeys(visit.params(page)) | {"lesson": name})


def screen_of(visit: Visit) -> tuple[str, str]:
    """Without parameters, the page opens on the worked example's figures. Any link asks first."""
    params = visit.params(PAGE)
    show = QUESTION if params.keys() & {"step", "lesson"} else ANSWER
    return params.get("step", lesson_of(visit).path[0][0]), params.get("show", show)


def forget_draft(visit: Visit) -> None:
    """Predictions and sliders that were kept for the draft may not fit it after an edit."""
    for page, params in visit.page_params.items():
        if page.startswith(_folder(DRAFT)):
            params.clear()


def _folder(name: str | None) -> str:
    return f"{PAGE}/" if name is None else f"{PAGE}/{zlib.crc32(name.encode()):x}/"


def _filed(visit: Visit, step: str) -> str:
    """A step that is not on screen has its parameters filed as those of a page of its own."""
    return _folder(visit.params(PAGE).get("lesson")) + step


def go(visit: Visit, step: str, show: str = QUESTION) -> None:
    params = visit.params(PAGE)
    if step != (leaving := screen_of(visit)[0]):
        visit.page_params[_filed(visit, leaving)] = {n: v for n, v in params.items() if n != "lesson"}
        visit.page_params[PAGE] = dict(visit.params(_filed(visit, step)))
    visit.set_params(PAGE, lesson=params.get("lesson"), step=step, show=None if show == QUESTION else show)


def move(visit: Visit, by: int) -> None:
    """Forward from the last screen starts again, and there is no way back from the first."""
    path = lesson_of(visit).path
    if (screen := screen_of(visit)) in path:
        go(visit, *path[max(path.index(screen) + by, 0) % len(path)])


def edit(visit: Visit, step: str, /, **values: object) -> None:
    """An edit goes to the step that it was made on, even if it arrives together with a move."""
    visit.set_params(PAGE if step == screen_of(visit)[0] else _filed(visit, step), **values)

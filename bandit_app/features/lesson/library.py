"""The lessons that come with the dashboard, one for each file in ``lessons/``, and what a link names."""

from functools import cache, lru_cache

from bandit_app import links
from bandit_app.assets import files_in
from bandit_app.features.lesson.document import Lesson, read_file, read_lesson
from bandit_app.text.i18n import UserError

USUAL = "full"


@cache
def shipped() -> dict[str, Lesson]:
    """By the file's stem, the usual one first."""
    files = sorted(files_in("lessons").values(), key=lambda path: path.stem != USUAL)
    return {path.stem: read_file(path.read_bytes()) for path in files}


@cache
def newcomers() -> Lesson:
    """What the Lesson page opens when no link names a lesson."""
    return shipped()[USUAL].without_activities()


@lru_cache(16)
def linked(name: str) -> Lesson:
    """``name`` is that of a shipped lesson, or a packed document."""
    if name in shipped():
        return shipped()[name]
    if not name[:1].isdigit():
        raise UserError("lesson.bad_choice", name="lesson", value=name[:40], allowed=", ".join(shipped()))
    return read_lesson(links.unpack(name))

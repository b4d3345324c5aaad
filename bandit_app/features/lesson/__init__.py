"""Lessons: the document, its steps, what each asks the room, and what each reads off its result."""

from bandit_app.features.lesson.document import MAX_BYTES, MAX_LINE, Lesson, as_json, read_file, read_step
from bandit_app.features.lesson.draft import Draft, step_about
from bandit_app.features.lesson.library import USUAL, shipped
from bandit_app.features.lesson.moves import DRAFT, lesson_named
from bandit_app.features.lesson.own_steps import Activity
from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.preview import first_screen, over_budget
from bandit_app.features.lesson.rich import Rich, written
from bandit_app.features.lesson.screen import Screen
from bandit_app.features.lesson.step import Demo, Step

__all__ = [
    "DRAFT",
    "MAX_BYTES",
    "MAX_LINE",
    "STEPS",
    "USUAL",
    "Activity",
    "Demo",
    "Draft",
    "Lesson",
    "Rich",
    "Screen",
    "Step",
    "as_json",
    "first_screen",
    "lesson_named",
    "over_budget",
    "read_file",
    "read_step",
    "shipped",
    "step_about",
    "true_means",
    "written",
]

"""The guided lesson: its steps, what each asks the room, and what each reads off its result."""

from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.questions import WhoWins
from bandit_app.features.lesson.screen import Screen
from bandit_app.features.lesson.step import Step

__all__ = ["STEPS", "Screen", "Step", "WhoWins", "true_means"]

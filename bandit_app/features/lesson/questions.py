"""What the room is asked to predict. The right choice is always read off the result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment, Result

EFFECTS = ("lower", "same", "higher")


class Question(Protocol):
    def choices(self, t: Texts, experiment: Experiment) -> list[str]: ...

    def answer(self, result: Result) -> int:
        """The position of the right choice."""


def top_earner(result: Result) -> int:
    """The strategy that collected most on the first seed."""
    return max(range(len(result.outcomes)), key=lambda position: result.outcomes[position].total_reward[0])


def effect(result: Result, before: int, after: int) -> str:
    """How the regret of ``after`` compares with that of ``before``: one of ``EFFECTS``."""
    difference = result.verdict.pair(after, before).difference
    return "same" if not difference.excludes_zero else "lower" if difference.mean < 0 else "higher"


class WhoEarnsMore:
    def choices(self, t: Texts, experiment: Experiment) -> list[str]:
        return names.labels(t, experiment)

    def answer(self, result: Result) -> int:
        return top_earner(result)


class WhoWins:
    def choices(self, t: Texts, experiment: Experiment) -> list[str]:
        return [*names.labels(t, experiment), t("lesson.choice.no_winner")]

    def answer(self, result: Result) -> int:
        winner = result.verdict.winner
        return len(result.outcomes) if winner is None else winner


class WhatEffect:
    """What going from the first strategy to the second does to regret."""

    def choices(self, t: Texts, experiment: Experiment) -> list[str]:
        return [t(f"lesson.choice.{name}") for name in EFFECTS]

    def answer(self, result: Result) -> int:
        return EFFECTS.index(effect(result, 0, 1))


@dataclass(frozen=True)
class HowMuch:
    """Below, between or above two whole numbers: percentages if ``measure`` gives a ``share``."""

    measure: Callable[[Result], float]
    low: int
    high: int
    share: bool = True

    def choices(self, t: Texts, experiment: Experiment) -> list[str]:
        low, high = (t.percent(edge / 100) if self.share else edge for edge in (self.low, self.high))
        return [t(f"lesson.choice.{name}", low=low, high=high) for name in ("under", "between", "over")]

    def answer(self, result: Result) -> int:
        """Rounded as the finding shows it, so that the two cannot disagree at an edge."""
        value = self.measure(result)
        shown = round(100 * value) if self.share else round(value, 1)
        return int(shown >= self.low) + int(shown > self.high)

"""Conditions under which a setting has no effect. A declaration lists those that apply to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Condition:
    """``holds`` tests the bandit, the strategy or the experiment, as ``about`` says.

    ``text`` completes the sentence "… has no effect".

    Where a part of the setting still has an effect, ``effective_part`` picks it from the experiment.
    """

    name: str
    text: str
    about: Literal["bandit", "strategy", "experiment"]
    holds: Callable[[Any], object]
    effective_part: Callable[[Any], Any] | None = None


ON_BERNOULLI = Condition("bernoulli", "on Bernoulli arms", "bandit", lambda bandit: bandit.bernoulli)
ON_GAUSSIAN = Condition("gaussian", "on Gaussian arms", "bandit", lambda bandit: not bandit.bernoulli)
WITHOUT_MEANS = Condition(
    "drawn", "when the means are drawn", "bandit", lambda bandit: not bandit.lists_means
)
WITH_MEANS = Condition("means", "when the means are given", "bandit", lambda bandit: bandit.lists_means)

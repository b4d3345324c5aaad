"""The fitted arms, and the bandit that they make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

import numpy as np

from bandit_app.text.i18n import Texts

from ..cells.arrow import Floats
from ..cells.words import names_control, names_nothing
from ..notices import Doubt, Notice, listing
from ..options import Design
from .totals import Averages, Totals

Rewards = Literal["bernoulli", "gaussian"]
MIN_OBSERVATIONS, MIN_OF_EACH_OUTCOME = 30, 10


@dataclass(frozen=True)
class Arm:
    """``count`` is None where the table does not say how many observations there were.

    Where certainty was lost to dates, segments, repeated units or scatter, ``mean`` is as certain as that
    of ``effective_count`` plain observations.
    """

    name: str
    count: int | None
    mean: float
    sd: float
    effective_count: float | None = None

    @property
    def sample_size(self) -> float | None:
        """The n of every interval, posterior and test."""
        return self.count if self.effective_count is None else self.effective_count


def bernoulli_arm(name: str, count: int | None, rate: float, effective_count: float | None = None) -> Arm:
    return Arm(name, count, rate, math.sqrt(rate * (1 - rate)), effective_count)


def arms_of(
    bernoulli: bool, names: Sequence[str], averages: Averages, worth: Floats | float = 1.0
) -> tuple[Arm, ...]:
    """``worth`` is the share of each arm's certainty that is real."""
    means, sds, sizes, counts, _ = averages
    whole = [round(count) for count in counts.tolist()]
    sizes = np.maximum(sizes * worth, np.minimum(counts, 2))
    effective = [None] * len(names) if np.array_equal(sizes, counts) else sizes.tolist()
    if bernoulli:
        return tuple(map(bernoulli_arm, names, whole, np.clip(means, 0, 1).tolist(), effective))
    return tuple(map(Arm, names, whole, means.tolist(), sds.tolist(), effective))


@dataclass(frozen=True)
class Segment:
    """``arms`` are in the order of the whole test's, with None for one that did not run here."""

    name: str
    arms: tuple[Arm | None, ...]


@dataclass(frozen=True)
class Fit:
    """``warnings`` are reasons to distrust the arms; ``notes`` say what was skipped or assumed.

    With ``dates``, which are labels in order of time, ``daily`` has a row for each. ``reading`` holds
    three phrases: what a row is, where the arms are, and what the outcome is.
    """

    rewards: Rewards
    arms: tuple[Arm, ...]
    warnings: tuple[Notice, ...] = ()
    notes: tuple[Notice, ...] = ()
    dates: tuple[str, ...] = ()
    daily: Totals | None = None
    within_dates: bool = False
    lower_is_better: bool = False
    doubts: tuple[Doubt, ...] = ()
    reading: tuple[Notice, ...] = ()
    segment_column: str | None = None
    segments: tuple[Segment, ...] = ()
    design: Design = field(default_factory=Design)  # the answers that the user has given

    def sentence(self, t: Texts) -> str:
        """How the table was read. Without a ``reading``, as in an early link, it is empty."""
        direction = t("tables.reading.lower" if self.lower_is_better else "tables.reading.higher")
        phrases = ", ".join(phrase.text(t) for phrase in self.reading)
        return phrases and t("tables.reading.sentence", phrases=phrases, direction=direction)

    @property
    def control(self) -> int:
        """The arm whose name says that it is the control or gets nothing, or else the first."""
        names = [arm.name for arm in self.arms]
        return names.index(next(chain(filter(names_control, names), filter(names_nothing, names), names)))

    def until(self, date: int) -> "Fit | None":
        """The arms as they stood at the end of ``dates[date]``; None while they could not be compared."""
        assert self.daily is not None
        bernoulli, spans = self.rewards == "bernoulli", (self.daily.take(slice(date + 1)), self.daily)
        then, now = (span.within(bernoulli) if self.within_dates else span.pooled() for span in spans)
        if not then or not now or then.counts.min() < (1 if bernoulli else 2):
            return None
        # What units or scatter cost the whole test, they cost its earlier days too.
        worth = np.minimum(np.array([arm.sample_size or 0 for arm in self.arms]) / now.sizes, 1)
        arms = arms_of(bernoulli, [arm.name for arm in self.arms], then, worth)
        return Fit(self.rewards, arms, within_dates=self.within_dates)

    def bandit(self) -> dict[str, Any]:
        """The ``bandit`` part of an experiment document."""
        means, names = [arm.mean for arm in self.arms], [arm.name for arm in self.arms]
        noise = {"noise": [arm.sd for arm in self.arms]} if self.rewards == "gaussian" else {}
        return {"rewards": self.rewards, "means": means, **noise, "names": names}


def thinness_warnings(fit: Fit) -> list[Notice]:
    if all(arm.count is None for arm in fit.arms):
        return [Notice("tables.warning.unknown_counts")]
    thin: dict[tuple[str, int], list[str]] = {}
    for arm in fit.arms:
        if (count := arm.count or 0) < MIN_OBSERVATIONS:
            thin.setdefault(("few_observations", MIN_OBSERVATIONS), []).append(arm.name)
        elif fit.rewards == "bernoulli" and round(count * min(arm.mean, 1 - arm.mean)) < MIN_OF_EACH_OUTCOME:
            thin.setdefault(("few_outcomes", MIN_OF_EACH_OUTCOME), []).append(arm.name)
    return [
        Notice(f"tables.warning.{key}", {"arms": listing(thin[key, n]), "limit": n})
        for key, n in sorted(thin)
    ]

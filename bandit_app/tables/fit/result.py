"""The fitted arms, and the bandit that they make."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from bandit_app.text.i18n import Texts

from ..cells.words import names_control
from ..notices import Doubt, Notice
from ..options import Design
from .totals import Totals

Rewards = Literal["bernoulli", "gaussian"]


@dataclass(frozen=True)
class Arm:
    """``count`` is None where the table does not say how many observations there were.

    Where certainty was lost to dates, segments, repeated units or scatter, ``mean`` is as certain as that
    of ``effective_count`` plain observations. ``nonzero`` counts the amounts that are not 0, if known.
    """

    name: str
    count: int | None
    mean: float
    sd: float
    effective_count: float | None = None
    nonzero: int | None = None

    @property
    def sample_size(self) -> float | None:
        """The n of every interval, posterior and test."""
        return self.count if self.effective_count is None else self.effective_count


def bernoulli_arm(name: str, count: int | None, rate: float, effective_count: float | None = None) -> Arm:
    return Arm(name, count, rate, math.sqrt(rate * (1 - rate)), effective_count)


def arms_of(rewards: Rewards, names: list[str], totals: Totals, *, within_dates: bool) -> tuple[Arm, ...]:
    counts = [round(count) for count in totals.counts.sum(axis=0).tolist()]
    means, sds, sizes = totals.within_dates() if within_dates else totals.pooled()
    effective = sizes.tolist() if within_dates else [None] * len(names)
    if rewards == "bernoulli":
        return tuple(map(bernoulli_arm, names, counts, np.clip(means, 0, 1).tolist(), effective))
    return tuple(map(Arm, names, counts, means.tolist(), sds.tolist(), effective))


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
        """The arm whose name says that it is the control, or else the first."""
        return next((index for index, arm in enumerate(self.arms) if names_control(arm.name)), 0)

    def until(self, date: int) -> "Fit | None":
        """The arms as they stood at the end of ``dates[date]``; None while they could not be compared."""
        assert self.daily is not None
        totals = self.daily.take(slice(date + 1))
        counts = totals.counts[totals.shared_dates()] if self.within_dates else totals.counts
        if counts.sum(axis=0).min() < (1 if self.rewards == "bernoulli" else 2):
            return None
        names = [arm.name for arm in self.arms]
        return Fit(
            self.rewards,
            arms_of(self.rewards, names, totals, within_dates=self.within_dates),
            within_dates=self.within_dates,
        )

    def bandit(self) -> dict[str, Any]:
        """The ``bandit`` part of an experiment document."""
        noise = {"noise": [arm.sd for arm in self.arms]} if self.rewards == "gaussian" else {}
        return {
            "rewards": self.rewards,
            "means": [arm.mean for arm in self.arms],
            **noise,
            "names": [arm.name for arm in self.arms],
        }

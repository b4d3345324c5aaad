"""Would personalising pay over so many visitors? The answer takes about as long at any traffic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_app.features.your_data.segment_world import Audience, learner
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from bandit_app.work.pieces import Simulation
from bandit_core import Experiment
from bandit_core.arrays import Floats
from bandit_core.document.arm_parameters import MAX_SEGMENTS, Segment
from bandit_core.document.bandit import Bandit
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.stats.intervals import Estimate
from bandit_core.strategies.linear import RIDGE

VISITORS = (10, 10**10)  # the fewest and the most
RUNS = 200
STEPS = (2000, 20_000)  # visitors come in no fewer groups than the first, and no more than the second
STEPS_PER_MEAN = 50  # so that trying every arm once in every segment is a small part of the traffic


@dataclass(frozen=True)
class Personalising:
    """One learner for each segment, against one for everybody.

    A step is a group of visitors, and pays their average. The learners of the segments share nothing, so
    any number of them can be played a world at a time. The one for everybody meets a mix of all segments.
    """

    audience: Audience
    visitors: int

    @cached_property
    def _plays(self) -> list[tuple[Experiment, float]]:
        """Each with what a unit of its regret is worth. The last is the learner for everybody."""
        leads, shares = self.audience.leads, self.audience.visitors / self.audience.visitors.sum()
        worlds = np.array_split(np.arange(len(shares)), math.ceil(len(shares) / MAX_SEGMENTS))
        plays = [self._play(leads[rows], shares[rows], seed) for seed, rows in enumerate(worlds)]
        return [*plays, self._play((shares @ leads)[None], np.ones(1), len(worlds))]

    def _play(self, leads: Floats, shares: Floats, seed: int) -> tuple[Experiment, float]:
        """Rewards are in units of one visitor's noise."""
        visitors, leads = self.visitors * float(shares.sum()), leads / self.audience.noise
        steps = min(math.ceil(visitors), int(np.clip(STEPS_PER_MEAN * leads.size, *STEPS)))
        group = visitors / steps
        segments = tuple(Segment("", share, tuple(own)) for share, own in zip(shares, leads, strict=True))
        noise = tuple(self.audience.noises / self.audience.noise / math.sqrt(group))
        bandit = (
            Bandit(segments=segments, noise=noise)
            if segments[1:]
            else Bandit(means=segments[0].means, noise=noise)
        )
        single = learner(self.audience.leads / self.audience.noise, 1.0)
        grouped = single.changed(sigma=group**-0.5, ridge=max(single.ridge / group, RIDGE.low))
        return Experiment((grouped,), bandit, steps, RUNS, seed), group * self.audience.noise

    def pieces(self) -> list[Simulation]:
        return [Simulation(experiment, TOTALS_ONLY) for experiment, _ in self._plays]

    def gain(self, outcomes: Sequence[Outcome]) -> Estimate:
        """What personalising adds to the total, from the outcomes of ``pieces``."""
        *apart, together = (
            each.regret * worth for each, (_, worth) in zip(outcomes, self._plays, strict=True)
        )
        return Estimate.of(self.visitors * self.audience.single_arm_loss + together - sum(apart))

    def sentence(self, t: Texts, gain: Estimate, lower_is_better: bool) -> Sentence:
        under_one_conversion = self.audience.bernoulli and abs(gain.mean) < 1
        case = (
            "even" if under_one_conversion or not gain.excludes_zero else "pays" if gain.mean > 0 else "costs"
        )
        kind = ("bernoulli" if self.audience.bernoulli else "gaussian") + "_cost" * lower_is_better
        direction = "more" if (gain.mean > 0) != lower_is_better else "less"
        change = t(f"personalising.{kind}.{direction}", amount=float(f"{abs(gain.mean):.2g}"))
        return Sentence(
            t(f"personalising.{case}.headline", visitors=self.visitors),
            t(f"personalising.{case}.evidence", change=change),
        )

"""A table's arms as Decide and Plan see them, and how their figures are written."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.features.your_data.weighing import Weigh, Weighing
from bandit_app.tables import Fit
from bandit_app.text.i18n import Texts, UserError, decimals_for
from bandit_app.text.names import shortened
from bandit_core import palette
from bandit_core.ab_test import classic
from bandit_core.ab_test.decision import Decision
from bandit_core.ab_test.samples import Samples
from bandit_core.arrays import Floats

# A chart shows no more arms than these.
ARM_LOOKS = (
    palette.BLUE,
    palette.ORANGE,
    palette.GREEN,
    palette.PINK,
    palette.VIOLET,
    palette.SKY,
    palette.OLIVE,
    palette.WINE,
)


def samples_of(fit: Fit) -> Samples:
    """A count that is missing, or too small to give a spread, leaves all the counts unknown."""
    bernoulli = fit.rewards == "bernoulli"
    counts = tuple(arm.sample_size or 0 for arm in fit.arms)
    known = min(counts) > 0 if bernoulli else min(counts) >= 2
    means, sds = tuple(arm.mean for arm in fit.arms), tuple(arm.sd for arm in fit.arms)
    return Samples(bernoulli, means, sds, counts if known else None)


@dataclass(frozen=True)
class FittedArms:
    t: Texts
    fit: Fit
    control: int
    lower_is_better: bool = False
    weigh: Weigh = Weighing.compute  # the dashboard hands this to a worker

    @cached_property
    def samples(self) -> Samples:
        return samples_of(self.fit)

    @cached_property
    def merits(self) -> Samples:
        """The samples, turned so that higher is better."""
        return self.samples.flipped() if self.lower_is_better else self.samples

    @cached_property
    def decision(self) -> Decision:
        """Without a floor. Needs counts."""
        return self.weigh([Weighing(self.samples, self.lower_is_better)])[0]

    @cached_property
    def separated(self) -> bool | None:
        """Whether a test that all arms are equal rejects; ``None`` without counts."""
        return classic.p_all_equal(self.samples) < classic.ALPHA if self.samples.counts else None

    @cached_property
    def challenger(self) -> int:
        return classic.challenger(self.merits, self.control)

    @cached_property
    def classic_size(self) -> int | None:
        """The visitors per arm that a fixed test needs to tell the challenger from the control."""
        return classic.visitors_per_arm(self.samples, self.control, self.challenger)

    @property
    def highest_floor(self) -> float:
        """An even share, rounded down to what one would type."""
        return 10_000 // self.samples.arms / 10_000

    def check_floor(self, floor: float) -> None:
        if not 0 <= floor <= 1 / self.samples.arms:
            most = self.highest_floor
            raise UserError("decide.floor_range", arms=self.samples.arms, percent=100 * most, share=most)

    @cached_property
    def shown(self) -> list[int]:
        """The arms that charts show, in the table's order: the control and the most promising."""
        promise = self.decision.p_best if self.samples.counts else self.merits.means
        ranked = np.argsort(np.negative(promise), kind="stable").tolist()
        return sorted([self.control, *[arm for arm in ranked if arm != self.control][: len(ARM_LOOKS) - 1]])

    def shown_text(self) -> str:
        """Says so if ``shown`` leaves arms out."""
        shown, arms = len(self.shown), self.samples.arms
        return self.t("decide.shown", shown=shown, arms=arms) if shown < arms else ""

    @cached_property
    def styles(self) -> list[StrategyStyle]:
        chosen = dict(zip(self.shown, ARM_LOOKS, strict=False))
        return [
            StrategyStyle(arm.name, *chosen.get(index, palette.GREY))
            for index, arm in enumerate(self.fit.arms)
        ]

    def name(self, arm: int) -> str:
        """Short enough for a sentence."""
        return shortened(self.fit.arms[arm].name, 40)

    @property
    def scale(self) -> int:
        """Rates are written in percent."""
        return 100 if self.samples.bernoulli else 1

    @cached_property
    def decimals(self) -> int:
        """Enough to show the means and the differences between them."""
        means: Floats = self.scale * np.array(self.samples.means)
        return max(decimals_for(np.abs(means).max(), 3), decimals_for(float(np.ptp(means)), 2))

    def mean_text(self, mean: float) -> str:
        return self.t.number(self.scale * mean, self.decimals) + "%" * self.samples.bernoulli

    def caption(self) -> str:
        """Such as "3 arms · 7,190 visitors · lower is better"."""
        counts = [arm.count or 0 for arm in self.fit.arms]
        facts = {
            "arms": len(counts),
            "visitors": sum(counts) * all(counts),
            "dates": len(self.fit.dates) > 1 and f"{self.fit.dates[0]} – {self.fit.dates[-1]}",
            "within_dates": self.fit.within_dates,
            "lower": self.lower_is_better,
        }
        return " · ".join(
            self.t(f"decide.fact.{name}", value=value) for name, value in facts.items() if value
        )

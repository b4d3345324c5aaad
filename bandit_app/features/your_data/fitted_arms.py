"""A table's arms as Decide and Plan see them, and how their figures are written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.weighing import Weigh, Weighing
from bandit_app.tables import Arm, Fit, shorten
from bandit_app.tables.notices import listing
from bandit_app.text.i18n import Texts, UserError, decimals_for
from bandit_app.text.names import told_apart
from bandit_core import palette
from bandit_core.ab_test import classic
from bandit_core.ab_test.decision import Decision
from bandit_core.ab_test.lift import Lift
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


def arm_summaries(
    arms: Iterable[Arm], decision: Decision, lifts: Sequence[Lift | None]
) -> list[dict[str, Any]]:
    """The ``arms`` of Decide's JSON, for the whole test or a segment."""
    losses = decision.expected_loss
    return [
        {
            "name": arm.name,
            "n": arm.count,
            "mean": arm.mean,
            "p_best": float(decision.p_best[index]),
            "expected_loss": None if losses is None else float(losses[index]),
            "next_share": float(decision.next_share[index]),
            "lift": lift and lift.share,
            "lift_ci": list(lift.interval) if lift and lift.interval else None,
        }
        for index, (arm, lift) in enumerate(zip(arms, lifts, strict=True))
    ]


def control_of(fit: Fit, name: str | None) -> int:
    """The arm of that name, in any letter case, or else the table's own control."""
    if name is None:
        return fit.control
    for fold in (str, lambda text: text.strip().casefold()):
        for index, arm in enumerate(fit.arms):
            if fold(arm.name) == fold(name):
                return index
    raise UserError("decide.no_such_control", name=shorten(name), arms=listing(arm.name for arm in fit.arms))


@dataclass(frozen=True)
class FittedArms:
    t: Texts
    fit: Fit
    control: int
    weigh: Weigh = Weighing.compute  # the dashboard hands this to a worker
    _names: dict[int, list[str]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def lower_is_better(self) -> bool:
        return self.fit.lower_is_better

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
        """Whether a test that all arms are equal rejects, with no doubt open; ``None`` without counts."""
        if not self.samples.counts:
            return None
        return not self.fit.doubts and classic.p_all_equal(self.samples) < classic.ALPHA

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

    def name(self, arm: int, width: int = 40) -> str:
        """Short enough for a sentence, and unlike any other arm's."""
        if width not in self._names:
            self._names[width] = told_apart([each.name for each in self.fit.arms], width)
        return self._names[width][arm]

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
        texts = [self.t(f"decide.fact.{name}", value=value) for name, value in facts.items() if value]
        return " · ".join([*texts, *doubts.answer_texts(self.t, self.fit)])

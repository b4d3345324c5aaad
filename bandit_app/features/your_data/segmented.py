"""Who leads in each segment of a test, and whether the winner differs between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, StrategyStyle
from bandit_app.features.your_data.fitted_arms import FittedArms, arm_summaries, samples_of
from bandit_app.features.your_data.listing import Cell, Listing
from bandit_app.features.your_data.weighing import Weighing
from bandit_app.tables import Arm, Fit, Segment
from bandit_app.text.names import shortened
from bandit_app.text.verdict import Sentence
from bandit_core.ab_test.bound import RISK, Snapshots
from bandit_core.ab_test.decision import Decision, with_floor
from bandit_core.ab_test.lift import lifts
from bandit_core.ab_test.samples import Samples
from bandit_core.ab_test.segments import winner_differs

MOST_SHOWN = 8


@dataclass(frozen=True)
class Standing:
    """A segment in which two arms or more can be compared. ``ran`` are their places in the whole test."""

    segment: Segment
    ran: Mapping[int, Arm]
    samples: Samples
    decision: Decision
    proven: bool

    @property
    def leader(self) -> int:
        return list(self.ran)[self.decision.leader]

    @property
    def tied(self) -> bool:
        first, second = np.sort(self.decision.p_best)[:-3:-1]
        return bool(first - second < 0.001)


@dataclass(frozen=True)
class Segmented:
    arms: FittedArms
    floor: float

    @cached_property
    def standings(self) -> list[Standing]:
        """The segments share the risk of a false proof. An open doubt holds back every proof."""
        arms, fit = self.arms, self.arms.fit
        compared = [(segment, ran) for segment in fit.segments if len(ran := self._usable(segment)) > 1]
        samples = [samples_of(Fit(fit.rewards, tuple(ran.values()))) for _, ran in compared]
        decisions = arms.weigh([Weighing(each, arms.lower_is_better) for each in samples]) if samples else []
        standings = []
        for (segment, ran), seen, decision in zip(compared, samples, decisions, strict=True):
            snapshots = Snapshots.at(seen, arms.lower_is_better)
            proven, _ = snapshots.claims(np.array([decision.leader]), RISK / len(compared))
            standings.append(Standing(segment, ran, seen, decision, bool(proven[0]) and not fit.doubts))
        return standings

    def _usable(self, segment: Segment) -> dict[int, Arm]:
        bernoulli = self.arms.samples.bernoulli
        return {
            place: arm
            for place, arm in enumerate(segment.arms)
            if arm and arm.sample_size and (bernoulli or arm.sample_size >= 2)
        }

    @cached_property
    def shown(self) -> list[Standing]:
        """The largest, in the table's order."""
        sizes = [-sum(arm.count or 0 for arm in standing.ran.values()) for standing in self.standings]
        return [self.standings[place] for place in sorted(np.argsort(sizes, kind="stable")[:MOST_SHOWN])]

    @cached_property
    def differs(self) -> bool:
        segments = [(list(standing.ran), standing.samples) for standing in self.standings]
        return not self.arms.fit.doubts and winner_differs(segments, self.arms.lower_is_better)

    def summary(self) -> list[dict[str, Any]]:
        standings = {standing.segment.name: standing for standing in self.standings}
        return [self._summary(segment, standings.get(segment.name)) for segment in self.arms.fit.segments]

    def _summary(self, segment: Segment, standing: Standing | None) -> dict[str, Any]:
        """Every arm keeps its place, with null for the figures that it lacks here."""
        figures = dict.fromkeys(("p_best", "expected_loss", "next_share", "lift", "lift_ci"))
        rows = [
            {"name": whole.name, "n": arm.count if arm else 0, "mean": arm and arm.mean, **figures}
            for whole, arm in zip(self.arms.fit.arms, segment.arms, strict=True)
        ]
        if standing is None:
            return {"name": segment.name, "arms": rows, "leader": None, "proven": False}
        places, control = list(standing.ran), self.arms.control
        found = lifts(standing.samples, places.index(control)) if control in places else [None] * len(places)
        decision = replace(standing.decision, next_share=with_floor(standing.decision.p_best, self.floor))
        for place, row in zip(places, arm_summaries(standing.ran.values(), decision, found), strict=True):
            rows[place] = row
        return {"name": segment.name, "arms": rows, "leader": standing.leader, "proven": standing.proven}

    @property
    def _column(self) -> str:
        return shortened(self.arms.fit.segment_column or "", 40)

    def sentence(self) -> Sentence:
        t, case = self.arms.t, "differs" if self.differs else "same"
        return Sentence(t(f"decide.segments.{case}", column=self._column), t(f"decide.segments.{case}_why"))

    def label(self, standing: Standing) -> str:
        """A segment's name. A bare number, such as a flag's 0 or 1, says nothing without its column."""
        name = standing.segment.name
        return name if any(map(str.isalpha, name)) else f"{self._column} = {name}"

    def leader_text(self, standing: Standing) -> str:
        case = "wins" if standing.proven else "tied" if standing.tied else "leads"
        return self.arms.t(f"decide.segments.{case}", arm=self.arms.name(standing.leader, 24))

    def listing(self, listed: Sequence[int]) -> Listing:
        """A row per segment, in its leader's colour, and a column per arm."""
        arms, t, rows = self.arms, self.arms.t, []
        for standing in self.shown:
            cells = [
                Cell(
                    arms.mean_text(arm.mean),
                    t("decide.of", count=arm.count),
                    marked=standing.proven and place == standing.leader,
                )
                if (arm := standing.segment.arms[place])
                else Cell("–")
                for place in listed
            ]
            color = NEUTRAL if standing.tied else arms.styles[standing.leader].color
            rows.append((StrategyStyle(standing.segment.name, color, "solid"), cells))
        shown, count = len(self.shown), len(arms.fit.segments)
        note = t("decide.segments.shown", shown=shown, segments=count) if shown < count else ""
        return Listing([self._column, *(arms.name(place, 24) for place in listed)], rows, note)

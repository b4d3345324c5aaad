"""Decide in words and tables: which arm is best, tomorrow's split, and whether to stop."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.exports.spreadsheets import inert
from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.against_control import AgainstControl
from bandit_app.features.your_data.fitted_arms import FittedArms, arm_summaries, samples_of
from bandit_app.features.your_data.listing import Cell, Listing
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.features.your_data.weighing import Weighing
from bandit_app.text.i18n import Texts, UserError, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core.ab_test import bound, classic
from bandit_core.ab_test.decision import Decision, with_floor
from bandit_core.arrays import Floats

USUAL_FLOOR = 0.01
MOST_DATES, MOST_DATE_CELLS = 40, 400  # points on the chart by date, and points × arms


def default_floor(arms: int) -> float:
    """A smaller one where 1% each would leave nothing to divide."""
    return USUAL_FLOOR if arms * USUAL_FLOOR < 1 else USUAL_FLOOR / 100


def chance_text(t: Texts, chance: float) -> str:
    """Never rounded to certainty."""
    if not 0.001 <= chance <= 0.999:
        return f"<{t.percent(0.001, 1)}" if chance < 0.5 else f">{t.percent(0.999, 1)}"
    return t.percent(chance, 1)


@dataclass(frozen=True)
class Advice:
    arms: FittedArms
    floor: float
    decision: Decision

    @classmethod
    def of(cls, arms: FittedArms, floor: float | None = None) -> "Advice":
        """Raises ``UserError`` without counts, or for a floor that not every arm can have."""
        if arms.samples.counts is None:
            counted = all(arm.count for arm in arms.fit.arms)
            raise UserError("decide.needs_two" if counted else "decide.needs_counts")
        floor = default_floor(arms.samples.arms) if floor is None else floor
        arms.check_floor(floor)
        decision = replace(arms.decision, next_share=with_floor(arms.decision.p_best, floor))
        return cls(arms, floor, replace(decision, proven=False, stop=False) if arms.fit.doubts else decision)

    @property
    def t(self) -> Texts:
        return self.arms.t

    @cached_property
    def against_control(self) -> AgainstControl:
        return AgainstControl(self.arms)

    @cached_property
    def segmented(self) -> Segmented:
        return Segmented(self.arms, self.floor)

    @cached_property
    def _more_visitors(self) -> list[int | None]:
        """Over all arms at an even split, to two digits: until proof, and until a stop."""
        arms = self.arms
        # Dates, segments and returning customers can make a visitor worth less than one observation.
        visitors_each = sum(arm.count or 0 for arm in arms.fit.arms) / sum(arms.samples.counts or ())
        return [
            None if more is None else math.ceil(float(f"{more * arms.samples.arms * visitors_each:.2g}"))
            for more in bound.more_observations(arms.samples, self.decision.leader, arms.lower_is_better)
        ]

    def summary(self) -> dict[str, Any]:
        decision, fit = self.decision, self.arms.fit
        return {
            "arms": arm_summaries(fit.arms, decision, self.against_control.lifts),
            "leader": decision.leader,
            "value_remaining": decision.value_remaining,
            "stop": decision.stop,
            "proven": decision.proven,
            "more_visitors": None if fit.doubts or self._case == "thin" else self._more_visitors[0],
            **doubts.summary(self.t, fit),
            "segments": self.segmented.summary(),
            "winner_differs": self.segmented.differs,
        }

    @property
    def _thin(self) -> bool:
        """Whether the leader's chance may owe more to the prior, or to assumed normality, than to data."""
        samples = self.arms.samples
        counts, means, _ = samples.arrays()
        if not samples.bernoulli:
            return bool(
                counts.min() < bound.MIN_OBSERVATIONS or any(arm.sd == 0 for arm in self.arms.fit.arms)
            )
        pooled, count = np.average(means, weights=counts), counts[self.decision.leader]
        return bool(count < bound.MIN_OBSERVATIONS or count * min(pooled, 1 - pooled) < classic.MIN_EXPECTED)

    @property
    def _case(self) -> str:
        decision = self.decision
        if decision.stop:
            return "proven" if decision.proven else "negligible"
        first, second = np.sort(decision.p_best)[:-3:-1]
        return "tied" if first - second < 0.001 else "thin" if self._thin else "open"

    def sentence(self) -> Sentence:
        if self.arms.fit.doubts:
            return doubts.sentence(self.t, self.arms.fit)
        t, leader, case = self.t, self.decision.leader, self._case
        facts = {"leader": self.arms.name(leader), "chance": chance_text(t, self.decision.p_best[leader])}
        evidence = [
            t(f"decide.evidence.{case}", **facts),
            self.against_control.lift_text(leader) if case in ("proven", "negligible", "open") else "",
        ]
        headline = t(f"decide.headline.{case}", **facts)
        if self.segmented.differs:
            evidence.insert(0, t("decide.segments.overall", overall=headline))
            headline = self.segmented.sentence().headline
        return Sentence(headline, " ".join(filter(None, evidence)))

    def _loss_text(self, loss: float) -> str:
        decimals = self.arms.decimals + 1
        if (shown := self.arms.scale * loss) < 10.0**-decimals:
            return f"<{self.t.number(10.0**-decimals, decimals)}"
        return self.t.number(shown, min(decimals_for(shown, 2), decimals))

    @cached_property
    def share_texts(self) -> list[str]:
        """Tomorrow's shares, rounded so that they add up to 100% and keep the floor."""
        floor, fewest = round(100 * self.floor, 9), 1 if self.arms.samples.arms <= 20 else 2
        decimals = next((digits for digits in range(fewest, 4) if round(floor, digits) == floor), 4)
        exact = (self.decision.next_share * 100 * 10**decimals).round(6)
        units = np.floor(exact)
        units[np.argsort(units - exact, kind="stable")[: round(100 * 10**decimals - units.sum())]] += 1
        return [self.t.number(unit / 10**decimals, decimals) + "%" for unit in units]

    def split_text(self) -> str:
        """Two columns, as a spreadsheet pastes them."""
        pairs = zip(self.arms.fit.arms, self.share_texts, strict=True)
        return "\n".join(f"{inert(arm.name)}\t{share}" for arm, share in pairs)

    def listed_arms(self) -> list[int]:
        """In the table's order, unless they are too many to take in: then the most promising first."""
        arms, p_best = self.arms, self.decision.p_best
        return arms.shown if len(arms.shown) == len(p_best) else np.argsort(-p_best, kind="stable").tolist()

    def chances(self, listed: Sequence[int]) -> Listing:
        """While a doubt is open, it has only what was seen."""
        t, arms, decision = self.t, self.arms, self.decision
        rows = []
        for index in listed:
            arm, losses = arms.fit.arms[index], decision.expected_loss
            cells = [
                Cell(arms.mean_text(arm.mean), t("decide.of", count=arm.count)),
                Cell(
                    chance_text(t, decision.p_best[index]),
                    marked=index == decision.leader and decision.proven,
                ),
                Cell("–" if losses is None else self._loss_text(losses[index])),
                Cell(self.share_texts[index]),
            ]
            rows.append((arms.styles[index], cells))
        columns = "arm", f"mean.{arms.fit.rewards}", "p_best", "loss", "share"
        headings = [t(f"decide.column.{column}") for column in columns]
        if arms.fit.doubts:
            return Listing(
                headings[:2], [(style, cells[:1]) for style, cells in rows], t("doubts.figures_note")
            )
        return Listing(headings, rows, t(f"decide.chances_note.{arms.fit.rewards}", floor=100 * self.floor))

    def stopping(self) -> Sentence:
        t, decision = self.t, self.decision
        evidence = [t("decide.stop.rule")]
        if not decision.stop and self._case != "thin":  # thin data says too little about the differences
            to_proof, to_stop = self._more_visitors
            if to_proof:
                evidence.append(t("decide.stop.to_proof", count=to_proof))
            if to_stop and (not to_proof or 2 * to_stop < to_proof):
                evidence.append(t("decide.stop.to_stop", count=to_stop))
            evidence.append(t("decide.stop.slower"))
        return Sentence(t("decide.stop.yes" if decision.stop else "decide.stop.no"), " ".join(evidence))

    @cached_property
    def chances_by_date(self) -> dict[str, Floats]:
        """``p_best`` as it stood at the end of each date, or of evenly spaced ones where they are many."""
        fit, dated = self.arms.fit, {}
        points = min(len(fit.dates), MOST_DATES, max(MOST_DATE_CELLS // len(fit.arms), 3))
        for date in np.linspace(0, len(fit.dates) - 1, points).round().astype(int).tolist():
            if (earlier := fit.until(date)) and (samples := samples_of(earlier)).counts:
                dated[fit.dates[date]] = Weighing(samples, self.arms.lower_is_better)
        decisions = self.arms.weigh(list(dated.values()))
        return {date: decision.p_best for date, decision in zip(dated, decisions, strict=True)}

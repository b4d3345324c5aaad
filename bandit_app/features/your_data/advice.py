"""Decide in words and tables: which arm is best, tomorrow's split, and whether to stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.exports.spreadsheets import inert
from bandit_app.features.your_data.fitted_arms import FittedArms, samples_of
from bandit_app.features.your_data.listing import Cell, Listing
from bandit_app.features.your_data.weighing import Weighing
from bandit_app.text.i18n import Texts, UserError, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core.ab_test import classic
from bandit_core.ab_test.decision import CONFIDENCE, Decision, with_floor
from bandit_core.arrays import Floats

USUAL_FLOOR = 0.01
MIN_OBSERVATIONS = 30
MOST_DATES, MOST_DATE_CELLS = 40, 400  # points on the chart by date, and points × arms


def default_floor(arms: int) -> float:
    """A smaller one where 1% each would leave nothing to divide."""
    return USUAL_FLOOR if arms * USUAL_FLOOR < 1 else USUAL_FLOOR / 100


def chance_text(t: Texts, chance: float) -> str:
    """Never rounded up to certainty, or to the stopping rule's threshold."""
    if not 0.001 <= chance <= 0.999:
        return f"<{t.percent(0.001, 1)}" if chance < 0.5 else f">{t.percent(0.999, 1)}"
    return t.percent(chance if chance >= CONFIDENCE else min(chance, CONFIDENCE - 0.001), 1)


def _p_text(t: Texts, p: float) -> str:
    if p < 0.001:
        return f"<{t.number(0.001, 3)}"
    return t.number(p if p >= classic.ALPHA else min(p, classic.ALPHA - 0.001), 3)


@dataclass(frozen=True)
class Advice:
    arms: FittedArms
    floor: float
    decision: Decision

    @classmethod
    def of(cls, arms: FittedArms, floor: float) -> "Advice":
        """Raises ``UserError`` without counts, or for a floor that not every arm can have."""
        if arms.samples.counts is None:
            counted = all(arm.count for arm in arms.fit.arms)
            raise UserError("decide.needs_two" if counted else "decide.needs_counts")
        arms.check_floor(floor)
        return cls(arms, floor, replace(arms.decision, next_share=with_floor(arms.decision.p_best, floor)))

    @property
    def t(self) -> Texts:
        return self.arms.t

    def summary(self) -> dict[str, Any]:
        decision = self.decision
        arms = [
            {
                "name": arm.name,
                "n": arm.count,
                "mean": arm.mean,
                "p_best": float(decision.p_best[index]),
                "expected_loss": None
                if decision.expected_loss is None
                else float(decision.expected_loss[index]),
                "next_share": float(decision.next_share[index]),
            }
            for index, arm in enumerate(self.arms.fit.arms)
        ]
        return {
            "arms": arms,
            "leader": decision.leader,
            "value_remaining": decision.value_remaining,
            "stop": decision.stop,
        }

    @property
    def thin(self) -> bool:
        """Whether the leader's chance may owe more to the prior, or to assumed normality, than to data."""
        samples = self.arms.samples
        counts, means, _ = samples.arrays()
        if not samples.bernoulli:
            return bool(counts.min() < MIN_OBSERVATIONS)
        pooled, count = np.average(means, weights=counts), counts[self.decision.leader]
        return bool(count < MIN_OBSERVATIONS or count * min(pooled, 1 - pooled) < classic.MIN_EXPECTED)

    def sentence(self) -> Sentence:
        t, decision = self.t, self.decision
        first, second = np.sort(decision.p_best)[:-3:-1]
        if decision.stop:
            case = "thin" if self.thin else "clear" if decision.confident else "negligible"
        else:
            case = "tied" if first - second < 0.001 else "open"
        facts = {"leader": self.arms.name(decision.leader), "chance": chance_text(t, first)}
        evidence = [t(f"decide.evidence.{case}", **facts)]
        if case != "thin" and decision.expected_loss is not None:
            loss = self._loss_text(decision.expected_loss[decision.leader])
            evidence.append(t(f"decide.cost.{self.arms.fit.rewards}", **facts, loss=loss))
        if not self.arms.separated:
            evidence.append(t("decide.not_separated" if decision.stop else "decide.may_be_equal"))
        return Sentence(t(f"decide.headline.{case}", **facts), " ".join(evidence))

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
        t, arms, decision = self.t, self.arms, self.decision
        rows = []
        for index in listed:
            arm, losses = arms.fit.arms[index], decision.expected_loss
            cells = [
                Cell(arms.mean_text(arm.mean), t("decide.of", count=arm.count)),
                Cell(
                    chance_text(t, decision.p_best[index]), marked=index == decision.leader and decision.stop
                ),
                Cell("–" if losses is None else self._loss_text(losses[index])),
                Cell(self.share_texts[index]),
            ]
            rows.append((arms.styles[index], cells))
        columns = "arm", f"mean.{arms.fit.rewards}", "p_best", "loss", "share"
        note = t(f"decide.chances_note.{arms.fit.rewards}", floor=100 * self.floor)
        return Listing([t(f"decide.column.{column}") for column in columns], rows, note)

    def stopping(self) -> Sentence:
        t, decision, remaining = self.t, self.decision, self.decision.value_remaining
        evidence = t(
            "decide.stop.no_value" if remaining is None else "decide.stop.rule",
            chance=chance_text(t, decision.p_best[decision.leader]),
            remaining=t.percent(remaining or 0, min(decimals_for(100 * (remaining or 0), 2), 3)),
        )
        case = "no" if not decision.stop else "thin" if self.thin else "yes"
        return Sentence(t(f"decide.stop.{case}"), f"{evidence} {t('decide.stop.no_proof')}")

    @cached_property
    def p_values(self) -> list[float | None]:
        return classic.p_against(self.arms.samples, self.arms.control)

    def classic_sentence(self) -> Sentence:
        t, arms = self.t, self.arms
        p, better = (
            self.p_values[arms.challenger],
            arms.merits.means[arms.challenger] > arms.merits.means[arms.control],
        )
        case = (
            "too_few" if p is None else "unclear" if p >= classic.ALPHA else "better" if better else "worse"
        )
        names = {"arm": arms.name(arms.challenger), "control": arms.name(arms.control)}
        size = arms.classic_size
        needs = t("decide.classic.needs", per_arm=size, total=size * arms.samples.arms) if size else ""
        return Sentence(t(f"decide.classic.{case}", **names), needs)

    def classic_tests(self, listed: Sequence[int]) -> Listing:
        t, arms = self.t, self.arms
        means, rows = arms.samples.means, []
        for index in (index for index in listed if index != arms.control):
            p, size = self.p_values[index], classic.visitors_per_arm(arms.samples, arms.control, index)
            cells = [
                Cell(t.number(arms.scale * (means[index] - means[arms.control]), arms.decimals, signed=True)),
                Cell("–") if p is None else Cell(_p_text(t, p), marked=p < classic.ALPHA),
                Cell(t.number(size) if size else "–"),
            ]
            rows.append((arms.styles[index], cells))
        columns = "arm", f"difference.{arms.fit.rewards}", "p", "needed"
        note = t(f"decide.classic.note.{arms.fit.rewards}", control=arms.name(arms.control))
        return Listing([t(f"decide.column.{column}") for column in columns], rows, note)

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

"""Each arm against the control: its lift, and what a classic test would say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.listing import Cell, Listing
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core.ab_test import classic
from bandit_core.ab_test.lift import Lift, lifts


def _p_text(t: Texts, p: float) -> str:
    if p < 0.001:
        return f"<{t.number(0.001, 3)}"
    return t.number(p if p >= classic.ALPHA else min(p, classic.ALPHA - 0.001), 3)


@dataclass(frozen=True)
class AgainstControl:
    """Needs counts."""

    arms: FittedArms

    @cached_property
    def lifts(self) -> list[Lift | None]:
        return lifts(self.arms.samples, self.arms.control)

    @cached_property
    def p_values(self) -> list[float | None]:
        return classic.p_against(self.arms.samples, self.arms.control)

    @cached_property
    def _decimals(self) -> int:
        """Of a percentage: enough to show the narrowest interval."""
        intervals = [lift.interval for lift in self.lifts if lift and lift.interval]
        return min(max((decimals_for(100 * (high - low), 2) for low, high in intervals), default=0), 4)

    def _lift_cell(self, lift: Lift) -> Cell:
        t, shares = self.arms.t, (lift.share, *(lift.interval or ()))
        share, *ends = (t.number(100 * each, self._decimals, signed=True) + "%" for each in shares)
        return Cell(share, t("verdict.interval", low=ends[0], high=ends[1]) if ends else "")

    def lift_text(self, arm: int) -> str:
        """A sentence about the leader. It is empty for the control, and where there is no interval."""
        t, control, lift = self.arms.t, self.arms.control, self.lifts[arm]
        if arm == control or lift is None or lift.interval is None:
            return ""
        share, interval, _ = self._lift_cell(lift)
        return t("decide.lift", control=self.arms.name(control), lift=share, interval=interval)

    def sentence(self) -> Sentence:
        arms, t = self.arms, self.arms.t
        p, merits = self.p_values[arms.challenger], arms.merits.means
        if p is None or p >= classic.ALPHA:
            case = "too_few" if p is None else "unclear"
        else:
            case = "better" if merits[arms.challenger] > merits[arms.control] else "worse"
        names = {"arm": arms.name(arms.challenger), "control": arms.name(arms.control)}
        size = arms.classic_size
        needs = t("decide.classic.needs", per_arm=size, total=size * arms.samples.arms) if size else ""
        return Sentence(t(f"decide.classic.{case}", **names), needs)

    def listing(self, listed: Sequence[int]) -> Listing:
        """It has no lifts where the control's mean is no base for a percentage."""
        arms, t = self.arms, self.arms.t
        means, rows = arms.samples.means, []
        for index in (index for index in listed if index != arms.control):
            p, lift = self.p_values[index], self.lifts[index]
            difference = arms.scale * (means[index] - means[arms.control])
            cells = [
                Cell(t.number(difference, arms.decimals, signed=True)),
                *([self._lift_cell(lift)] if lift else []),
                Cell("–" if p is None else _p_text(t, p)),
            ]
            rows.append((arms.styles[index], cells))
        columns = "arm", f"difference.{arms.fit.rewards}", *["lift"] * bool(self.lifts[0]), "p"
        note = t(f"decide.classic.note.{arms.fit.rewards}", control=arms.name(arms.control))
        return Listing([t(f"decide.column.{column}") for column in columns], rows, note)

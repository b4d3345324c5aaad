"""Whether an entry behaves as a baseline does: how much it explores, when, and with how much regret."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bandit_app.text.i18n import Texts
from bandit_core.arrays import Floats
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import Recorder
from bandit_core.stats.intervals import critical_value
from bandit_core.strategy import Pull

STAGE_ENDS = (0.1, 0.4, 1.0)  # as shares of a run
FIGURES = len(STAGE_ENDS) + 2  # each stage's exploring, their total, and regret
FALSE_ALARMS = 0.005  # the chance that any figure of a correct solution seems to differ
# Correct solutions vary a little, such as by ln t or ln(t + 1). A difference must exceed both of these.
TOLERATED_SHARE = 0.05
TOLERATED_PULLS = 1.0
FAR = 2  # times as much


@dataclass(frozen=True)
class Exploring:
    """Pulls of an arm that was untried, or whose average reward was not the best. Shaped (stages, runs)."""

    pulls: Floats
    steps: int

    def merged(self, other: Self) -> "Exploring":
        return Exploring(np.hstack([self.pulls, other.pulls]), self.steps)


class ExploringRecorder(Recorder):
    """It keeps averages of its own, so that every strategy is measured alike."""

    def start(self) -> None:
        shape = self.world.means.shape
        self._counts, self._sums = np.zeros((2, self.world.means.size))
        self._averages = np.full(shape, -np.inf)
        self._ends = np.array(STAGE_ENDS) * self.experiment.steps
        self._pulls = np.zeros((len(STAGE_ENDS), shape[1]))

    def record(self, t: int, pull: Pull) -> None:
        counts, cells = self._counts[pull.cells], pull.cells
        explores = (counts == 0) | (self._averages.take(cells) < self._averages.max(0))
        self._pulls[self._ends.searchsorted(t, "right")] += explores
        self._counts[cells] = counts + 1
        self._sums[cells] += pull.rewards
        self._averages.put(cells, self._sums[cells] / (counts + 1))

    def finish(self) -> Exploring:
        return Exploring(self._pulls, self.experiment.steps)


@dataclass(frozen=True)
class Likeness:
    """``case`` names a message under ``marking.like``. The shares are of all pulls that explore."""

    case: str
    share: float
    models_share: float

    @classmethod
    def of(cls, entry: Outcome, model: Outcome, experiments: int = 1) -> Self:
        """Both played the same runs. The chance of a false alarm is divided among the ``experiments``."""
        own, models = entry.record(Exploring), model.record(Exploring)
        assert own and models
        critical = critical_value(len(entry.regret), round(0.05 / FALSE_ALARMS * FIGURES * experiments))

        def direction(values: Floats, wanted: Floats, tolerated: float = 0) -> int:
            """1 if the values are clearly higher than wanted, -1 if clearly lower, and otherwise 0."""
            gaps = values - wanted
            luck = critical * gaps.std(ddof=1) / np.sqrt(len(gaps))
            allowed = luck + max(TOLERATED_SHARE * wanted.mean(), tolerated)
            return int(np.sign(gaps.mean())) if abs(gaps.mean()) > allowed else 0

        totals = own.pulls.sum(0), models.pulls.sum(0)
        share, models_share = (float(total.mean()) / own.steps for total in totals)
        stages = [direction(*pair, TOLERATED_PULLS) for pair in zip(own.pulls, models.pulls, strict=True)]
        regret_per_pull = model.regret.mean() / max(own.steps - model.optimal_pulls.mean(), 1)
        if total := direction(*totals, TOLERATED_PULLS):
            far = max(share, models_share) > FAR * min(share, models_share)
            case = ("far_" if far else "") + ("more" if total > 0 else "less")
        elif any(stages):
            stage = next(index for index, differs in enumerate(stages) if differs)
            case = f"{'more' if stages[stage] > 0 else 'less'}_{('early', 'midway', 'late')[stage]}"
        else:
            regret = direction(entry.regret, model.regret, TOLERATED_PULLS * regret_per_pull)
            case = {0: "same", 1: "more_regret", -1: "less_regret"}[regret]
        return cls(case, share, models_share)

    @property
    def same(self) -> bool:
        return self.case == "same"

    def difference(self, t: Texts) -> str:
        """Such as "explores far less (4% of pulls, against 57%)", or nothing if there is none."""
        shares = {"share": t.percent(self.share, 1), "wanted": t.percent(self.models_share, 1)}
        return "" if self.same else t(f"marking.like.{self.case}", **shares)

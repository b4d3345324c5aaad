"""Places for any number of entries that played the same runs, and which of them cannot be told apart."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Bools, Floats, Ints
from bandit_core.document.experiment import Experiment
from bandit_core.stats.intervals import MIN_RUNS, Estimate, guarded_margin, rounding
from bandit_core.stats.lock_in import Guard, regret_estimate
from bandit_core.stats.typical import Median, Spread
from bandit_core.stats.verdict import paired_difference


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Everything is indexed by entry, in the order given. Places count from 1.

    ``beats[a, b]`` says that a has clearly less regret than b, by the rule of a verdict: the claims of all
    pairs hold together 95% of the time. Under ``MIN_RUNS`` runs no entry beats another.
    """

    regrets: tuple[Estimate, ...]
    places: Ints  # by mean regret; equal means share the better place
    beats: Bools
    spreads: tuple[Spread, ...]
    typical_winner: int | None  # as in a verdict

    @classmethod
    def of(cls, regrets: ArrayLike, experiment: Experiment, risks: ArrayLike = np.inf) -> "Ranking":
        """``regrets`` is shaped (entries, runs). ``experiment`` gives the bandit and steps they played.

        ``risks`` holds each entry's mean ``Outcome.lock_in_risk``. Without it, all get the full guard.
        """
        table = np.asarray(regrets, np.float64)
        if table.ndim != 2 or not table.size or not np.isfinite(table).all():
            raise ValueError(
                "regrets must be finite numbers, shaped (entries, runs), with at least one of each"
            )
        entries, runs = table.shape
        means, risks = table.mean(1), np.broadcast_to(np.asarray(risks, np.float64), entries)
        pairs = entries * (entries - 1) // 2
        leads = means - means[:, None]  # of the row over the column
        ahead = leads > rounding(np.maximum.outer(means, means), experiment.steps)
        beats = np.zeros_like(ahead)
        if runs >= MIN_RUNS and entries > 1:
            covariances = np.cov(table)
            own = covariances.diagonal()
            variances = np.maximum(own + own[:, None] - 2 * covariances, 0)
            guards = [Guard.of(experiment, row, risk) for row, risk in zip(table, risks, strict=True)]
            costs = np.array([guard.lock_in for guard in guards])
            columns = Guard(np.maximum.outer(costs, costs), guards[0].slip, risks, means)
            rows = replace(columns, risk=risks[:, None], regret=means[:, None])
            beats = ahead & (leads > guarded_margin(runs, variances, rows.against(columns, runs), pairs))
        return cls(
            tuple(regret_estimate(experiment, row, risk) for row, risk in zip(table, risks, strict=True)),
            1 + ahead.sum(0),
            beats,
            tuple(map(Spread.of, table)),
            _typical_winner(table, experiment.steps, pairs) if pairs else None,
        )

    @property
    def order(self) -> list[int]:
        """The entries, best first."""
        order: list[int] = self.places.argsort(kind="stable").tolist()
        return order

    @property
    def best_places(self) -> Ints:
        """With ``worst_places``, the places that each entry may truly deserve."""
        places: Ints = 1 + self.beats.sum(0)
        return places

    @property
    def worst_places(self) -> Ints:
        places: Ints = len(self.places) - self.beats.sum(1)
        return places

    @property
    def winner(self) -> int | None:
        """The entry that beats every other, if there is one."""
        leader = self.order[0]
        return leader if len(self.places) > 1 and self.worst_places[leader] == 1 else None

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.places)} entries, winner {self.winner}>"


def _typical_winner(table: Floats, steps: int, pairs: int) -> int | None:
    """Only the last survivor of a series of duels can beat all others, so only it meets them all."""

    def beats(a: int, b: int) -> bool:
        return Median.of(paired_difference(table[a], table[b], steps), pairs).below_zero

    entries = range(len(table))
    survivor = reduce(lambda holder, challenger: holder if beats(holder, challenger) else challenger, entries)
    return survivor if all(beats(survivor, other) for other in entries if other != survivor) else None

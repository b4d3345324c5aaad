"""Places for any number of entries that played the same runs, and which of them cannot be told apart."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Bools, Ints
from bandit_core.document.experiment import Experiment
from bandit_core.stats.intervals import MIN_RUNS, Estimate, guarded_margin, rounding
from bandit_core.stats.lock_in import lock_in_cost, regret_estimate


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Everything is indexed by entry, in the order given. Places count from 1.

    ``beats[a, b]`` says that a has clearly less regret than b, by the rule of a verdict: the claims of all
    pairs hold together 95% of the time. Under ``MIN_RUNS`` runs no entry beats another.
    """

    regrets: tuple[Estimate, ...]
    places: Ints  # by mean regret; equal means share the better place
    beats: Bools

    @classmethod
    def of(cls, regrets: ArrayLike, experiment: Experiment) -> "Ranking":
        """``regrets`` is shaped (entries, runs). ``experiment`` gives the bandit and steps they played."""
        table = np.asarray(regrets, np.float64)
        if table.ndim != 2 or not table.size or not np.isfinite(table).all():
            raise ValueError(
                "regrets must be finite numbers, shaped (entries, runs), with at least one of each"
            )
        entries, runs = table.shape
        means = table.mean(1)
        leads = means - means[:, None]  # of the row over the column
        ahead = leads > rounding(np.maximum.outer(means, means), experiment.steps)
        beats = np.zeros_like(ahead)
        if runs >= MIN_RUNS and entries > 1:
            covariances = np.cov(table)
            own = covariances.diagonal()
            variances = np.maximum(own + own[:, None] - 2 * covariances, 0)
            costs = np.array([lock_in_cost(experiment, row) for row in table])
            pairs = entries * (entries - 1) // 2
            beats = ahead & (leads > guarded_margin(runs, variances, np.maximum.outer(costs, costs), pairs))
        return cls(tuple(regret_estimate(experiment, row) for row in table), 1 + ahead.sum(0), beats)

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

    def too_close_to(self, entry: int) -> list[int]:
        """The others that cannot be told apart from ``entry``, best first."""
        apart = self.beats[entry] | self.beats[:, entry]
        return [other for other in self.order if other != entry and not apart[other]]

    @property
    def winner(self) -> int | None:
        """The entry that beats every other, if there is one."""
        leader = self.order[0]
        return leader if len(self.places) > 1 and self.worst_places[leader] == 1 else None

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.places)} entries, winner {self.winner}>"

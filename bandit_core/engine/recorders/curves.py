import numpy as np

from bandit_core.arrays import Ints
from bandit_core.engine import tally
from bandit_core.engine.outcome import Curves
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.stats.intervals import Moments
from bandit_core.strategy import Pull

EVEN_POINTS = 200


def plotted_steps(steps: int) -> Ints:
    """The pull counts at which curves have a point: each of the first 50, then ever wider up to even gaps."""
    widest, points = -(-steps // EVEN_POINTS), [1]
    while (last := points[-1]) < steps:
        stride = min(max(last // 25, 1), widest)
        points.append(min(last + stride - (last % stride if stride == widest else 0), steps))
    return np.array(points)


class CurveRecorder(Recorder):
    """Reward, regret and exploration over time."""

    def start(self) -> None:
        self._score_from = self.experiment.score_from
        points = sorted({*plotted_steps(self.experiment.steps).tolist(), self._score_from} - {0})
        self._points, self._upcoming = np.array(points), (point - 1 for point in points[1:])
        self._totals = np.zeros((3, tally.ROWS + 1, len(self.world.runs)))  # row 0 is the point before these
        self._non_greedy: list[int] = []
        self._rows = 0
        self._stretches: list[list[Moments]] = []

    def record(self, t: int, pull: Pull) -> None:
        estimates = self.strategy.estimates
        non_greedy = estimates.take(pull.cells) < np.maximum.reduce(estimates, 0)
        self._non_greedy.append(int(np.count_nonzero(non_greedy)))
        self._rows += 1
        self._totals[:, self._rows] = self.tally.totals
        self.next_step = next(self._upcoming, 0)
        if self._rows == tally.ROWS or not self.next_step or t + 1 == self._score_from:
            self._reduce(t + 1)

    def _reduce(self, steps: int) -> None:
        reward, regret, optimal = self._totals[:, : self._rows + 1]
        totals = [total[1:] if steps > self._score_from else 0 * total[1:] for total in (reward, regret)]
        series = *totals, reward[1:] - reward[:-1], optimal[1:] - optimal[:-1]
        self._stretches.append([Moments.of(values) for values in series])
        self._totals[:, 0] = 0 if steps == self._score_from else self._totals[:, self._rows]
        self._rows = 0

    def finish(self) -> Curves:
        reward, regret, *gains = (Moments.joined(list(parts)) for parts in zip(*self._stretches, strict=True))
        widths = np.diff(self._points, prepend=0)
        rates = (Moments(gain.count, gain.mean / widths, gain.squares / widths**2) for gain in gains)
        shares = np.array(self._non_greedy) / reward.count
        non_greedy = Moments(reward.count, shares, reward.count * shares * (1 - shares))
        return Curves(self._points, reward, regret, next(rates), next(rates), non_greedy)

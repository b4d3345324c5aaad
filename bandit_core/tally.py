"""Reducing pulls as they happen, so that memory stays flat in steps."""

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Bools, Floats, Ints
from bandit_core.intervals import Moments
from bandit_core.outcome import Curves, Decision, Detail, Outcome
from bandit_core.strategy import Pull
from bandit_core.world import World

ROWS = 32  # steps or points gathered before they are reduced together
EVEN_POINTS = 200


def plotted_steps(steps: int) -> Ints:
    """The pull counts at which curves have a point: each of the first 50, then ever wider up to even gaps."""
    widest, points = -(-steps // EVEN_POINTS), [1]
    while (last := points[-1]) < steps:
        stride = min(max(last // 25, 1), widest)
        points.append(min(last + stride - (last % stride if stride == widest else 0), steps))
    return np.array(points)


def _histogram(places: NDArray[np.unsignedinteger], arms: int) -> Ints:
    """``bincount`` stalls when most pulls hit one bin, so a few arms are counted one by one."""
    if arms > 12:
        return np.bincount(places.ravel(), minlength=arms)
    return np.array([np.count_nonzero(places == arm) for arm in range(arms)])


class Tally:
    """One strategy's running figures. Totals grow one step at a time, so no grouping changes their bits."""

    def __init__(self, world: World, steps: int, detail: Detail) -> None:
        runs = len(world.runs)
        self._world = world
        self._totals = np.zeros((3, runs))
        self._reward, self._regret, self._optimal = self._totals
        self._places = np.empty((ROWS, runs), np.min_scalar_type(world.bandit.arms))
        self._pull_totals = np.zeros(world.bandit.arms, np.intp)
        self._steps = steps
        self._curves = CurveRecorder(steps, runs) if detail >= Detail.CURVES else None
        self._samples = SampleMeans(world) if detail >= Detail.DECISION else None

    def record(self, t: int, pull: Pull, means: Floats, estimates: Floats) -> None:
        """Count step ``t``. ``estimates`` are the strategy's, before it learns from this pull."""
        gaps = self._world.best - means
        self._reward += pull.rewards
        self._regret += gaps
        self._optimal += (gaps == 0.0).astype(np.float64)
        row = t % ROWS
        self._places[row] = self._world.places(pull, means)
        if row == ROWS - 1 or t == self._steps - 1:
            self._pull_totals += _histogram(self._places[: row + 1], len(self._pull_totals))
        if self._curves and t + 1 == self._curves.next_point:
            self._curves.record(self._totals, estimates.take(pull.cells) < np.maximum.reduce(estimates, 0))
        if self._samples:
            self._samples.record(pull)

    def outcome(self) -> Outcome:
        final_means = Moments.of(np.take_along_axis(self._world.means, self._world.order(), 0))
        curves = self._curves.curves() if self._curves else None
        decision = self._samples.decision() if self._samples else None
        return Outcome(
            self._reward, self._regret, self._optimal, self._pull_totals, final_means, curves, decision
        )


class CurveRecorder:
    def __init__(self, steps: int, runs: int) -> None:
        self._points = plotted_steps(steps)
        self._upcoming = iter(self._points.tolist())
        self.next_point = next(self._upcoming)
        self._totals = np.zeros((3, ROWS + 1, runs))  # row 0 holds the point before these
        self._non_greedy: list[int] = []
        self._rows = 0
        self._stretches: list[list[Moments]] = []

    def record(self, totals: Floats, non_greedy: Bools) -> None:
        self._non_greedy.append(int(np.count_nonzero(non_greedy)))
        self._rows += 1
        self._totals[:, self._rows] = totals
        self.next_point = next(self._upcoming, 0)
        if self._rows == ROWS or not self.next_point:
            self._reduce()

    def _reduce(self) -> None:
        reward, regret, optimal = self._totals[:, : self._rows + 1]
        series = reward[1:], regret[1:], reward[1:] - reward[:-1], optimal[1:] - optimal[:-1]
        self._stretches.append([Moments.of(values) for values in series])
        self._totals[:, 0] = self._totals[:, self._rows]
        self._rows = 0

    def curves(self) -> Curves:
        reward, regret, *gains = (Moments.joined(list(parts)) for parts in zip(*self._stretches, strict=True))
        widths = np.diff(self._points, prepend=0)
        rates = (Moments(gain.count, gain.mean / widths, gain.squares / widths**2) for gain in gains)
        shares = np.array(self._non_greedy) / reward.count
        non_greedy = Moments(reward.count, shares, reward.count * shares * (1 - shares))
        return Curves(self._points, reward, regret, next(rates), next(rates), non_greedy)


class SampleMeans:
    """Every arm's plain sample mean, whatever the strategy itself believes or has been told."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._counts, self._sums = np.zeros((2, world.means.size))

    def record(self, pull: Pull) -> None:
        self._counts[pull.cells] += 1.0
        self._sums[pull.cells] += pull.rewards

    def decision(self) -> Decision:
        world = self._world
        pulled = (self._counts > 0).reshape(world.means.shape)
        seen = (self._sums / np.maximum(self._counts, 1)).reshape(pulled.shape)
        looks_best = pulled & (seen == np.where(pulled, seen, -np.inf).max(0))
        share, error = looks_best / looks_best.sum(0), seen - world.means
        order = world.order()
        return Decision(
            wrong_pick=Moments.of((share * (world.means < world.best)).sum(0)),
            pick_bias=Moments.of((share * error).sum(0)),
            bias=Moments.of(np.take_along_axis(error, order, 0), np.take_along_axis(pulled, order, 0)),
        )

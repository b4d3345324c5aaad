"""The guard on every interval of regret: what a run that the sample missed might cost.

A *lock-in* is a run that settles on a wrong arm for good. It can be too rare to show in a sample, so its
cost is taken from the bandit, and then lowered for a strategy whose own pulls rule it out.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import Experiment
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.engine.randomness import Randomness
from bandit_core.engine.running_world import RunningWorld
from bandit_core.stats.intervals import Estimate, rounding
from bandit_core.worlds.segments import segment_table

SAMPLED_WORLDS = range(100)  # stand for means that are drawn or drift
SAMPLED_STEPS = 100  # stand for all steps of a world of one's own
WITHIN_NOISE = 0.7  # standard deviations; set by ``benchmarks/calibration.py``
BERNOULLI_NOISE = 0.5  # the most that a reward of 0 or 1 can have


@dataclass(frozen=True)
class Guard:
    """One strategy's. The fields can also be arrays that hold many strategies' guards."""

    lock_in: Any  # the extra regret of a lock-in
    slip: Any  # that of one more pull, or batch, of the worst arm, which no sample rules out
    risk: Any  # the mean of ``Outcome.lock_in_risk``
    regret: Any  # the mean

    @classmethod
    def of(cls, experiment: Experiment, regret: Floats, risk: ArrayLike, *rivals: Floats) -> "Guard":
        """``rivals`` are the regrets of any strategies that share the interval."""
        bandit = experiment.bandit
        slip = (bandit.batch + bandit.delay) * float(np.ptp(bandit.means or [0]))
        lock_in = lock_in_cost(experiment, regret, *rivals)
        return cls(lock_in, slip, float(np.mean(np.asarray(risk))), float(regret.mean()))

    def bad_run(self, runs: Any) -> Any:
        """How far above the mean a missed run may lie: at most what lock-ins would cost in all ``runs``."""
        return np.minimum(self.lock_in, self.slip + runs * self.risk)

    def good_run(self, runs: Any) -> Any:
        """How far below it. A strategy that usually locks in may now and then escape."""
        return np.minimum(self.bad_run(runs), self.regret)

    def against(self, other: "Guard", runs: Any) -> Any:
        """How far a missed run may raise this strategy's regret minus ``other``'s."""
        return np.maximum(self.bad_run(runs), other.good_run(runs))


NO_GUARD = Guard(0.0, 0.0, 0.0, 0.0)


def lock_in_cost(experiment: Experiment, *regrets: Floats) -> float:
    """The extra regret of a lock-in, for an interval made from ``regrets``.

    It is zero where the bandit leaves nothing to chance and the strategies' runs show none either.
    """
    steps = experiment.steps
    if _all_chance_shows(experiment) and all(np.ptp(runs) <= rounding(runs.max(), steps) for runs in regrets):
        return 0.0
    bandit = experiment.bandit
    if isinstance(bandit, OwnBandit):
        return _own_cost(bandit, id(bandit.world), experiment.score_from, steps)
    return _cost(bandit, experiment.score_from, steps)


def regret_estimate(experiment: Experiment, regret: Floats, risk: ArrayLike) -> Estimate:
    """One strategy's mean regret, with its guarded interval."""
    guard, runs = Guard.of(experiment, regret, risk), len(regret)
    return Estimate.of(regret, missed=(guard.good_run(runs), guard.bad_run(runs)), lowest=0.0)


def _all_chance_shows(experiment: Experiment) -> bool:
    """Whether the bandit has no randomness and all steps are scored, so any luck shows in the regrets."""
    bandit = experiment.bandit
    if not bandit.same_in_every_run or experiment.score_from:
        return False
    means = set(bandit.means or ()).union(*(change.means for change in bandit.changes or ()))
    return means <= {0, 1} if bandit.bernoulli else not np.any(bandit.noise)


@lru_cache(maxsize=128)
def _cost(bandit: Bandit, score_from: int, steps: int) -> float:
    noise = BERNOULLI_NOISE if bandit.bernoulli else float(np.max(bandit.noise))
    blind = bandit.batch + bandit.delay  # steps for which a strategy may repeat any one mistake
    if bandit.segments:
        scored = steps - score_from
        return max(scored * _segment_gap(bandit, noise), min(scored, blind) * _segment_gap(bandit, math.inf))
    cost = 0.0
    for changed, scored, means in _stretches(bandit, score_from, steps):
        worst = _typical_gap(means, math.inf)
        # An arm that looked good before a change can be any arm after it.
        cost += (
            scored * worst
            if changed
            else max(scored * _typical_gap(means, noise), min(scored, blind) * worst)
        )
    return cost


def _segment_gap(bandit: Bandit, noise: float) -> float:
    """A strategy can lock in within each segment, or on one arm for all of them."""
    shares, means = segment_table(bandit)
    within = shares @ [_typical_gap(column[:, None], noise) for column in means.T]
    return max(float(within), _typical_gap((means @ shares)[:, None], noise))


@lru_cache(maxsize=16)
def _own_cost(bandit: OwnBandit, identity: int, score_from: int, steps: int) -> float:
    """Nothing is known of its noise or its changes, so a lock-in is taken to be on the worst arm.

    ``identity`` is part of the cache's key, because worlds with equal settings can hold different data.
    """
    world, gaps = RunningWorld(bandit, 0, SAMPLED_WORLDS), []
    sampled = set(np.linspace(score_from, steps - 1, SAMPLED_STEPS).astype(int).tolist())
    for t in range(steps):
        world.advance(t)
        if t in sampled:
            gaps.append(_typical_gap(world.means, math.inf))
    return (steps - score_from) * float(np.mean(gaps))


def _stretches(bandit: Bandit, score_from: int, steps: int) -> Iterator[tuple[bool, int, Floats]]:
    """Between listed changes: whether one came before, the scored steps, and the means half-way through."""
    listed = {step: np.array(means)[:, None] for step, means in bandit.changes or () if step < steps}
    starting = {0: RunningWorld(bandit, 0, SAMPLED_WORLDS).means, **listed}
    moves = Randomness(0, "lock-in", SAMPLED_WORLDS, bandit.arms).normal(per_arm=True)
    for start, end in pairwise([*starting, steps]):
        means, first = starting[start], min(max(start, score_from), end)
        if bandit.drift:
            means = means + bandit.drift * ((first + end) / 2 - start) ** 0.5 * moves
            means = means.clip(0, 1) if bandit.bernoulli else means
        yield start > 0, end - first, means


def _typical_gap(means: Floats, noise: float) -> float:
    """The loss per step of an unseen lock-in, from ``means`` shaped (arms, worlds).

    An arm within the noise of the best is easily mistaken for it. Beyond that, lock-ins on an arm are
    rarer than on its better neighbour, whose own widen the interval already. So an arm counts in full
    if it is the runner-up or stands far from that neighbour, and hardly at all if it is close to it.
    """
    behind = np.sort(means.max(0) - means, 0)
    past_neighbour = np.diff(behind, axis=0)
    apart = np.divide(past_neighbour, behind[1:], np.zeros_like(past_neighbour), where=behind[1:] > 0)
    gaps = np.maximum((past_neighbour * apart).max(0), np.minimum(behind[-1], WITHIN_NOISE * noise))
    # Each world counts by its gap, as it does in the mean regret.
    return float(np.average(gaps, weights=gaps)) if gaps.any() else 0.0

"""What a strategy would gain over an even split in a planned test."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.forecast import Forecast
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.players import TrueArms
from bandit_core.ab_test.samples import Samples
from bandit_core.ab_test.simulated_test import SimulatedTest
from bandit_core.ab_test.stop_rule import StopRule, as_decide_would
from bandit_core.ab_test.truth import PlausibleMeans
from bandit_core.document import checks
from bandit_core.engine.shards import HISTORY_BYTES
from bandit_core.strategy import Strategy

SHARD_CELLS = 4000  # arms × runs


@dataclass(frozen=True)
class FixedTest:
    """Explore-then-commit at any size. One too large to end within the plan is the even split."""

    visitors_per_arm: int


Rule = Strategy | FixedTest


def shard_width(arms: int, plan: Plan) -> int:
    """How many runs are played together, given the outcomes that each must hold while they are delayed."""
    held_bytes = plan.delay * 9 if plan.batch == 1 else plan.delay // plan.batch * arms * 16
    return max(1, min(SHARD_CELLS // arms, HISTORY_BYTES // max(held_bytes, 1)))


def forecast(
    samples: Samples,
    plan: Plan,
    rule: Rule,
    *,
    lower_is_better: bool = False,
    stop_rule: StopRule = as_decide_would,
    progress: Callable[[float], None] | None = None,
) -> Forecast:
    """Plays a new test from its first visitor. In run i every rule meets the same true means.

    With ``lower_is_better`` it plays ``samples.flipped()``, and gains are costs saved. With ``plan.stop``
    a strategy is checked against ``stop_rule`` at every update.
    """
    checks.number("floor", plan.floor, 0, 1 / samples.arms)
    samples = samples.flipped() if lower_is_better else samples
    plausible = PlausibleMeans.of(samples) if plan.truth == "uncertain" else None
    width, merged = shard_width(samples.arms, plan), None
    for first in range(0, plan.seeds, width):
        runs = min(width, plan.seeds - first)
        if plausible:
            means = plausible.draw(runs, _generator("truth", first))
        else:
            means = np.tile(np.array(samples.means, float)[:, None], runs)
        test = SimulatedTest(TrueArms(samples.bernoulli, means, np.array(samples.sds, float)[:, None]), plan)
        generator = _generator(type(rule).__name__, first)
        if isinstance(rule, FixedTest):
            test.play_fixed(rule.visitors_per_arm * samples.arms, generator)
        else:
            for visitors in test.play_bandit(rule, generator, stop_rule, lower_is_better):
                if progress:
                    progress((first + runs * visitors / plan.steps) / plan.seeds)
        merged = merged.merged(test.forecast()) if merged else test.forecast()
    assert merged
    return merged


def _generator(purpose: str, first_run: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32(purpose.encode()), first_run])

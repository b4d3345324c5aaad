"""Strategies whose settings suit a bandit's scale, so that a contest on someone's own data is fair."""

import math
from statistics import fmean, pstdev

from bandit_core import Strategy
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.strategies.explore_then_commit import ExploreThenCommit
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategies.ucb1 import UCB1
from bandit_core.strategies.uniform import Uniform

TEST_SHARE = 0.25  # of the traffic that explore-then-commit splits evenly
PRIOR_WIDTH = 3  # Thompson's prior, in standard deviations of a reward from a random arm


def suited_strategies(bandit: Bandit, steps: int) -> tuple[Strategy, ...]:
    """The even split, then Thompson sampling, UCB1 and explore-then-commit.

    Settings come from figures pooled over the arms, so they cannot tell which arm is best.
    """
    pulls_per_arm = max(1, round(TEST_SHARE * steps / bandit.arms))
    level, spread, noise = _pooled(bandit)
    noise = noise or spread / 100 or 1.0  # Thompson needs some noise, however little
    if bandit.bernoulli:
        thompson = Thompson()
    else:
        prior_sd = _setting(PRIOR_WIDTH * math.hypot(spread, noise))
        prior_mean = round(level, 2 - math.floor(math.log10(prior_sd)))
        thompson = Thompson(prior_mean=prior_mean, prior_sd=prior_sd, sigma=_setting(noise))
    return Uniform(), thompson, UCB1(c=_setting(noise)), ExploreThenCommit(pulls_per_arm=pulls_per_arm)


def _pooled(bandit: Bandit) -> tuple[float, float, float]:
    """The arms' average mean, the spread of their means, and the noise of one reward."""
    if bandit.means is not None:
        level, spread = fmean(bandit.means), pstdev(bandit.means)
    else:
        level, spread = (0.5, 12**-0.5) if bandit.bernoulli else (bandit.center, bandit.spread)
    if bandit.bernoulli:
        return level, spread, math.sqrt(level * (1 - level))
    noises = bandit.noise if isinstance(bandit.noise, tuple) else (bandit.noise,)
    return level, spread, math.sqrt(fmean(sd**2 for sd in noises))


def _setting(scale: float) -> float:
    """Two significant digits, within what a strategy accepts."""
    return min(max(float(f"{scale:.2g}"), SMALLEST), LARGEST)

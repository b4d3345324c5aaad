"""What theory says about regret. Each function returns ``None`` where its assumptions do not hold."""

import math

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import Experiment
from bandit_core.strategies.ucb1 import UCB1


def auer_bound(experiment: Experiment, steps: Ints) -> Floats | None:
    """Auer, Cesa-Bianchi and Fischer's ceiling on expected regret: 8Σ(ln n/Δ) + (1+π²/3)ΣΔ.

    It is proved for UCB1 with c = √2 and sample averages, told at once of rewards in [0, 1] from fixed arms.
    """
    bandit = experiment.bandit
    covered = any(
        isinstance(strategy, UCB1) and strategy.alpha is None and abs(strategy.c - math.sqrt(2)) < 0.005
        for strategy in experiment.strategies
    )
    if not covered or not bandit.fixed_means or not bandit.bernoulli or not bandit.tells_at_once:
        return None
    gaps = _gaps(bandit)
    gaps = gaps[gaps > 0]
    return 8 * np.log(steps) * (1 / gaps).sum() + (1 + math.pi**2 / 3) * gaps.sum() if len(gaps) else None


def lai_robbins_rate(bandit: Bandit, steps: Ints) -> Floats | None:
    """ln n × Σ Δ/KL(arm, best), for fixed arms with Bernoulli rewards or normal noise.

    It is how regret must grow as n → ∞ for a strategy that is good on every bandit. It is no floor at
    any finite n, and good strategies often lie below it.
    """
    if not bandit.fixed_means or bandit.noise_shape != "normal":
        return None
    gaps, means = _gaps(bandit), np.array(bandit.means)
    worse, best = gaps > 0, means.max()
    if not worse.any() or (bandit.bernoulli and best == 1):
        return None
    if bandit.bernoulli:
        p, gap = means[worse], gaps[worse]
        divergence = (1 - p) * np.log1p(gap / (1 - best)) - p * np.log1p(gap / np.maximum(p, 1e-300))
        constant = (gap / divergence).sum()
    else:
        constant = (2 * np.broadcast_to(bandit.noise, gaps.shape)[worse] ** 2 / gaps[worse]).sum()
    return constant * np.log(steps) if constant > 0 else None


def _gaps(bandit: Bandit) -> Floats:
    """Each arm's distance from the best. Both results divide by it, so one too small to matter is 0."""
    means = np.array(bandit.means)
    gaps: Floats = means.max() - means
    gaps[gaps < 1e-9] = 0
    return gaps

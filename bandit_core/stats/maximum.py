"""Which of several independent variables is the highest, from tables of their distribution functions."""

import numpy as np

from bandit_core.arrays import Floats


def shares_of_maximum(log_below: Floats) -> Floats:
    """Each arm's chance to be the highest, from log distribution functions shaped (arms, points, …).

    The chance that the maximum falls between two points is divided among the arms as their logarithms
    rise there. That is exact in the limit, and on any grid it adds up and treats equal arms alike.
    """
    per_rise = chance_per_rise(log_below.sum(0))
    chances = np.einsum("kp...,p...->k...", np.diff(log_below, axis=1), per_rise).clip(0).astype(np.float64)
    shares: Floats = chances / chances.sum(0)
    return shares


def chance_per_rise(log_all_below: Floats) -> Floats:
    return np.diff(np.exp(log_all_below), axis=0) / np.maximum(np.diff(log_all_below, axis=0), 1e-30)

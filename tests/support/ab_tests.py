"""Made-up A/B/n tests, and reference figures for some from a separate implementation."""

import json

import numpy as np

from bandit_core.ab_test.samples import Samples
from tests.support.server import ROOT

REFERENCE = json.loads((ROOT / "tests" / "data" / "ab_tests.json").read_text())


def rates(*means, counts=None):
    return Samples(True, means, tuple((rate * (1 - rate)) ** 0.5 for rate in means), counts)


def conversions(trials, successes):
    return rates(*np.divide(successes, trials).tolist(), counts=tuple(np.array(trials).tolist()))


def measurements(*groups):
    figures = [(np.mean(group), np.std(group, ddof=1), len(group)) for group in groups]
    return Samples(False, *zip(*figures, strict=True))

"""The figures in the data file come from a separate simulation that plays one pull at a time."""

import json
import math
from pathlib import Path

import pytest

from bandit_core import Experiment, simulate

CASES = json.loads((Path(__file__).parents[1] / "data" / "reference_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.slow
def test_agrees_with_the_reference(case):
    experiment = Experiment.from_dict(case["experiment"])
    allowance = 4.5 * math.sqrt(1 / experiment.runs + 1 / case["reference_runs"])
    for measured, expected in zip(
        simulate(experiment).summary()["strategies"], case["expected"], strict=True
    ):
        for metric in ("mean_reward", "regret", "optimal_share"):
            reference = pytest.approx(expected[metric]["mean"], abs=allowance * expected[metric]["sd"])
            assert measured[metric] == reference, (measured["label"], metric)

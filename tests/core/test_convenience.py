"""What makes the core pleasant at a prompt."""

import numpy as np
import pytest

import bandit_core
from bandit_core import UCB1, Experiment, ExperimentError, Pull, simulate
from bandit_core.strategies import BUILT_IN

SMALL = {"steps": 20, "runs": 30}


def test_simulate_takes_a_plain_document():
    document = SMALL | {"strategies": [{"kind": "uniform"}, {"kind": "ucb1"}]}
    expected = simulate(Experiment.from_dict(document)).summary()
    assert simulate(document).summary() == expected
    assert simulate(SMALL | {"strategies": [{"kind": "uniform"}]}, strategies=[UCB1()]).summary() == expected
    assert simulate(SMALL, strategies=[bandit_core.Uniform(), UCB1()]).summary() == expected


@pytest.mark.parametrize(
    ("given", "message"), [(SMALL, "strategies is null"), ("a.json", "allowed: an object")]
)
def test_simulate_names_what_is_wrong_with_a_document(given, message):
    with pytest.raises(ExperimentError, match=message):
        simulate(given)


def test_reprs_stay_short_at_the_limits():
    bandit = {"means": np.arange(1000) / 7, "names": ["n" * 200] * 1000, "noise": [1] * 1000}
    result = simulate(SMALL | {"bandit": bandit}, strategies=[UCB1(c=c) for c in range(12)])
    outcome, verdict = result.outcomes[0], result.verdict
    objects = [
        result,
        result.experiment,
        result.experiment.bandit,
        verdict,
        verdict.pairs[0],
        result.regrets[0],
    ]
    objects += [outcome, *outcome.records, outcome.curves.regret, Pull(*np.zeros((3, 900)))]
    for strategy in BUILT_IN:
        objects += [strategy(), *strategy.parameters.values()]
    assert [text for text in map(repr, objects) if len(text) > 500 or "\n" in text or " at 0x" in text] == []
    assert repr(Experiment([UCB1(c=1)], {"arms": 3}, runs=40)) == (
        "Experiment(strategies=(UCB1(c=1.0, alpha=None)), bandit=Bandit(arms=3), runs=40)"
    )

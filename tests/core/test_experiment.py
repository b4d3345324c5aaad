import pickle

import numpy as np
import pytest
from hypothesis import given, settings

from bandit_core import Experiment, ExperimentError, Number, Strategy, register
from tests.support.apps import experiment
from tests.support.documents import damaged_documents, experiments

UCB = [{"kind": "ucb1"}]
SWAP = {"step": 5, "means": [1, 0]}


def changing(*changes):
    return {"bandit": {"rewards": "bernoulli", "means": [0, 1], "changes": changes}}


def test_defaults_are_filled_in():
    assert Experiment.from_dict({"strategies": UCB}).to_dict() == {
        "version": 1,
        "bandit": {
            "rewards": "gaussian",
            "means": None,
            "arms": 10,
            "center": 0,
            "spread": 1,
            "noise": 1,
            "drift": 0,
            "shuffle_every": 0,
            "names": None,
            "batch": 1,
            "delay": 0,
            "changes": None,
            "beta_shape": [1, 1],
            "shuffle_start": False,
            "segments": None,
            "features": 0,
            "noise_shape": "normal",
        },
        "steps": 1000,
        "runs": 500,
        "seed": 0,
        "score_from": 0,
        "strategies": [{"kind": "ucb1", "c": 2, "alpha": None, "label": None}],
    }


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"step": 5}, "step is an unknown key, set to 5; allowed: only the keys version, bandit, steps"),
        ({"version": 2}, "version is 2; allowed: 1"),
        ({"steps": 0}, "steps is 0; allowed: a whole number from 1 to 1,000,000"),
        ({"steps": 2.5}, "steps is 2.5; allowed: a whole number"),
        ({"runs": True}, "runs is true; allowed: a whole number"),
        ({"runs": "500"}, 'runs is "500"; allowed: a whole number'),
        ({"seed": -1}, "seed is -1; allowed: a whole number from 0"),
        ({"seed": 10**5000}, "seed is beyond ±1e40"),
        ({"bandit": []}, "bandit is []; allowed: an object"),
        ({"bandit": {"nois": 1}}, "bandit.nois is an unknown key"),
        ({"bandit": {"arms": 1001}}, "bandit.arms is 1001; allowed: a whole number from 2 to 1,000"),
        ({"bandit": {"noise": float("nan")}}, "bandit.noise is NaN; allowed: a number from 0"),
        ({"bandit": {"noise": [1, 2]}}, "bandit.noise is [1, 2]; allowed: a list of 10 entries, one per arm"),
        ({"bandit": {"means": [1]}}, "bandit.means is [1]; allowed: a list of 2 to 1,000 entries"),
        ({"bandit": {"means": [0, 1e300]}}, "bandit.means[1] is 1e+300; allowed: a number from"),
        (
            {"bandit": {"means": [0, 2], "rewards": "bernoulli"}},
            "means[1] is 2; allowed: a number from 0 to 1",
        ),
        ({"bandit": {"means": [0, 1], "arms": 3}}, "bandit.arms is 3; allowed: 2, the number of means"),
        ({"bandit": {"names": ["a", "b"]}}, "allowed: null, unless means are given too"),
        ({"bandit": {"delay": -1}}, "bandit.delay is -1; allowed: a whole number from 0"),
        ({"bandit": {"beta_shape": [1]}}, "bandit.beta_shape is [1]; allowed: a list of two numbers"),
        ({"bandit": {"beta_shape": [1, 0]}}, "bandit.beta_shape[1] is 0; allowed: a number from 1e-12"),
        ({"bandit": {"changes": [SWAP]}}, "bandit.changes is [{…}]; allowed: null, unless means are given"),
        (changing(SWAP, SWAP), "bandit.changes[1].step is 5; allowed: a whole number from 6 to"),
        (changing(SWAP | {"step": 0}), "bandit.changes[0].step is 0; allowed: a whole number from 1 to"),
        (changing({"step": 5}), "bandit.changes[0].means is null; allowed: a list of 2 entries, one per arm"),
        (changing(SWAP | {"means": [0, 2]}), "changes[0].means[1] is 2; allowed: a number from 0 to 1"),
        (changing(SWAP | {"mean": 1}), "bandit.changes[0].mean is an unknown key"),
        (changing(5), "bandit.changes[0] is 5; allowed: an object"),
        ({"score_from": 1000}, "score_from is 1000; allowed: a whole number from 0 to 999"),
        ({"strategies": []}, "strategies is []; allowed: a list of 1 to 12 entries"),
        ({"strategies": UCB * 13}, "(13); allowed: a list of 1 to 12 entries"),
        ({"strategies": [{"kind": "ucb"}]}, 'strategies[0].kind is "ucb"; allowed: one of epsilon_greedy'),
        (
            {"strategies": [*UCB, {"kind": "ucb1", "c": -1}]},
            "strategies[1].c is -1; allowed: a number from 0",
        ),
        ({"strategies": [{"kind": "ucb1", "self": 1}]}, "strategies[0].self is an unknown key"),
        ({"strategies": [{"kind": "ucb1", "alpha": 0}]}, "alpha is 0; allowed: null or a number"),
        ({"strategies": [{"kind": "gradient", "baseline": 1}]}, "baseline is 1; allowed: true or false"),
        ({"strategies": [{"kind": "ucb1", "label": "x" * 201}]}, "allowed: text of at most 200 characters"),
        ({"strategies": [{"kind": "ucb1", "label": "\ud800"}]}, 'label is "\\ud800"; allowed: text'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_document_names_field_value_and_what_is_allowed(document, message):
    with pytest.raises(ValueError) as raised:
        Experiment.from_dict({"strategies": UCB} | document)
    assert message in str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_the_bandit_may_be_given_as_its_document():
    read = Experiment.from_dict({"bandit": {"means": [0, 1]}, "strategies": UCB})
    assert Experiment(read.strategies, bandit={"means": [0, 1]}) == read
    with pytest.raises(ExperimentError, match=r"bandit\.nois is an unknown key"):
        Experiment(read.strategies, bandit={"nois": 1})
    with pytest.raises(ExperimentError, match='bandit is "gaussian"; allowed: an object'):
        Experiment(read.strategies, bandit="gaussian")


def test_numpy_values_are_accepted():
    played = experiment({"kind": "ucb1", "c": np.float32(1)}, steps=np.int64(5), means=np.arange(3))
    assert played == experiment({"kind": "ucb1", "c": 1}, steps=5.0, means=[0, 1, 2])


@given(experiments)
def test_documents_round_trip(played):
    assert Experiment.from_dict(played.to_dict()) == played


@settings(max_examples=300)
@given(damaged_documents())
@pytest.mark.slow
def test_any_document_gives_an_experiment_or_a_one_line_error(document):
    try:
        assert Experiment.from_dict(document).strategies
    except ExperimentError as error:
        assert len(str(error).encode().splitlines()) == 1


def test_labels_tell_twins_apart():
    twins = experiment("ucb1", {"kind": "ucb1", "c": 1}, "ucb1", {"kind": "softmax", "label": "Mine"})
    assert twins.labels() == ["UCB1, c = 2", "UCB1, c = 1", "UCB1, c = 2 (2)", "Mine"]


def test_a_custom_strategy_cannot_shadow_the_interface_or_a_built_in_kind():
    with pytest.raises(TypeError, match="cannot call a parameter 'counts'"):
        type("Mine", (Strategy,), {"counts": Number(1, 0, 2)})
    with pytest.raises(ValueError, match="'ucb1' is built in"):
        register(type("Mine", (Strategy,), {"kind": "ucb1"}))

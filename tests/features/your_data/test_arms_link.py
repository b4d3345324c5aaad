"""Fitted arms in a link. All data here is made up."""

import math
from dataclasses import replace

import pytest

from bandit_app import links
from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.tables import Draft, understand
from bandit_app.text.i18n import UserError
from bandit_core import ExperimentError


def fitted(text):
    return replace(understand(Draft(text)).fit, reading=(), doubts=())


@pytest.mark.parametrize(
    "text", ["arm,trials,successes\nA,700,3\nB,900,41", "arm,mean,sd\nA,-1.5,0\nB,0.1,3"]
)
def test_arms_and_their_warnings_survive_the_link(text):
    fit = fitted(text)
    assert fit.warnings
    assert decode_arms(encode_arms(fit)) == fit


def test_the_link_holds_no_cell_of_the_table():
    fit = fitted("Private title\nuser id,arm,reward\nu1,A,1\nu2,A,4\nu3,B,2\nu4,B,2\nu5,B,NA")
    assert links.unpack(encode_arms(fit)) == {
        "rewards": "gaussian",
        "means": [2.5, 2],
        "noise": [math.sqrt(4.5), 0],
        "names": ["A", "B"],
        "counts": [2, 2],
    }


@pytest.mark.parametrize(
    "change",
    [
        {"counts": [1]},
        {"counts": [0, 1]},
        {"counts": ["1", 1]},
        {"counts": [10**400, 1]},
        {"means": [2, 0]},
        {"means": None},
        {"names": None},
        {"drift": 1},
    ],
)
def test_an_edited_link_is_refused(change):
    document = {"rewards": "bernoulli", "means": [0.1, 0.2], "names": ["A", "B"], "counts": [5, 5]}
    with pytest.raises((UserError, ExperimentError)):
        decode_arms(links.pack(document | change))

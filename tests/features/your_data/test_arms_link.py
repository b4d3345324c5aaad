"""Fitted arms in a link. All data here is made up."""

import math
import re
from dataclasses import replace

import pytest

from bandit_app import links
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.tables import Doubt, Draft, Notice, understand
from bandit_app.tables.options import Design
from bandit_app.text.i18n import Texts, UserError
from bandit_core import ExperimentError
from tests.support.your_data import RELEASED_DATED_ARMS, counted, fitted_arms


def fitted(text):
    return understand(Draft(text)).fit


@pytest.mark.parametrize(
    "text", ["arm,trials,successes\nA,700,3\nB,900,41", "arm,mean,sd\nA,-1.5,0\nB,0.1,3"]
)
def test_arms_and_their_warnings_survive_the_link(text):
    fit = fitted(text)
    linked = decode_arms(encode_arms(fit))
    assert fit.warnings
    assert (linked.arms, linked.warnings) == (fit.arms, fit.warnings)


def test_doubts_answers_and_warnings_travel_without_a_cell_or_header_of_the_table():
    fit = replace(
        counted((50, 1000), (150, 1000)),
        doubts=(Doubt.of("units.shared", column="email", example="ann@example.com"),),
        warnings=(Notice("tables.warning.heavy_tails", {"arms": "B", "value": 4321.5, "row": 7}),),
        design=Design(lower_is_better=True, split="1,1", unit="email", blank="zero"),
        lower_is_better=True,
    )
    assert not re.search("email|example|4321", repr(links.unpack(encode_arms(fit))))
    linked = decode_arms(encode_arms(fit))
    advice = Advice.of(fitted_arms(linked))
    assert advice.sentence().headline == "No verdict yet. Is each row a different visitor?"
    assert "Heavy-tailed" in linked.warnings[0].text(Texts())
    assert advice.arms.caption().endswith(
        "lower is better · intended split 1,1 · counted by ID · empty outcomes read as 0"
    )


def test_a_doubt_or_warning_of_a_later_release_still_counts():
    document = {"rewards": "bernoulli", "means": [0.1, 0.3], "names": ["A", "B"], "counts": [5000, 5000]}
    linked = decode_arms(links.pack(document | {"doubts": ["bots"], "warnings": [["bots", {}]]}))
    assert not Advice.of(fitted_arms(linked)).decision.stop
    assert "had a warning" in linked.warnings[0].text(Texts())


def test_a_dated_link_of_the_first_release_opens_whole():
    linked = decode_arms(RELEASED_DATED_ARMS)
    assert (linked.within_dates, linked.dates) == (True, ("2025-03-07", "2025-03-08"))
    assert linked.daily.sums.tolist() == [[2000, 23], [500, 600]]
    assert [arm.count for arm in linked.arms] == [149_000, 51_000]
    assert Advice.of(fitted_arms(linked)).decision.leader == 1
    assert linked.until(0).arms[1].mean == pytest.approx(0.023)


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
        {"effective": [5]},
        {"effective": [5, 0]},
        {"within_dates": "yes"},
        {"answers": {"split": 3}},
        {"answers": {"other": None}},
        {"answers": {"blank": "one"}},
        {"doubts": "split"},
        {"doubts": [1]},
        {"warnings": [["heavy_tails", {"arms": []}]]},
        {"segments": [["x", [[5, 0.1, 0.3, None]]]], "segment_column": "c"},
        {"segments": [["x", [[5, 2, 0.3, None], None]]], "segment_column": "c"},
        {"segments": [["x", [[], None]]], "segment_column": "c"},
    ],
)
def test_an_edited_link_is_refused(change):
    document = {"rewards": "bernoulli", "means": [0.1, 0.2], "names": ["A", "B"], "counts": [5, 5]}
    with pytest.raises((UserError, ExperimentError)):
        decode_arms(links.pack(document | change))

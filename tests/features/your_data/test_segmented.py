"""Each segment's figures, words and picture. All data here is made up."""

import json
from dataclasses import replace

import pytest

from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.features.your_data.charts.segments import segment_charts
from bandit_app.features.your_data.doubts import of_kind
from bandit_app.features.your_data.reports import decide_report, decide_text
from bandit_app.tables import Segment
from tests.support.your_data import HOSTILE, check_shown, counted, fitted_arms, measured


def by_device(whole, **segments):
    return replace(
        whole, segment_column="device", segments=tuple(Segment(*each) for each in segments.items())
    )


def of_4000(*successes):
    return counted(*((each, 4000) for each in successes)).arms


WHOLE = counted((700, 8000), (900, 8000))
REVERSED = by_device(WHOLE, phone=of_4000(400, 250), desk=of_4000(300, 650))
NOISY = by_device(WHOLE, phone=of_4000(400, 390), desk=of_4000(300, 510))


def test_a_real_reversal_is_the_headline():
    advice = Advice.of(fitted_arms(REVERSED))
    found = advice.summary()
    assert [(each["name"], each["leader"], each["proven"]) for each in found["segments"]] == [
        ("phone", 0, True),
        ("desk", 1, True),
    ]
    assert found["segments"][0]["arms"][1]["lift"] == pytest.approx(250 / 400 - 1)
    assert found["winner_differs"]
    assert advice.sentence().headline == "The best arm depends on “device”."
    assert "If everyone must get the same arm: “B” is the best." in advice.sentence().evidence


def test_a_leader_that_changes_by_chance_is_not_called_a_different_winner():
    advice = Advice.of(fitted_arms(NOISY))
    assert not advice.summary()["winner_differs"]
    assert advice.sentence().headline.startswith("“B” is the best")
    (panel,) = segment_charts(advice.segmented)
    assert panel.views[""]["layout"]["yaxis"]["ticktext"] == [
        "<b>phone</b><br>“A” leads",
        "<b>desk</b><br>“B” wins",
    ]
    assert [trace["marker"]["symbol"] for trace in panel.views[""]["data"]] == [
        ["circle"] * 2,
        ["circle", "star"],
    ]


def test_a_doubt_holds_back_every_segments_verdict():
    advice = Advice.of(fitted_arms(replace(REVERSED, doubts=(of_kind("split"),))))
    found = advice.summary()
    assert not any([found["winner_differs"], *(each["proven"] for each in found["segments"])])
    assert "wins" not in decide_text(advice)


def test_segments_travel_in_the_link():
    assert decode_arms(encode_arms(REVERSED)) == REVERSED


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize(
    "whole",
    [counted((5, 90), (9, 90), (7, 90), names=[HOSTILE]), measured((90, 1, 2), (90, 2, 2), (90, 0, 0))],
)
def test_arms_that_are_missing_from_a_segment_keep_their_places(whole, language):
    first, second, third = whole.arms
    fit = by_device(whole, **{HOSTILE: (None, second, third), "alone": (first, None, None)})
    advice = Advice.of(fitted_arms(fit, language))
    partial, alone = json.loads(json.dumps(advice.summary(), allow_nan=False))["segments"]
    assert ([arm["n"] for arm in partial["arms"]], partial["leader"], alone["leader"]) == (
        [0, 90, 90],
        1,
        None,
    )
    check_shown(segment_charts(advice.segmented), decide_text(advice))
    assert "<b>x</b>" not in decide_report(advice)

"""Decide's words, tables and charts, without a page. All data here is made up."""

import re

import numpy as np
import pytest

from bandit_app.features.your_data.advice import Advice, chance_text, default_floor
from bandit_app.features.your_data.charts.decide import decide_charts
from bandit_app.features.your_data.reports import decide_report, decide_text
from bandit_app.text.i18n import Texts, UserError
from tests.support.your_data import HOSTILE, check_shown, counted, dated, fitted_arms, measured

CLEAR = counted((72, 2400), (137, 2380), (82, 2410))
EQUAL = counted((180, 1000), (187, 1000), (208, 1000), (206, 1000))
RAMPED = dated([[99_000, 1000], [50_000, 50_000]], [[2000, 23], [500, 600]])


def advice_on(fit, floor=None, **options):
    return Advice.of(fitted_arms(fit, **options), default_floor(len(fit.arms)) if floor is None else floor)


@pytest.mark.parametrize(
    ("fit", "headline", "evidence", "stop"),
    [
        (CLEAR, "“B” is the best. You can stop.", "Lift over “A”: +92% (+45% to +153%)", "Yes."),
        (EQUAL, "Keep testing: “C” leads", "best is 51.2%", "Not yet."),
        (counted((30, 900), (30, 900)), "Keep testing: no arm leads.", "50.0%, is shared", "Not yet."),
        (counted((300_000, 10**6), (300_100, 10**6)), "little is lost by shipping “B”", "not proven", "Yes."),
        (counted((100, 1000), (125, 1000)), "Keep testing: “B” leads", "96.1%, but luck", "Not yet."),
        (counted((10, 10_000), (0, 3)), "Keep testing: “A” leads", "but luck", "Not yet."),
        (counted((10, 10_000), (1, 40)), "“B” leads, but on thin data.", "too few outcomes", "Not yet."),
        (counted((0, 1000), (100, 1000)), "“B” is the best", "looked every day", "Yes."),
        (measured((420, 1, 6), (45, 0, 0)), "“A” leads, but on thin data.", "too few outcomes", "Not yet."),
        (measured((3, 5, 0), (3, 4, 0)), "“A” leads, but on thin data.", "too few outcomes", "Not yet."),
    ],
)
def test_the_sentence_follows_the_figures(fit, headline, evidence, stop):
    advice = advice_on(fit)
    assert headline in advice.sentence().headline
    assert evidence in advice.sentence().evidence
    assert stop in advice.stopping().headline


def test_where_lower_is_better_every_part_turns_round():
    advice = advice_on(measured((500, 3.2, 1), (500, 2.9, 1), (500, 3.5, 1)), lower=True)
    assert advice.sentence().headline.startswith("“B” is the best")
    assert advice.share_texts == ["1.0%", "98.0%", "1.0%"]
    assert "“B” would be significantly better than “A”." in advice.against_control.sentence().headline
    assert [cells[0].text for _, cells in advice.against_control.listing(range(3)).rows] == ["−0.30", "+0.30"]
    assert "lower is better" in advice.arms.caption()


@pytest.mark.parametrize("arms", [[(100, 1000), (125, 1000)], [(40, 1000), (50, 1000), (30, 1000)]])
def test_the_visitors_said_to_be_needed_do_give_proof_and_many_fewer_do_not(arms):
    advice = advice_on(counted(*arms))
    more = advice.summary()["more_visitors"]
    assert f"about {more:,} more visitors" in advice.stopping().evidence
    for share, proven in ((0.85, False), (1.06, True)):
        size = 1000 + round(share * more / len(arms))
        assert advice_on(counted(*((s / 1000 * size, size) for s, _ in arms))).decision.proven == proven


def test_tied_arms_are_told_when_they_could_stop_without_proof():
    advice = advice_on(counted((300, 1000), (300, 1000)))
    assert advice.summary()["more_visitors"] is None
    assert "you could stop after about 1," in advice.stopping().evidence


@pytest.mark.parametrize(("arms", "floor"), [(3, 0), (3, 1 / 3), (7, 0.0125), (60, None), (1000, None)])
def test_the_split_adds_up_and_keeps_the_floor(arms, floor):
    advice = advice_on(counted(*((30 + arm % 11, 1000) for arm in range(arms))), floor)
    shares = np.array([float(line.split("\t")[1][:-1]) for line in advice.split_text().splitlines()])
    assert shares.sum() == pytest.approx(100)
    assert shares.min() >= round(100 * advice.floor, 4)
    assert shares == pytest.approx(100 * advice.decision.next_share, abs=0.1)


def test_rounding_never_reaches_certainty():
    shown = [chance_text(Texts(), chance) for chance in (0, 0.95, 0.9996)]
    assert shown == ["<0.1%", "95.0%", ">99.9%"]


@pytest.mark.parametrize(
    "pattern",
    [
        "Homepage hero banner, spring campaign, variant {}",
        "Homepage hero banner with offer {} for all who return on a phone",
    ],
)
def test_the_report_tells_long_names_apart(pattern):
    names = [pattern.format(word) for word in ("one", "two", "three", "four", "five", "six", "7", "8")]
    advice = advice_on(counted(*((30 + arm, 1000) for arm in range(8)), names=names))
    for table in decide_report(advice).split("<tbody>")[1:3]:
        shown = re.findall(r"</span>(.*?)</th>", table.partition("</tbody>")[0])
        assert len(set(shown)) == len(shown) >= 7
        assert max(map(len, shown)) <= 30
    assert len(set(decide_charts(advice)[0].views[""]["layout"]["yaxis"]["ticktext"])) == 8


def test_a_changed_split_is_judged_within_dates_and_day_by_day():
    advice = advice_on(RAMPED)
    assert [arm["n"] for arm in advice.summary()["arms"]] == [149_000, 51_000]
    assert advice.summary()["leader"] == 1
    assert "compared within dates" in advice.arms.caption()
    first, last = advice.chances_by_date.values()
    assert first == pytest.approx(advice_on(counted((2000, 99_000), (23, 1000))).decision.p_best)
    assert last == pytest.approx(advice.decision.p_best)
    assert [panel.name for panel in decide_charts(advice)] == ["posteriors", "by_date"]


def test_many_dates_are_thinned_and_those_before_an_arm_began_are_left_out():
    trials = np.array([[100, 100 * (day > 0)] for day in range(500)])
    dates = list(advice_on(dated(trials, trials // 10)).chances_by_date)
    assert (len(dates), dates[-1]) == (39, "2026-07-19")


@pytest.mark.parametrize(
    ("fit", "floor", "message"),
    [
        (measured((None, 1, 1), (None, 2, 1)), 0, "needs counts"),
        (measured((1, 1, 0), (9, 2, 1)), 0, "at least two observations"),
        (CLEAR, 0.4, r"With 3 arms.*0\.3333"),
        (CLEAR, float("nan"), "With 3 arms"),
    ],
)
def test_what_stands_in_the_way_is_named(fit, floor, message):
    with pytest.raises(UserError, match=message):
        advice_on(fit, floor)


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize(
    "fit",
    [
        dated([[50, 60], [70, 10]], [[5, 9], [3, 1]], (HOSTILE, "B")),
        counted((0, 5), (0, 5)),
        counted((9, 9), (10**12, 10**12)),
        counted(*((arm % 7, 200) for arm in range(300))),
        measured((2, 0, 0), (2, 0, 0)),
        measured((2, -1e12, 1e12), (10**12, 1e-9, 1e-12)),
    ],
)
def test_awkward_tables_give_valid_charts_and_text(fit, language):
    advice = advice_on(fit, language=language)
    check_shown(decide_charts(advice), decide_text(advice))
    assert advice.decision.leader in advice.arms.shown
    assert "<b>x" not in advice.chances(advice.listed_arms()).html()
    assert not advice.split_text().startswith("=")

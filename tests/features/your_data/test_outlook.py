"""Plan's rivals, words and charts, without a page. All data here is made up."""

from dataclasses import replace

import pytest

from bandit_app.features.your_data.charts.planner import bias_charts, planner_charts
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.outlook import Outlook, as_experiment
from bandit_app.features.your_data.reports import plan_text
from bandit_app.text.i18n import UserError
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core.ab_test.plan import Plan
from tests.support.your_data import HOSTILE, check_shown, counted, fitted_arms, measured

CLEAR = counted((600, 20_000), (1200, 20_000))
EQUAL = counted((180, 1000), (187, 1000), (208, 1000), (206, 1000))


def outlook_on(fit, plan, **options):
    arms = fitted_arms(fit, **options)
    contest = Contest.of(arms, plan)
    return Outlook(arms, contest, contest.forecasts(lambda share: None))


@pytest.mark.parametrize(
    ("fit", "plan", "start", "part"),
    [
        (CLEAR, Plan(1000), "Thompson sampling would gain 16", "9 in 10 simulated tests of 14 days"),
        (EQUAL, Plan(1000), "The data cannot tell the arms apart.", "Thompson sampling might gain"),
        (EQUAL, Plan(truth="fitted"), "The data cannot tell the arms apart.", "the arms may be equal"),
        (counted((100, 1000), (130, 1000)), Plan(), "Thompson sampling might gain", "their average"),
        (CLEAR, Plan(truth="fitted"), "If the table's means are exact", "would gain"),
        (CLEAR, Plan(20_000, stop=True), "Thompson", "runs 1 day on average"),
        (CLEAR, Plan(5000, floor=0.4), "Thompson", "Classic A/B test averages more"),
        (CLEAR, Plan(delay_days=13), "The test ends before the first update", "No strategy gets to learn"),
    ],
)
def test_the_sentence_leads_with_the_range_and_follows_the_figures(fit, plan, start, part):
    sentence = " ".join(outlook_on(fit, plan).sentence())
    assert sentence.startswith(start)
    assert part in sentence


def test_the_classic_test_runs_for_the_size_that_decide_gives_and_then_ships():
    outlook = outlook_on(CLEAR, Plan(100, 30, truth="fitted"))
    even, *_, classic = outlook.summary()["strategies"]
    assert outlook.arms.classic_size == 749
    assert (classic["kind"], classic["days_run"]) == ("fixed_test", 15)
    assert classic["gain_range"] == pytest.approx([1500 * 0.015] * 2)
    assert (even["kind"], even["gain"], even["gain_range"], even["days_run"]) == ("uniform", 0, [0, 0], 30)


def test_a_classic_test_that_outlasts_the_plan_is_given_no_gain():
    outlook = outlook_on(CLEAR, Plan(100, 10, seeds=30))
    style, cells = outlook.strategies().rows[-1]
    assert (style.name, [cell.text for cell in cells]) == (
        "Classic A/B test",
        ["does not end in time", "–", "–", ">10"],
    )
    assert style.name not in repr(planner_charts(outlook)[0])
    summary = outlook.summary()
    assert summary["unfinished"] == ["fixed_test"]
    assert [each["kind"] for each in summary["strategies"]] == list(outlook.forecasts)


@pytest.mark.parametrize(("lower", "prior"), [(False, (1, 21.2)), (True, (21.2, 1))])
def test_thompson_sampling_starts_from_the_prior_of_decide(lower, prior):
    thompson = Contest.of(fitted_arms(CLEAR, lower=lower), Plan()).rules["thompson"]
    assert (thompson.prior_successes, thompson.prior_failures) == prior


def test_costs_are_saved_and_open_in_compare_negated():
    fit = measured((900, 3.0, 1), (900, 2.0, 1))
    outlook = outlook_on(fit, Plan(100, 5, delay_days=1), lower=True)
    assert "would save 1" in outlook.sentence().headline
    bandit = as_experiment(outlook.arms, outlook.contest).bandit
    assert (bandit.means, bandit.names, bandit.batch, bandit.delay) == ((-3, -2), ("A", "B"), 100, 100)


def test_traffic_costs_nothing_and_a_month_of_a_million_a_day_needs_no_click():
    small, large = (Contest.of(fitted_arms(EQUAL), Plan(visitors, 28)) for visitors in (1000, 10**6))
    assert small.seconds == large.seconds < CLICK_SECONDS


def test_a_plan_that_is_too_large_is_told_what_fits():
    arms = fitted_arms(EQUAL)
    with pytest.raises(UserError, match=r"2,800,000 visitors.*71,428 visitors per day"):
        Contest.of(arms, Plan(200_000, hours=0))
    plan = Plan(20_000, 365, hours=1, seeds=50_000)
    with pytest.raises(UserError) as caught:
        Contest.of(arms, plan).check_budget(300)
    assert 280 < Contest.of(arms, replace(plan, seeds=caught.value.values["seeds"])).seconds <= 300


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize(
    ("fit", "plan"),
    [
        (counted((3, 90), (8, 90), names=[HOSTILE]), Plan(50, 400, 168, 30, 2.5, 0.1, stop=True)),
        (counted((0, 5), (0, 5)), Plan(1, 1, 0, 30)),
        (counted((9, 9), (10**12, 10**12)), Plan(10**9, 16, seeds=30, stop=True)),
        (measured(*((None, arm, 1) for arm in range(300))), Plan(1, 2, 0, 30, truth="fitted")),
        (measured((2, 0, 0), (2, 0, 0)), Plan(9, 16, seeds=30, stop=True)),
        (measured((2, -1e12, 1e12), (10**12, 1e-9, 1e-12)), Plan(10**9, 16, seeds=30, stop=True)),
    ],
)
def test_awkward_plans_give_valid_charts_and_text(fit, plan, language):
    outlook = outlook_on(fit, plan, language=language)
    check_shown(planner_charts(outlook) + bias_charts(outlook), plan_text(outlook))

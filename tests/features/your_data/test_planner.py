"""The planner without a page. All data here is made up."""

import base64
import math
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from bandit_app import links
from bandit_app.charts.comparison import Comparison
from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.features.your_data.charts import planner_tables
from bandit_app.features.your_data.charts.planner import planner_charts
from bandit_app.features.your_data.gains import Gains, Interval
from bandit_app.features.your_data.plan import Plan
from bandit_app.features.your_data.rivals import suited_strategies
from bandit_app.tables import fit_arms, guess_layout, read_table
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work import cost
from bandit_core import Experiment, ExperimentError, simulate
from bandit_core.bandit import Bandit
from bandit_core.outcome import Detail

CLICKS = Bandit("bernoulli", (0.03, 0.05, 0.02))
SCALES = {
    "click rates": CLICKS,
    "page times": Bandit(means=(168, 173, 165), noise=(10, 12, 9)),
    "negative means": Bandit(means=(-500, -503, -498), noise=10),
    "no noise": Bandit(means=(1, 2, 3, 2.5), noise=0),
}
HOSTILE = "<b>x</b> ![i](x) %{y} =1+1"


def findings_of(arms, plan, language="en"):
    return Gains.of(Comparison.of(Texts(language), simulate(plan.experiment(arms), detail=Detail.DECISION)))


def fitted(text):
    table = read_table(text)
    return fit_arms(table, guess_layout(table))


@pytest.mark.parametrize("batch", [1, 200])
@pytest.mark.parametrize("scale", SCALES)
def test_every_suited_strategy_saves_much_of_the_even_splits_regret(scale, batch):
    bandit = replace(SCALES[scale], batch=batch)
    strategies = suited_strategies(bandit, 2800)
    even, *others = simulate(Experiment(strategies, bandit, 2800, 100), detail=Detail.TOTALS).outcomes
    assert strategies[0].kind == "uniform"
    assert all(outcome.regret.mean() < 0.6 * even.regret.mean() for outcome in others)


def test_suited_ucb1_beats_the_default_on_click_rates():
    suited = suited_strategies(CLICKS, 2800)[2]
    result = simulate(Experiment((suited, suited.changed(c=2)), CLICKS, 2800, 100), detail=Detail.TOTALS)
    assert result.outcomes[0].regret.mean() < 0.6 * result.outcomes[1].regret.mean()


@pytest.mark.parametrize("bandit", SCALES.values(), ids=SCALES)
def test_settings_do_not_know_which_arm_is_best(bandit):
    assert suited_strategies(replace(bandit, means=bandit.means[::-1]), 500) == suited_strategies(bandit, 500)


@pytest.mark.parametrize(
    "bandit",
    [
        Bandit(),
        Bandit("bernoulli"),
        Bandit("bernoulli", (0, 0)),
        Bandit(means=(5, 5), noise=0),
        Bandit(means=(1e12, -1e12), noise=1e12),
        Bandit(means=(1e12, 1e12), noise=1e-300),
    ],
)
def test_extreme_bandits_get_settings_that_run(bandit):
    result = simulate(Experiment(suited_strategies(bandit, 1), bandit, 20, 2))
    assert all(np.isfinite(outcome.regret).all() for outcome in result.outcomes)


@pytest.mark.parametrize(("hours", "batch"), [(0, 1), (1, 25), (24, 600), (168, 4200), (1000, 6000)])
def test_update_frequency_becomes_a_batch(hours, batch):
    experiment = Plan(600, 10, hours, 40).experiment(CLICKS)
    assert (experiment.steps, experiment.runs, experiment.bandit.batch) == (6000, 40, batch)


def test_too_much_traffic_is_refused_in_visitors():
    with pytest.raises(UserError, match=r"2,800,000 visitors in all.*71,428 visitors per day"):
        Plan(200_000, 14).check_budget(CLICKS, 300)
    assert Plan(71_428, 14).experiment(CLICKS).steps == 999_992


def test_the_advice_for_a_plan_over_budget_fits():
    plan = Plan(20_000, 14, seeds=5000)
    with pytest.raises(UserError) as caught:
        plan.check_budget(CLICKS, 300)
    for name in ("visitors", "seeds"):
        advised = replace(plan, **{name: caught.value.values[name]})
        assert 200 < cost.seconds(advised.experiment(CLICKS)) <= 300


def test_wilson_and_newcombe_intervals_match_the_textbook():
    assert Interval.of_share(0, 200) == pytest.approx((0, 0, 0.018845), abs=1e-6)
    difference = Interval.of_share(56 / 70, 70).minus(Interval.of_share(48 / 80, 80))
    assert difference == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_the_gain_on_noiseless_arms_is_what_one_works_out_by_hand():
    even, _, ucb, commit = findings_of(Bandit(means=(0, 1), noise=0), Plan(10, 8, 0, 200)).rows
    assert (ucb.total, commit.total) == (79, 70)  # one pull of the worse arm, and a test of ten pulls each
    assert ucb.gain.low < 79 - 40 < ucb.gain.high
    assert ucb.gain.value == pytest.approx(ucb.total - even.total)
    assert (ucb.wrong_pick.value, ucb.pick_bias.value, ucb.behind) == (0, 0, 0)


def test_the_even_split_errs_as_theory_says_and_a_bandit_underestimates():
    findings = findings_of(Bandit(means=(0, 0.1), noise=1), Plan(40, 10, 24, 4000))
    even, thompson = findings.rows[:2]
    assert even.wrong_pick.low < 15.87 < even.wrong_pick.high  # Φ(−0.1 / √(2 / 200))
    assert all(bias.low < 0 < bias.high for bias in even.biases)
    assert even.pick_bias.low > 0
    assert thompson.biases[0].high < 0
    leader = max(findings.rows, key=lambda row: row.gain.value)
    headline, evidence = findings.sentence()
    assert headline.startswith(f"{leader.style.name} gains {leader.gain.value:.1f} in total reward")
    assert f"{leader.wrong_pick.value:.1f}% of the time" in evidence
    assert "underestimates “Arm 1”" in evidence


def test_equal_arms_gain_nothing():
    sentence = findings_of(Bandit("bernoulli", (0.1, 0.1)), Plan(20, 5, 24, 30)).sentence()
    assert sentence.headline == "No strategy clearly gains over an even split."


def test_a_gain_on_negative_rewards_is_not_given_as_a_percentage():
    evidence = findings_of(Bandit(means=(-5, -1), noise=0), Plan(20, 5, 24, 30)).sentence().evidence
    assert evidence.startswith("The 95% interval is")
    assert evidence.endswith("no clear bias.")


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize(
    ("arms", "plan"),
    [
        (replace(CLICKS, names=(HOSTILE, "B", "C")), Plan(50, 4, 24, 30)),
        (Bandit(means=tuple(range(300))), Plan(1, 2, 0, 30)),  # most arms are never pulled
    ],
)
def test_charts_and_table_are_valid_and_keep_names_as_text(arms, plan, language):
    findings = findings_of(arms, plan, language)
    panels = planner_charts(findings)
    for view in (view for panel in panels for view in panel.views.values()):
        go.Figure(view)
    shown = repr(panels) + planner_tables.against_even_split(findings)
    assert "<b>x" not in shown
    assert "nan" not in " ".join([planner_tables.against_even_split(findings), *findings.sentence()]).split()
    dots = [trace["x"] for trace in panels[0].views[""]["data"] if trace["type"] == "scatter"]
    drawn = [np.frombuffer(base64.b64decode(x["bdata"]), x["dtype"])[0] for x in dots]
    assert drawn == pytest.approx([row.gain.value for row in findings.rows])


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

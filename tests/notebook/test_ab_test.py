"""``decide`` and ``plan`` in a notebook. All data here is made up."""

import json

import numpy as np
import pandas as pd
import pytest

from bandit_app.notebook import decide, plan
from tests.support.command import EXAMPLES, bandit_arena

RANDOM = np.random.default_rng(0)
LOG = pd.DataFrame({"group": ["new", "control"] * 3000})
LOG["visit"] = RANDOM.random(6000) < np.where(LOG.group == "new", 0.2, 0.1)
LOG["spend"] = LOG.visit * RANDOM.lognormal(3, 0.5, 6000).round(3)


@pytest.mark.parametrize(
    ("answer", "options"), [(decide, {"floor": 0.05}), (plan, {"visitors": 500, "days": 5, "seeds": 40})]
)
def test_a_path_gives_the_commands_json(answer, options):
    path, flags = EXAMPLES / "campaign.csv", [f"--{name}={value}" for name, value in options.items()]
    done = bandit_arena(answer.__name__, path, *flags, "--lower-is-better", "--format", "json")
    assert answer(path, higher_is_better=False, **options).summary() == json.loads(done.stdout)


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("reward", ["visit", "spend"])
def test_a_frame_is_decided_planned_and_shown(reward, language):
    decision = decide(LOG, reward=reward, language=language)
    means = LOG.groupby("group")[reward].mean()
    new = decision.table.set_index("name").loc["new"]
    assert new["mean"] == pytest.approx(means["new"])
    assert new.lift_ci_low < new.lift == pytest.approx(means["new"] / means["control"] - 1)
    assert decision.summary()["proven"]
    forecast = plan(LOG, visitors=500, days=5, seeds=40, reward=reward, language=language)
    assert forecast.table.set_index("kind").gain_range_low["thompson"] > 0
    for shown in (decision, forecast):
        assert "<table>" in shown._repr_html_()
        assert shown.verdict.split()[0] in str(shown)
        assert shown.figure().data


def test_the_index_of_a_grouped_frame_names_the_arms_and_a_filtered_ones_is_left_out():
    grouped = LOG.groupby("group").visit.agg(visitors="size", conversions="sum")
    assert list(decide(grouped).table.n) == [3000, 3000]
    assert list(decide(LOG[["group", "visit"]][2000:]).table.n) == [2000, 2000]


BY_GROUP = LOG.groupby("group")


@pytest.mark.parametrize(
    ("reward", "summary"),
    [
        ("visit", LOG.set_index("group").visit),
        ("visit", LOG.value_counts(["group", "visit"])),
        ("visit", LOG.groupby(["group", "visit"]).size()),
        ("visit", pd.crosstab(LOG.group, LOG.visit)),
        ("visit", BY_GROUP.visit.agg(["count", "sum"])),
        ("visit", BY_GROUP.visit.agg(["count", "mean"])),
        ("visit", BY_GROUP.agg({"visit": ["count", "sum"]})),
        ("visit", BY_GROUP.agg({"visit": ["mean", "size"]}).reset_index()),
        ("visit", BY_GROUP.agg({"spend": ["count"], "visit": ["mean", "std"]})),
        ("spend", BY_GROUP.agg({"spend": ["mean", "std", "count"]})),
        ("spend", BY_GROUP.spend.describe()),
        ("spend", BY_GROUP[["spend"]].describe()),
    ],
)
def test_what_pandas_makes_of_a_log_gives_the_logs_answer(reward, summary):
    ours, logs = (each.table.set_index("name") for each in (decide(summary), decide(LOG, reward=reward)))
    figures = ["n", "mean", "lift_ci_low"]
    pd.testing.assert_frame_equal(ours[figures].sort_index(), logs[figures].sort_index())


def test_one_of_several_aggregated_outcomes_can_be_chosen():
    decision = decide(BY_GROUP.agg(["mean", "std", "count"]), reward="spend")
    assert list(decision.table["mean"]) == pytest.approx(list(BY_GROUP.spend.mean()))


@pytest.mark.parametrize("aggregated", [False, True])
def test_durations_are_read_as_seconds_and_ask_for_the_direction(aggregated):
    seconds = RANDOM.normal(np.where(LOG.group == "new", 80, 90), 9)
    table = LOG[["group"]].assign(checkout=pd.to_timedelta(seconds, "s"))
    if aggregated:
        table = table.groupby("group").agg(["mean", "std", "count"])
    assert [doubt["kind"] for doubt in decide(table).summary()["doubts"]] == ["direction"]
    decision = decide(table, reward="checkout", lower_is_better=True)
    assert decision.verdict.startswith("“new” is the best.")
    assert sorted(decision.table["mean"]) == pytest.approx([80, 90], abs=0.6)


def test_an_open_doubt_holds_back_the_verdict_and_names_its_keyword():
    table = pd.DataFrame({"variant": ["Old", "New"], "sent": 5000, "unsubscribes": [90, 20]})
    for answer in (decide(table), plan(table, visitors=100, days=3, seeds=30)):
        assert answer.verdict.startswith("No verdict yet.")
        assert "lower_is_better=True" in answer._repr_html_()
    assert decide(table, lower_is_better=True).verdict.startswith("“New” is the best.")


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (
            LOG.assign(click=LOG.visit[::-1].to_numpy())
            .drop(columns="spend")
            .rename(columns={"visit": "day_1", "click": "day_7"}),
            {},
            "reward='day_1' or reward='day_7'",
        ),
        (LOG, {"reward": "visit", "rewrad": "spend"}, "rewrad"),
        (LOG, {"reward": "visit", "control": "old"}, "No arm is called “old”"),
        (LOG, {"lower_is_better": True, "higher_is_better": True}, "contradict"),
        ([1, 2], {}, "or the path of a file, not list"),
        (LOG.groupby("group").agg({"spend": ["mean", "count"]}), {}, 'Add "std"'),
        (LOG.groupby("group").agg(["mean", "std", "count"]), {}, "reward='visit' or reward='spend'"),
    ],
)
def test_a_refusal_names_its_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        decide(table, **options)

"""From a table to a verdict, for made-up tests whose truth is known."""

import json

import numpy as np
import pytest

from tests.support.command import bandit_arena


def decided(rows, *flags, command="decide"):
    table = "\n".join(",".join(map(str, row)) for row in rows)
    done = bandit_arena(command, "-", *flags, "--format", "json", stdin=table)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def leader(found):
    return found["arms"][found["leader"]]["name"]


def revenue_log(rates, visitors, seed=0):
    random = np.random.default_rng(seed)
    spent = {
        arm: (random.lognormal(3, 0.8, visitors) * (random.random(visitors) < rate)).round(2)
        for arm, rate in rates.items()
    }
    return spent, [("variant", "revenue"), *((arm, amount) for arm in spent for amount in spent[arm])]


def test_mostly_zero_revenue_gives_the_true_winner_lift_and_a_gain():
    spent, rows = revenue_log({"offer": 0.06, "control": 0.03}, 8000)
    found = decided(rows)
    offer = found["arms"][0]
    assert (leader(found), found["proven"], found["doubts"]) == ("offer", True, [])
    assert (offer["n"], offer["mean"]) == (8000, pytest.approx(spent["offer"].mean()))
    assert offer["lift_ci"][0] < 1 < offer["lift_ci"][1]
    planned = decided(rows, "--visitors", 2000, "--days", 30, "--seeds", 50, "--stop", command="plan")
    assert planned["strategies"][1]["gain_range"][0] > 0


@pytest.mark.parametrize("seed", range(5))
def test_equal_revenue_is_not_called(seed):
    found = decided(revenue_log({"A": 0.02, "B": 0.02}, 2000, seed)[1])
    assert (found["stop"], found["doubts"]) == (False, [])


def test_load_times_are_minimised_once_that_is_said():
    rows = [("variant", "mean load time", "sd", "n"), ("A", 840, 200, 900), ("B", 780, 200, 900)]
    assert [doubt["kind"] for doubt in decided(rows)["doubts"]] == ["direction"]
    found = decided(rows, "--lower-is-better")
    assert (leader(found), found["stop"], found["answers"]) == ("B", True, {"lower_is_better": True})


def dated(days_of, seed):
    """The second fortnight converts twice as well as the first, in every arm. B is best and C worst."""
    random, rates = np.random.default_rng(seed), {"A": 0.04, "B": 0.05, "C": 0.03}
    rows = [
        (f"2025-03-{day + 1:02}", arm, 2000, random.binomial(2000, rates[arm] * (1 + day // 14)))
        for day in range(28)
        for arm in rates
        if day in days_of.get(arm, range(28))
    ]
    return [("date", "variant", "visitors", "conversions"), *rows]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "days_of",
    [{"C": range(4)}, {"C": range(20, 28)}, {"B": range(14)}, {"A": range(14, 28)}],
    ids=[
        "the loser is switched off",
        "the loser starts late",
        "the winner misses the good days",
        "the control does",
    ],
)
def test_an_arm_that_starts_or_stops_midway_changes_no_verdict(days_of, seed):
    found = decided(dated(days_of, seed))
    assert (leader(found), found["proven"], found["doubts"]) == ("B", True, [])
    assert [arm["n"] for arm in sorted(found["arms"], key=lambda arm: arm["name"])] == [
        2000 * len(days_of.get(arm, range(28))) for arm in "ABC"
    ]


def test_amounts_of_an_arm_that_starts_on_the_good_days_do_not_make_it_the_winner():
    random, means = np.random.default_rng(0), {"A": 20, "B": 22, "C": 19}
    rows = [
        (f"2025-03-{day + 1:02}", arm, round(amount, 2))
        for day in range(10)
        for arm in ("AB" if day < 6 else "ABC")
        for amount in random.normal(means[arm] + 15 * (day >= 6), 4, 100)
    ]
    found = decided([("date", "variant", "revenue"), *rows])
    assert (leader(found), found["proven"], found["doubts"]) == ("B", True, [])

"""Each check finds its fault, its answers settle it, and clean tests pass. All data here is made up."""

import numpy as np
import pytest

from bandit_app.text.i18n import Texts
from benchmarks import doubts as clean
from tests.support.tables import answered, fit, kinds, means, refusal, text_of

DAILY = "date,variant,visitors,conversions"


def day(number):
    return np.datetime64("2025-03-01") + number


def steady(days=6):
    return [
        [day(n), arm, 1000 + 7 * (n % 3), won + n % 2]
        for n in range(days)
        for arm, won in (("A", 50), ("B", 60))
    ]


def figures(result):
    return {arm.name: (arm.count, pytest.approx(arm.mean)) for arm in result.arms}


@pytest.mark.parametrize(
    "outcome",
    [
        "Unsubscribes",
        "load_ms",
        "Abmeldungen",
        "Ladezeit",
        "keluhan",
        "отказы",
        "cancelaciones",
        "crashes",
    ],
)
def test_an_outcome_named_like_a_cost_asks_for_the_direction(outcome):
    table = f"variant,sent,{outcome}\nOld,5000,50\nNew,5000,20\n"
    assert kinds(table) == ["direction"]
    assert [answered(table, choice).lower_is_better for choice in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    "outcome", ["first_time_purchase", "lifetime value", "not churned", "spend", "No. of clicks"]
)
def test_a_wanted_outcome_does_not(outcome):
    assert kinds(text_of(f"variant,{outcome}", [["A", 1], ["B", 0]] * 20), reward=outcome) == []


def test_a_title_can_name_the_cost():
    assert kinds("Load time (ms)\n" + text_of("A,B", [[810, 790], [805, 770]] * 9)) == ["direction"]


def test_a_direction_settles_a_table_of_failures():
    table = "variant,users,churned\nA,1000,100\nB,1000,80\n"
    assert refusal(table).key == "tables.only_failures"
    assert means(table, lower_is_better=True) == {"A": 0.1, "B": 0.08}
    assert kinds(table, failures="churned") == []


def test_a_split_is_held_to_what_was_intended():
    table = "variant,visitors,conversions\nA,9030,400\nB,970,50\n"
    assert [each for _, each in fit(table).doubts[0].answers] == [{"split": "90,10"}, {"split": "any"}]
    assert [kinds(table, split=split) for split in ("0.9:0.1", [9, 1], "ANY")] == [[]] * 3
    assert kinds(table, split="10,90") == ["split"]
    assert {refusal(table, split=split).key for split in ("90", "90,0", "a,b", "nan,1")} == {
        "tables.not_a_split"
    }


def test_a_split_is_doubted_from_p_of_one_in_a_thousand():
    assert kinds("arm,trials,successes\nA,5164,9\nB,4836,9") == []  # χ² = 10.76
    assert kinds("arm,trials,successes\nA,5165,9\nB,4835,9") == ["split"]  # χ² = 10.89


@pytest.mark.parametrize("header", ["user_id", "Kundennummer", "pelanggan", "asiakas"])
@pytest.mark.parametrize("form", ["{}", "c-{}", "someone.with.a.long.name.{}@example.org"])
def test_a_unit_converts_if_any_of_its_rows_does(header, form):
    people = [(form.format(7001 + 3 * n), "AB"[n % 2], n % 10 in (0, 1, 3)) for n in range(200)]
    rows = [[who, arm, 0] for who, arm, _ in people] + [[who, arm, 1] for who, arm, won in people if won] * 2
    table = text_of(f"{header},variant,converted", rows)
    assert figures(answered(table)) == {"A": (100, 0.2), "B": (100, 0.4)}


def test_units_in_two_arms_are_left_out():
    rows = [[n, "AB"[n % 2], int(n < 20)] for n in range(100, 0, -1)] + [
        [n, "BA"[n % 2], 0] for n in range(1, 11)
    ]
    result = answered(text_of("id,variant,converted", rows))
    assert figures(result) == {"A": (45, 4 / 45), "B": (45, 5 / 45)}
    assert "two arms: 10" in " ".join(note.text(Texts()) for note in result.notes)


def test_blank_ids_are_different_people_and_long_logs_are_searched_whole():
    rows = [[n if n % 5 else "", "AB"[n % 2], int(n % 7 == 0)] for n in range(40_000)]
    assert kinds(text_of("user_id,variant,converted", rows)) == []
    rows += [["a much longer identifier", "A", 0], *rows[:100]]
    assert fit(text_of("user_id,variant,converted", rows)).doubts[0].message.values["units"] == 40_021


def test_certainty_is_counted_by_units():
    """Over many tests, a mean misses the truth by as much as its effective count says."""
    rng, misses = np.random.default_rng(0), []
    for _ in range(60):
        who = np.arange(80).repeat(rng.integers(1, 9, 80))
        amounts = (rng.normal(30, 8, 80)[who] + rng.normal(0, 3, len(who))).round(2)
        result = fit(
            text_of(
                "customer,variant,revenue", zip(who, np.array(["A", "B"])[who % 2], amounts, strict=True)
            ),
            unit="customer",
        )
        assert result.arms[0].mean == pytest.approx(amounts[who % 2 == 0].mean())
        misses += [(arm.mean - 30) / arm.sd * arm.sample_size**0.5 for arm in result.arms]
    assert np.std(misses) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("newest_first", [False, True])
def test_running_totals_count_once(newest_first):
    rows = [
        [day(n), arm, device, 500 * n, won * n]
        for n in range(8, 15)
        for arm, won in (("A", 25), ("B", 26))
        for device in ("phone", "laptop")
    ]
    table = text_of("date,variant,device,visitors,conversions", rows[::-1] if newest_first else rows)
    assert figures(answered(table)) == {"A": (14_000, 0.05), "B": (14_000, 0.052)}
    assert answered(table, 1).arms[0].count == 77_000
    assert figures(fit(table.replace("visitors", "cumulative visitors"))) == figures(answered(table))


def test_running_totals_of_amounts_give_the_last_row():
    rows = [
        [day(n), arm, 100 * n, mean + 1 / n, 4 + 1 / n]
        for n in range(1, 6)
        for arm, mean in (("A", 9), ("B", 7))
    ]
    arm = answered(text_of("date,variant,n,mean,sd", rows)).arms[0]
    assert (arm.count, arm.mean, arm.sd) == pytest.approx((500, 9.2, 4.2))


def test_options_that_do_not_fit_the_table_are_refused():
    falling = text_of(DAILY, [*steady(), [day(9), "A", 300, 9], [day(9), "B", 300, 9]])
    assert refusal(falling, running_totals=True).key == "tables.not_running"
    assert refusal("A,B\n1,0\n0,1", running_totals=True).key == "tables.needs_counts"
    assert refusal("arm,rate\nA,5%\nB,6%", split="1,1").key == "tables.needs_counts"
    assert refusal("day,A,B\n1,1,0\n2,0,1", unit="day").key == "tables.needs_rows"
    assert refusal("A,B\n1,2\n,\n3,\n4,5", blank="zero").key == "tables.empty_rows"
    assert refusal(falling, segment="device").key == "tables.no_such_column"
    assert refusal(falling, arm="variant", segment="variant").key == "tables.column_used_twice"


def test_a_day_pasted_twice():
    table = text_of(DAILY, steady() + steady()[-4:])
    assert fit(table).doubts[0].message.values["rows"] == "14-17"
    assert answered(table).arms == fit(text_of(DAILY, steady())).arms


@pytest.mark.parametrize(
    ("table", "row"),
    [
        (text_of(DAILY, [*steady(9), [day(9), "A", 1000, 5000], [day(9), "B", 1000, 60]]), "20"),
        ("variant,converted,not converted,total\nA,50,950,1000\nB,700,930,1000", "3"),
        ("ryhmä,visitors,conversions,osuus\nA,1000,580,0.058\nB,1000,50,0.05", "2"),
        ("variant,visitors,conversions,CR %\nA,1000,50,5\nB,1000,48,5\nC,1000,610,6", "4"),
        ("variant,visitors,conversions\nA,1000,50\nB,1000,580\nTotal,2000,108", "4"),
    ],
)
def test_numbers_that_contradict_each_other(table, row):
    (doubt,) = fit(table).doubts
    assert (doubt.kind, doubt.message.values["row"]) == ("contradictions", row)


@pytest.mark.parametrize(
    "table",
    [
        text_of(DAILY, [*steady(), [day(6), "A", 2, 9], [day(6), "B", 1, 6]]),
        "variant,visitors,conversions,bounce rate\nA,1000,50,41%\nB,1000,58,39%",
        "No,variant,visitors,orders\n1,A,1000,50\n2,B,1000,58",
        "variant,visitors,conversions,rate\nA,1000,54,5%\nB,1000,58,6%",
        "variant,visitors,conversions\nA,1000,50\nB,1000,58\nTotal,1960,108",
    ],
)
def test_late_rounded_and_unrelated_numbers_contradict_nothing(table):
    assert kinds(table) == []


def test_blanks_that_would_reverse_the_winner():
    rows = [["A", 60 + n % 7 if n % 10 == 0 else ""] for n in range(1000)]
    rows += [["B", 50 + n % 7 if n % 5 == 0 else ""] for n in range(1000)]
    zero, skip = (answered(text_of("variant,revenue", rows), choice).arms for choice in (0, 1))
    assert [arm.count for arm in (*zero, *skip)] == [1000, 1000, 100, 200]
    assert zero[0].mean < zero[1].mean and skip[0].mean > skip[1].mean


def test_pooling_over_segments_would_reverse_the_winner():
    cells = [
        ("ponsel", "A", 900, 27),
        ("ponsel", "B", 100, 1),
        ("laptop", "A", 100, 30),
        ("laptop", "B", 900, 180),
    ]
    log = [[where, arm, int(n < won)] for where, arm, size, won in cells for n in range(size)]
    for table in (
        text_of("perangkat,varian,pengunjung,konversi", cells),
        text_of("perangkat,varian,hasil", log),
    ):
        result = answered(table)
        assert result.arms[0].mean - result.arms[1].mean == pytest.approx((0.02 + 0.1) / 2)
        rates = {each.name: [arm.mean for arm in each.arms] for each in result.segments}
        assert rates == {"ponsel": [0.03, 0.01], "laptop": [0.3, 0.2]}


def test_an_earlier_outcome_is_no_segment():
    cells = [
        ("A", 0, 0, 900),
        ("A", 1, 0, 50),
        ("A", 1, 1, 50),
        ("B", 0, 0, 600),
        ("B", 1, 0, 320),
        ("B", 1, 1, 80),
    ]
    assert (
        kinds(text_of("variant,cart,converted", (cell[:3] for cell in cells for _ in range(cell[3])))) == []
    )


def test_a_segment_in_which_an_arm_did_not_run():
    table = "land,variant,visitors,conversions\nx,A,900,9\nx,B,900,18\ny,A,900,90\n"
    result = fit(table, segment="land", split="any")
    assert figures(result) == {"A": (900, 0.01), "B": (900, 0.02)}
    assert result.segments[1].arms[1] is None


def test_scatter_costs_the_certainty_that_is_lost():
    rng, misses = np.random.default_rng(0), []
    for _ in range(60):
        sizes = rng.integers(20_000, 60_000, 40)
        won = rng.binomial(sizes, rng.normal(0.02, 0.004, 40))
        result = fit(
            text_of(
                "campaign_id,variant,impressions,clicks",
                zip(range(100, 140), "AB" * 20, sizes, won, strict=True),
            )
        )
        assert not result.doubts
        misses += [(arm.mean - 0.02) / arm.sd * arm.sample_size**0.5 for arm in result.arms]
    assert np.std(misses) == pytest.approx(1, abs=0.2)


def test_what_a_date_does_to_all_arms_is_no_scatter():
    rows = [
        [day(n), arm, 10_000, won + 300 * (n % 3)] for n in range(9) for arm, won in (("A", 400), ("B", 450))
    ]
    assert [arm.sample_size for arm in fit(text_of(DAILY, rows)).arms] == [90_000] * 2


@pytest.mark.parametrize("days_of_c", [range(2), range(5, 6)])
def test_an_arm_that_stops_or_starts_late_costs_the_others_nothing(days_of_c):
    without = fit(text_of(DAILY, steady())).arms
    result = fit(text_of(DAILY, steady() + [[day(n), "C", 1000, 20] for n in days_of_c]))
    assert result.within_dates and not result.doubts
    for arm, alone in zip(result.arms, without, strict=False):
        assert (arm.count, arm.mean) == (alone.count, pytest.approx(alone.mean, rel=1e-3))
        assert arm.sample_size > 0.99 * alone.count
    assert result.until(5).arms[2].sample_size == pytest.approx(result.arms[2].sample_size)


@pytest.mark.parametrize("amounts", [False, True])
def test_arms_that_meet_only_through_another_are_compared_without_bias(amounts):
    """A and C are equal but never run together, and the later days are far better for every arm."""
    rng, misses = np.random.default_rng(1), []
    for _ in range(100):
        rows = []
        for n, arm in zip(np.arange(6).repeat(2), "AB" * 3 + "BC" * 3, strict=True):
            level, size = 0.05 if n < 3 else 0.15, rng.integers(500, 3000)
            rows.append(
                [
                    day(n),
                    arm,
                    size,
                    *([rng.normal(level, size**-0.5), 1] if amounts else [rng.binomial(size, level)]),
                ]
            )
        a, _, c = fit(text_of("date,variant,n,mean,sd" if amounts else DAILY, rows)).arms
        misses.append((a.mean - c.mean) / (a.sd**2 / a.sample_size + c.sd**2 / c.sample_size) ** 0.5)
    assert abs(np.mean(misses)) < 0.3 and 0.7 < np.std(misses) < 1.2


def test_arms_that_never_ran_together_are_doubted():
    table = text_of(DAILY, [[day(n), "AB"[n > 2], 1000, 50 + n] for n in range(6)])
    assert kinds(table) == ["dates"]
    assert answered(table).arms[0].count == 3000


@pytest.mark.slow
def test_clean_tests_are_seldom_doubted():
    assert sum(bool(clean.doubts_of(kind, seed)) for kind in clean.KINDS for seed in range(15)) <= 2

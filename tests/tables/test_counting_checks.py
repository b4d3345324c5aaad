"""Rows that must not simply be added up. All data here is made up."""

from collections import Counter

import numpy as np
import pytest

from bandit_app.features.your_data.fitted_arms import samples_of
from bandit_core.ab_test.bound import Snapshots
from tests.support.tables import answered, fit, kinds, means, refusal, text_of

DAILY = "date,variant,visitors,conversions"
TWO_TESTS = [("cart", "A", 5000, 250), ("cart", "B", 5000, 200), ("home", "A", 9000, 900)]
TWO_TESTS += [("home", "B", 9000, 1260)]


@pytest.mark.parametrize("column", ["experiment", "Test name", "nama_eksperimen", "prueba", "metric"])
def test_two_tests_in_one_table_are_read_one_at_a_time(column):
    table = text_of(f"{column},variant,visitors,conversions", TWO_TESTS)
    rates = [[arm.mean for arm in answered(table, choice).arms] for choice in range(3)]
    assert rates == [[0.05, 0.04], [0.1, 0.14], [1150 / 14_000, 1460 / 14_000]]
    assert kinds(table, segment=column) == []


def test_tests_with_arms_of_their_own_need_no_known_header():
    rows = [(test, f"{test} {arm}", *counts) for test, arm, *counts in TWO_TESTS]
    table = text_of("sivu,variant,visitors,conversions", rows)
    assert kinds(table) == ["experiments"]
    assert means(table, only="sivu = HOME") == {"home A": 0.1, "home B": 0.14}
    assert refusal(table, only="sivu=search").key == "tables.no_such_value"


def test_columns_that_describe_the_arms_are_no_tests():
    rows = zip(
        "ABCD", ["red", "red", "blue", "blue"], ["round", "flat"] * 2, [900] * 4, [40] * 4, strict=True
    )
    assert kinds(text_of("variant,colour,form,visitors,conversions", rows)) == []


def test_numbered_replicates_are_no_tests():
    rows = [(number, arm, 20 + number % 7) for number in range(1, 21) for arm in "AB"]
    assert kinds(text_of("Versuch,variant,yield", rows), reward="yield") == []


def test_a_second_table_under_the_first_is_doubted():
    first, second = ([row[1:] for row in rows] for rows in (TWO_TESTS[:2], TWO_TESTS[2:]))
    table = text_of("variant,visitors,conversions", first) + text_of("variant,visitors,conversions", second)
    assert answered(table).arms[0].count == 14_000


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((5000, 250, 290), (10_000, 500, 580), ["running_totals"]),
        ((13_000, 650, 735), (14_000, 700, 790), ["running_totals"]),  # adding them up would make proof
        ((13_000, 650, 660), (14_000, 700, 715), []),  # no verdict either way
        ((13_000, 650, 700), (13_100, 680, 810), []),  # 100 more visitors bring no 110 more conversions
    ],
)
def test_running_totals_over_two_dates(first, second, expected):
    rows = [
        (date, arm, visitors, won)
        for date, (visitors, *counts) in (("2025-03-13", first), ("2025-03-14", second))
        for arm, won in zip("AB", counts, strict=True)
    ]
    assert kinds(text_of(DAILY, rows)) == expected


@pytest.mark.parametrize("again", ["05.03.2025", "3/5/25", "5 Maret 2025", "Mar 5", "2025-03-05 00:00"])
def test_a_day_pasted_twice_in_another_format(again):
    rows = [(f"2025-03-0{day}", arm, 1000 + day % 3, 50 + day % 4) for day in range(1, 9) for arm in "AB"]
    table = text_of(DAILY, rows + [(again, arm.lower(), *counts) for _, arm, *counts in rows[8:10]])
    assert answered(table).arms == fit(text_of(DAILY, rows)).arms


@pytest.mark.parametrize(("days", "overlap"), [(2, 1), (3, 1), (8, 1), (14, 5), (14, 14), (40, 1)])
@pytest.mark.parametrize("unseen", [(520, 23), (0, 3)], ids=["half a day", "late conversions"])
def test_of_a_day_in_two_exports_the_fuller_one_counts(days, overlap, unseen):
    dates = np.datetime64("2025-03-01") + np.arange(days)
    rows = [(date, arm, 1000 - day % 3, 50 + day % 4) for day, date in enumerate(dates) for arm in "AB"]
    earlier = [(date, arm, *np.subtract(counts, unseen)) for date, arm, *counts in rows[: 2 * overlap]]
    table = text_of(DAILY, earlier + rows)
    assert answered(table).arms == fit(text_of(DAILY, rows)).arms
    assert answered(table, 1).arms[0].count == sum(row[2] for row in (earlier + rows)[::2])


def test_of_three_exports_the_last_counts():
    dates = np.datetime64("2025-03-01") + np.arange(9)
    first, second, last = (
        [(date, arm, 1000, day % 3 + late) for day, date in enumerate(dates) for arm in "AB"]
        for late in range(3)
    )
    assert answered(text_of(DAILY, first + second + last)).arms == fit(text_of(DAILY, last)).arms


@pytest.mark.parametrize("header", ["purchases,users", "conversions,visitors", "pembelian,pengguna"])
@pytest.mark.parametrize(
    "dates", [[""], ["2025-03-01", "2025-03-02", "2025-03-03"]], ids=["undated", "dated"]
)
def test_frequencies_of_which_one_arm_lacks_the_lowest_value(header, dates):
    pairs = ("A", 0, 60), ("A", 1, 30), ("A", 2, 10), ("B", 1, 70), ("B", 2, 20), ("B", 3, 10)
    table = text_of(f"date,arm,{header}", [(date, *pair) for date in dates for pair in pairs])
    assert means(table) == pytest.approx({"A": 0.5, "B": 1.4})


def test_several_rows_on_every_date_are_parts_of_it():
    random, dates = np.random.default_rng(0), [f"2025-03-0{day}" for day in range(1, 9)]
    rows = [(date, arm, *random.integers([900, 45], [1000, 60])) for date in dates for arm in "AB" * 5]
    assert kinds(text_of(DAILY, rows)) == []


@pytest.mark.parametrize("header", ["purchases,users", "value,count", "revenue,n"])
@pytest.mark.parametrize(("days", "rate"), [(1, 1), (7, 1), (30, 0.005), (700, 2)])
def test_a_table_of_frequencies_is_not_taken_for_two_exports(header, days, rate):
    random, dates = np.random.default_rng(1), np.datetime64("2025-03-01") + np.arange(days)
    people = {(date, arm): 2 * random.poisson(rate, 40) for date in dates for arm in "AB"}
    rows = [(*key, *pair) for key, own in people.items() for pair in sorted(Counter(own.tolist()).items())]
    read = fit(text_of(f"date,arm,{header}", rows), lower_is_better=False)
    truth = [np.mean([people[date, arm] for date in dates]) for arm in "AB"]
    assert [arm.mean for arm in read.arms] == pytest.approx(truth)
    assert [arm.count for arm in read.arms] == [40 * days] * 2 and not read.doubts


@pytest.mark.parametrize("header_again", [False, True])
@pytest.mark.parametrize("outcome", ["converted", "minutes"])
def test_a_log_pasted_twice_is_read_once(outcome, header_again):
    random = np.random.default_rng(0)
    values = random.integers(0, 2, 301) if outcome == "converted" else random.normal(30, 5, 301).round(1)
    log = text_of(f"variant,{outcome}", zip(random.choice(["A", "B"], 301), values, strict=True))
    twice = log + (log if header_again else log.partition("\n")[2])
    assert answered(twice, lower_is_better=False).arms == fit(log, lower_is_better=False).arms


def test_a_log_whose_halves_agree_by_design_or_by_chance_is_not_doubted():
    cycle = [("A", 1), ("B", 0), ("A", 0), ("B", 1), ("A", 0), ("B", 1)] * 100
    rare = [("AB"[row % 2], int(row % 200 == 7)) for row in range(400)]
    assert kinds(text_of("variant,converted", cycle)) == kinds(text_of("variant,converted", rare)) == []


def test_a_segment_pasted_twice_in_another_letter_case():
    again = [(page.upper(), *rest) for page, *rest in TWO_TESTS[:2]]
    assert kinds(text_of("device,variant,visitors,conversions", TWO_TESTS + again)) == ["repeats"]


def shops(random, count):
    """Equal arms, each given to whole shops that differ."""
    rates = random.uniform(0.1, 0.4, count)
    won = random.random((count, 150)) < rates[:, None]
    rows = ((f"shop {shop}", "AB"[shop % 2], int(each)) for shop in range(count) for each in won[shop])
    return text_of("winkel,variant,converted", rows)


def test_a_few_whole_shops_are_units_that_keep_their_rate_per_visitor():
    table = shops(np.random.default_rng(0), 6)
    assert [arm.mean for arm in answered(table).arms] == pytest.approx([*means(table).values()])


@pytest.mark.slow
@pytest.mark.parametrize("count", [4, 6, 12])
def test_few_shops_seldom_prove_a_difference_between_equal_arms(count):
    random, proofs = np.random.default_rng(1), 0
    for _ in range(100):
        snapshots = Snapshots.at(samples_of(fit(shops(random, count), unit="winkel")), False)
        proofs += snapshots.claims(snapshots.leaders)[0][0]
    assert proofs <= 1


def test_two_shops_an_arm_prove_little():
    table = "store,variant,visitors,orders\na,A,20000,2000\nb,A,20000,2300\nc,B,20000,2900\nd,B,20000,3100"
    snapshots = Snapshots.at(samples_of(fit(table)), False)
    assert not snapshots.claims(snapshots.leaders)[1][0]

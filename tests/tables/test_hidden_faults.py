"""Faults in forms that are easy to miss, each beside its clean twin. All data here is made up."""

import numpy as np
import pytest

from tests.support.tables import kinds, means, refusal, text_of


def test_blank_cells_are_a_segment():
    table = "variant,campaign,visitors,orders\nA,mail,8000,800\nB,mail,2000,240\nA,,2000,40\nB,,8000,240\n"
    assert kinds(table) == ["segments"]
    within = means(table, segment="campaign")
    assert within["B"] - within["A"] == pytest.approx(0.015)


@pytest.mark.parametrize(("column", "spelling"), [("city", "town {}"), ("age", "{}")])
@pytest.mark.parametrize("tilt", [0, 0.3])
def test_a_reversal_is_found_in_a_column_of_many_values(column, spelling, tilt):
    random = np.random.default_rng(1)
    values = random.integers(18, 88, 12_000)
    in_b = random.random(len(values)) < np.where(values > 52, 0.5 + tilt, 0.5 - tilt)
    won = random.random(len(values)) < np.where(values > 52, 0.03, 0.2) + 0.03 * in_b
    rows = zip(np.where(in_b, "B", "A"), map(spelling.format, values), won.astype(int), strict=True)
    table = text_of(f"group,{column},converted", rows)
    assert kinds(table) == ["segments"] * bool(tilt)
    within = means(table, segment=column)
    assert within["B"] - within["A"] == pytest.approx(0.03, abs=0.015)


@pytest.mark.parametrize("nothing", ["free", ""])
def test_what_only_buyers_have_is_no_segment(nothing):
    rows = [
        (arm, "pro" if n < buyers else nothing, int(n < buyers))
        for arm, buyers in (("A", 200), ("B", 300))
        for n in range(2000)
    ]
    assert kinds(text_of("variant,plan,converted", rows)) == []


@pytest.mark.parametrize(("visitors", "expected"), [(700, ["split"]), (1000, [])])
def test_an_arm_that_stops_does_not_excuse_the_split_of_the_others(visitors, expected):
    arms = ("A", 1000), ("B", visitors), ("C", 1000)
    rows = [
        (f"2025-03-{day:02}", arm, size + day % 3, 40 + day % 2)
        for day in range(1, 11)
        for arm, size in arms[: 3 if day < 5 else 2]
    ]
    table = text_of("date,variant,visitors,orders", rows)
    assert kinds(table) == expected
    assert kinds(table, split="any") == []


def test_running_totals_do_not_also_raise_a_doubt_about_the_split():
    rows = [
        (f"2025-03-{day:02}", arm, size * day, 40 * day)
        for day in range(1, 21)
        for arm, size in (("A", 1000), ("B", 1025))
    ]
    table = text_of("date,variant,visitors,orders", rows)
    assert kinds(table) == ["running_totals"]
    assert kinds(table, running_totals=True) == []


def test_a_blank_count_is_0_only_where_0_is_believable():
    assert kinds("variant,visitors,orders\nA,100,\nB,100,4\n") == []
    assert kinds("ad,impressions,clicks\nA,700,54\nA,500,\nB,1180,71\n") == []  # no verdict either way
    missing = "variant,visitors,orders\nA,10000,\nB,10000,400\n"
    assert kinds(missing) == ["blanks"]
    assert kinds(missing, blank="zero") == []
    rows = [(f"2025-03-0{day}", arm, 1000 + day % 2, 40) for day in range(1, 7) for arm in "AB"]
    rows[4:9:2] = [(*row[:3], "") for row in rows[4:9:2]]
    gap = text_of("date,variant,visitors,orders", rows)
    assert kinds(gap) == ["blanks"]
    assert means(gap, blank="skip") == pytest.approx({"A": 0.04, "B": 0.04}, abs=1e-4)


@pytest.mark.parametrize(("column", "spelling"), [("store_id", "{}"), ("tienda", "calle {}")])
@pytest.mark.parametrize("whole_shops", [True, False])
def test_a_dozen_shops_that_were_each_given_one_arm_are_units(column, spelling, whole_shops):
    random = np.random.default_rng(2)
    rows = [
        (
            spelling.format(100 + shop),
            "AB"[(shop if whole_shops else n) % 2],
            round(random.normal(level, 3), 2),
        )
        for shop, level in enumerate(random.normal(50, 10, 12))
        for n in range(40)
    ]
    assert kinds(text_of(f"{column},variant,spend", rows)) == ["units"] * whole_shops


@pytest.mark.parametrize("written", [str, lambda time: time.astype(int)])
def test_a_log_without_ids_that_was_pasted_twice_is_doubted(written):
    random = np.random.default_rng(3)
    times = np.datetime64("2025-03-01T00:00:00") + random.integers(0, 30_000, 2000)  # some share a second
    rows = [(written(time), random.choice(["A", "B"]), round(random.normal(50, 9), 2)) for time in times]
    assert kinds(text_of("timestamp,variant,revenue", rows)) == []
    assert kinds(text_of("timestamp,variant,revenue", rows * 2)) == ["repeats"]
    assert kinds(text_of("timestamp,variant,revenue", rows + rows[1:])) == ["units"]


def test_views_beside_purchases_are_not_taken_for_failures():
    table = "variante,evento,total\nA,{0},10000\nA,compras,3000\nB,{0},9900\nB,compras,3200\n"
    assert kinds(table.format("visitas"), success="compras") == ["units"]
    assert kinds(table.format("visitas"), success="compras", unit="") == []
    assert kinds(table.format("nada"), success="compras") == []
    log = [(arm, event) for arm in "AB" for event in ["page_view"] * 90 + ["purchase"] * 10]
    assert kinds(text_of("variant,event", log), success="purchase") == ["units"]
    people = [(f"u{n}", *row) for n, row in enumerate(log)]
    assert kinds(text_of("user_id,variant,event", people), success="purchase") == []


@pytest.mark.parametrize(
    "header", ["requests,failed", "carts,abandoned", "orders,refunds", "pesanan,pembatalan"]
)
def test_a_whole_and_its_bad_part_can_be_answered_as_such(header):
    table = f"variant,{header}\nA,10000,3000\nB,10000,3500\n"
    _, options = refusal(table).answers[0]
    assert means(table, **options) == {"A": 0.3, "B": 0.35}
    assert kinds(table, **options) == ["direction"]


def test_arms_across_the_top_with_an_unknown_outcome():
    assert means("metric,A,B\nvisitors,10000,10000\nbounces,3000,3500\n") == {"A": 0.3, "B": 0.35}


@pytest.mark.parametrize(
    "options", [{"lower_is_better": "no"}, {"blank": "0"}, {"shape": "count"}, {"running_totals": "false"}]
)
def test_an_option_with_a_value_that_it_cannot_take_is_refused(options):
    assert refusal("variant,visitors,orders\nA,100,3\nB,100,4\n", **options).key == "tables.bad_option"


def test_a_split_that_is_no_list_is_refused():
    refused = refusal("variant,visitors,orders\nA,100,3\nB,100,4\n", split={"A": 0.8, "B": 0.2})
    assert refused.key == "tables.not_a_split"


def test_rates_by_segment_are_not_a_table_of_outcomes():
    rates = "variant,device,visitors,rate\nA,pc,8000,10%\nB,pc,2000,12%\nA,tel,2000,2%\nB,tel,8000,3%\n"
    assert means(rates) == pytest.approx({"A": 0.084, "B": 0.048})
    assert kinds(rates) == ["segments"]
    shares = "variant,status,users,pct\nA,stayed,900,90%\nA,went,100,10%\nB,stayed,800,80%\nB,went,200,20%\n"
    assert refusal(shares).key == "tables.which_success"
    assert means(shares, success="stayed") == {"A": 0.9, "B": 0.8}


def test_yes_and_no_coded_as_1_and_2_are_asked_about():
    rows = [(arm, 1 if n < won else 2) for arm, won in (("A", 10), ("B", 20)) for n in range(100)]
    assert refusal(text_of("variant,converted", rows)).key == "tables.which_success"
    assert means(text_of("variant,converted", rows), success="1") == {"A": 0.1, "B": 0.2}
    assert means(text_of("variant,score", rows)) == pytest.approx({"A": 1.9, "B": 1.8})


@pytest.mark.parametrize(
    "outcome", ["defaults", "exited", "Rücksendungen", "desistências", "perdidos", "pannes", "ditolak"]
)
def test_more_costs(outcome):
    assert kinds(f"variant,users,{outcome}\nA,10000,300\nB,10050,450\n") == ["direction"]


@pytest.mark.parametrize("cumulative", ["visitors", "orders", None])
def test_one_column_alone_holds_running_totals(cumulative):
    random = np.random.default_rng(0)
    visitors = random.poisson(1000, (8, 2))
    orders = random.binomial(visitors, 0.04)
    orders = orders.cumsum(axis=0) if cumulative == "orders" else orders
    visitors = visitors.cumsum(axis=0) if cumulative == "visitors" else visitors
    rows = [
        (f"2025-03-0{day + 1}", "AB"[arm], size, orders[day, arm])
        for (day, arm), size in np.ndenumerate(visitors)
    ]
    assert kinds(text_of("date,variant,visitors,orders", rows)) == ["running_totals"] * bool(cumulative)


@pytest.mark.parametrize(
    ("column", "first", "second", "expected"),
    [
        ("goal", (9013, 9027), (5004, 5011), ["experiments"]),
        ("vaihe", (9013, 9027), (9013, 9027), ["experiments"]),
        ("vaihe", (9013, 9027), (5004, 5011), []),
        ("vaihe", (9000, 9000), (9000, 9000), []),
    ],
)
def test_the_goals_of_one_test_are_not_added_up(column, first, second, expected):
    rows = [("A", "cart", first[0], 900), ("B", "cart", first[1], 1400)]
    rows += [("A", "paid", second[0], 300), ("B", "paid", second[1], 320)]
    table = text_of(f"variant,{column},visitors,conversions", rows)
    assert kinds(table) == expected
    assert means(table, only=f"{column}=paid") == pytest.approx({"A": 300 / second[0], "B": 320 / second[1]})


def test_quartiles_in_a_header_are_no_data():
    header = "variant,count,mean,std,min,25%,50%,75%,max"
    table = f"{header}\nA,200.0,12.4,3.1,2,10,12,14,22\nB,200.0,13.1,3.3,3,11,13,15,24\n"
    assert means(table) == pytest.approx({"A": 12.4, "B": 13.1})


@pytest.mark.parametrize("column", ["points", "total score", "menit"])
def test_a_total_of_amounts_is_not_assumed_to_count_successes(column):
    table = f"variant,users,{column}\nA,9000,4500\nB,9000,5400\n"
    assert column in str(refusal(table))
    assert means(table, successes=column) == pytest.approx({"A": 0.5, "B": 0.6})

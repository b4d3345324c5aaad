"""What a table was taken to say, and readings that make no sense. All data here is made up."""

import pytest

from bandit_app.text.i18n import Texts
from tests.support.tables import fit, means, refusal, text_of

COUNTS = "variant,visitors,conversions\nA,1000,50\nB,1000,60\n"


def test_the_reading_is_one_sentence():
    assert fit(COUNTS, lower_is_better=True).sentence(Texts()) == (
        "Each row sums up many observations, the arms are in “variant” (A, B), "
        "the outcome is “conversions” out of “visitors”, and lower is better."
    )


@pytest.mark.parametrize(
    ("table", "options", "why"),
    [
        ("day,visitors,conversions\n2025-03-01,900,40\n2025-03-02,800,44", {"arm": "day"}, "dates"),
        ("Zeile,Besucher,Käufe\n3. Mär,900,40\n4. Mär,800,44", {}, "dates"),
        (
            "Impressions,Clicks,Revenue\n900,40,7\n800,44,9\n850,41,8\n870,47,6",
            {"shape": "columns"},
            "metrics",
        ),
        ("variant,x,value\nA,näyttö,1000\nA,osto,50\nB,näyttö,990\nB,osto,60", {"reward": "value"}, "counts"),
        ("variant,visitors,p-value\nA,1000,0.5\nB,1000,0.03", {"rate": "p-value"}, "statistic"),
    ],
)
def test_nonsense_is_refused_however_it_came_about(table, options, why):
    assert refusal(table, **options).key == f"tables.nonsense.{why}"


@pytest.mark.parametrize(
    "names", [("1.2.10", "1.3.10"), ("May", "June"), ("Free trial", "Order now"), ("1/2", "1/3")]
)
def test_names_that_only_resemble_dates_or_metrics_are_arms(names):
    assert tuple(means(text_of("variant,visitors,conversions", ([name, 100, 5] for name in names)))) == names


def test_a_p_value_is_never_guessed_to_be_the_rate():
    assert refusal("variant,visitors,p value\nA,1000,0.5\nB,1000,0.03").key == "tables.lacks.successes"
    assert means("variant,osuus,Significance\nA,0.05,0.5\nB,0.06,0.03") == {"A": 0.05, "B": 0.06}


def test_a_question_offers_the_columns_that_make_sense():
    rows = [
        [n % 4 + 11, "uv"[n % 2], "pqr"[n % 3], ("visits", "orders")[n % 5 > 1], int(n % 7 == 0)]
        for n in range(60)
    ]
    question = refusal(text_of("item_id,väri,koko,laji,click", rows))
    assert [label for label, _ in question.answers] == ["item_id", "väri", "koko"]


def test_counts_of_outcomes_under_an_odd_header_are_asked_about():
    table = "Banner,Click,Score\nOwl,Click,31\nOwl,No-click,769\nFox,Click,18\nFox,No-click,782"
    assert means(table, **refusal(table).answers[0][1]) == {"Owl": 31 / 800, "Fox": 18 / 800}


def test_a_given_reward_is_read_whatever_other_columns_hold():
    rows = [[arm, 9000.5 + n, 300.25 + n + (arm == "B")] for n in range(5) for arm in "AB"]
    assert means(text_of("group,impressions,purchases", rows), reward="purchases") == {
        "A": 302.25,
        "B": 303.25,
    }


def test_percentages_need_no_sign():
    assert means("variant,visitors,rate\nA,1000,4.5\nB,1000,0.9") == {"A": 0.045, "B": 0.009}
    assert means("variant,visitors,rate\n,n,%\nA,1000,0.5\nB,1000,0.9") == {"A": 0.005, "B": 0.009}


@pytest.mark.parametrize("units", [",$", "name,(thousands)", "-,EUR", ",[kg]"])
def test_a_row_of_units_is_skipped(units):
    assert means(f"group,revenue\n{units}\nA,1.5\nB,2\nA,2.5\nB,4") == {"A": 2, "B": 3}


def test_slips_of_spelling_are_one_arm_but_equals_are_two():
    rows = [[name, 1] for name in ("Control.", "Control", "Ｃｏｎｔｒｏｌ", "Control", "B", "B+")]
    assert [(arm.name, arm.count) for arm in fit(text_of("arm,reward", rows)).arms] == [
        ("Control", 4),
        ("B", 1),
        ("B+", 1),
    ]
    assert list(means("arm,rate\nBuy,5%\nBuy.,6%")) == ["Buy", "Buy."]


@pytest.mark.parametrize(
    ("encoding", "name"), [("mac_roman", "Crème"), ("cp850", "Grün"), ("cp1250", "Šťastný")]
)
def test_an_unknown_encoding_is_named_as_the_cause(encoding, name):
    message = str(refusal(COUNTS.replace("A", name).encode(encoding)))
    assert "encoding" in message and "CSV UTF-8" in message


@pytest.mark.parametrize(
    "dates",
    [
        ("30/12", "31/12", "01/01", "02/01"),
        ("12/30", "12/31", "1/1", "1/2"),
        ("30 Des", "31 Des", "1 Jan", "2 Jan"),
        ("Dec 30", "Dec 31", "Jan 1", "Jan 2"),
        ("27-Feb", "28-Feb", "01-Mar", "02-Mar"),
        ("Week 8", "Week 9", "Week 10", "Week 11"),
    ],
)
def test_dates_without_a_year_are_put_in_order(dates):
    rows = [[dates[at], arm, 100, 5 + at] for at in (2, 0, 3, 1) for arm in "AB"]
    assert fit(text_of("date,variant,visitors,conversions", rows)).dates == dates


@pytest.mark.parametrize(
    ("names", "control"), [(("Mail", "No mail"), 1), (("No ads", "Original"), 1), (("A", "No. 2"), 0)]
)
def test_the_control_is_the_arm_named_like_one(names, control):
    assert fit(text_of("variant,rate", ([name, "5%"] for name in names))).control == control


def test_the_word_for_success_finds_its_column_and_a_visitors_number_is_no_reward():
    rows = [[9000 + n // 2, "AB"[n // 2 % 2], "klik" if n % 8 == 1 else "lihat"] for n in range(80)]
    table = text_of("pengguna,varian,kejadian", rows)
    assert refusal(table).key == "tables.which_success"
    assert means(table, success="klik", unit="pengguna") == {"A": 0.5, "B": 0}


def test_columns_that_look_like_trials_and_successes_are_asked_about():
    table = text_of("kävijät,ostot", ([900 + n, 40 + n] for n in range(5)))
    assert means(table, **refusal(table).answers[0][1]) == {"kävijät": 902, "ostot": 42}


def test_visitors_alone_are_not_guessed_to_be_the_reward():
    rows = ([f"2025-03-0{day}", arm, 900 + day] for day in range(1, 6) for arm in "AB")
    assert refusal(text_of("date,variant,visitors", rows)).key == "tables.choose.reward"


def test_full_width_numbers():
    assert means("variant,rate\nA,４．５％\nB,６％") == {"A": 0.045, "B": 0.06}


def test_no_question_is_asked_whose_every_answer_makes_arms_of_dates():
    table = "date,visitors,clicks,orders\n2025-03-01,900,90,40\n2025-03-02,800,85,44"
    assert refusal(table).key == "tables.lacks.arm"


def test_arm_numbers_under_an_unknown_header_are_asked_about():
    table = text_of("versio,osti", ([1 + n % 3, int(n % 6 == 0)] for n in range(60)))
    assert means(table, **refusal(table).answers[1][1]) == {"1": 0.5, "2": 0, "3": 0}


def test_two_columns_that_suit_a_role_are_asked_about():
    question = refusal("ad,impressions,reach,clicks\nA,2000,1000,50\nB,2000,900,60")
    assert [label for label, _ in question.answers] == ["impressions", "reach"]


def test_arms_across_the_top_may_have_a_total():
    assert means(",A,B,Total\nvisitors,1000,800,1800\norders,50,60,110") == {"A": 0.05, "B": 0.075}


@pytest.mark.parametrize("total", ["", "Total,2380,125", "Jumla,2380,125", ",2380,125"])
@pytest.mark.parametrize("arms_outside", [True, False])
def test_a_pivot_table_of_one_column_is_read_at_the_level_of_its_arms(arms_outside, total):
    by_arm = "A,1200,54\npc,700,30\ntel,500,24\nB,1180,71\npc,670,40\ntel,510,31\n"
    by_device = "pc,1370,70\nA,700,30\nB,670,40\ntel,1010,55\nA,500,24\nB,510,31\n"
    table = "Row Labels,visitors,orders\n" + (by_arm if arms_outside else by_device) + total
    assert means(table) == {"A": 54 / 1200, "B": 71 / 1180}


@pytest.mark.parametrize("label", ["{} Total", "{} jumla", "Subtotal", ""])
def test_subtotals_are_found_whatever_they_are_called(label):
    rows = [["A", 700, 30], ["A", 500, 24], [label.format("A"), 1200, 54]]
    rows += [["B", 670, 40], ["B", 510, 31], [label.format("B"), 1180, 71]]
    assert means(text_of("variant,visitors,orders", rows)) == {"A": 54 / 1200, "B": 71 / 1180}


def test_how_often_each_score_was_given_may_stand_in_a_column_per_arm():
    assert means("score,A,B\n1,30,10\n2,10,10\n3,0,20") == {"A": 1.25, "B": 2.25}


def test_rows_that_add_up_their_neighbours_by_chance_stay():
    rows = [["Owl", 200, 10], ["Fox", 100, 5], ["Fox", 100, 5], ["Owl", 200, 10], ["Owl", 130, 9]]
    assert [arm.count for arm in fit(text_of("variant,visitors,orders", rows)).arms] == [530, 200]

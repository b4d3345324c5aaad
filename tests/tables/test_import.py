"""Text tables from bytes to arms. All data here is made up."""

import csv
import io
import statistics
import subprocess
import sys

import pytest

from bandit_app.tables import MAX_BYTES, Draft, understand
from bandit_app.text.i18n import Texts
from tests.support.tables import fit, means, refusal

COUNTS = "variant,visitors,conversions\nCafé,12000,300\nB,8000,1000\n"
COUNTS_BANDIT = {"rewards": "bernoulli", "means": [0.025, 0.125], "names": ["Café", "B"]}
LOG = "arm,reward\nA,1.5\nB,-2\nA,2.5\nB,1200\n"


def by_key(notices):
    assert all(notice.text(Texts("en")) != notice.text(Texts("id")) for notice in notices)
    return {notice.key.rpartition(".")[2]: notice.values for notice in notices}


@pytest.mark.parametrize(
    "source",
    [
        COUNTS,
        *(COUNTS.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        COUNTS.replace("\n", "\r\n"),
        COUNTS.replace("\n", "\r"),
        COUNTS.replace("300", "\uff13\uff10\uff10"),
        COUNTS.replace(",", "\t"),
        COUNTS.replace(",", " , "),
        COUNTS.replace(",", "  "),
        COUNTS.replace("\n", ",\n"),
        COUNTS.replace("é", "e\u0301"),
        COUNTS.replace("\n", "\n\n,,\n"),
        "sep=;\n" + COUNTS.replace(",", ";"),
        "Spring test, final\nYear,2024\n\n" + COUNTS,
        "# Exported today\n" + COUNTS + "Total,20000,1300\n\nSource: made up\n",
        "VARIAN;Jumlah Pengunjung;Jumlah Konversi\nCafé;12.000;300\nB;8.000;1.000\n",
        "No;Nama;Percobaan;Sukses\n1;Café;12 000;300\n2;B;8 000;1 000\n",
        'name,n,clicks,CTR\nCafé,"12,000",300,2.5%\nB,"8,000","1,000",12.5%\n',
        "variant,Yes,No\nCafé,300,11700\nB,1000,7000\n",
        COUNTS.replace("\nB", "\nVARIANT,Visitors,Conversions\nB"),
        "conversions,visitors,variant\n300,12000,Café\n1000,8000,B\n",
        "Café,12000,300\nB,8000,1000\n",
        "| arm | trials | wins |\n|---|--:|---|\n| Café | 12000 | 300 |\n| B | 8000 | 1000 |\n",
        "date,variant,visitors,orders\n2024-01-01,Café,2000,100\n2024-01-01,B,1333,200\n"
        "2024-01-02,Café,10000,200\n2024-01-02,B,6667,800\n",
        "name,rate\nCafé,0.025\nB,0.125\n",
        "nama;tingkat konversi\nCafé;2,5%\nB;12,5 %\n",
        "name,CTR (%)\nCafé,2.5\nB,12.5\n",
        "Café;0,025\nB;0,125",
    ],
)
def test_every_way_to_save_a_row_per_arm_gives_the_same_bandit(source):
    assert fit(source).bandit() == COUNTS_BANDIT


@pytest.mark.parametrize(
    "source",
    [
        LOG,
        LOG.partition("\n")[2],
        "lengan;hasil\nA;1,5\nB;−2\nA;2,5\nB;1.200\n",
        "lengan;hasil\nA;Rp 1,50\nB;-Rp2\nA;Rp. 2,5\nB;Rp1.200,-\n",
        'arm,reward\nA,$1.50\nB,($2.00)\nA,2.5 USD\nB,"$1,200"\n',
        "arm\treward\nA\t€1.5\nB\t-2e0\nA\t€2.5\nB\t1.2E+03\n".encode(),
        "user_id,group,spend\n7,A,1.5\n8,B,-2\n9, a ,2.5\n10,B,1200\n",
        ",arm,reward\n0,A,1.5\n1,B,-2\n2,A,2.5\n3,B,1200\n",
        "A,B\n1.5,-2\n2.5,1200\n",
        "day,A,B\n1,1.5,-2\n2,2.5,1200\n",
    ],
)
def test_numeric_rewards_make_gaussian_arms_with_their_own_noise(source):
    noise = pytest.approx([statistics.stdev([1.5, 2.5]), statistics.stdev([-2, 1200])])
    assert fit(source).bandit() == {
        "rewards": "gaussian",
        "means": [2, 599],
        "noise": noise,
        "names": ["A", "B"],
    }


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("TRUE", "false"), ("Yes", "No"), ("ya", "TIDAK"), ("1.0", "0.0")]
)
@pytest.mark.parametrize("header", ["variant,converted\n", ""])
def test_binary_outcomes_make_bernoulli_arms(header, yes, no):
    result = fit(f"{header}A,{no}\nB,{yes}\nA,{yes}\nB,{yes}\n")
    assert result.bandit() == {"rewards": "bernoulli", "means": [0.5, 1], "names": ["A", "B"]}


@pytest.mark.parametrize(
    "source",
    [
        "name,n,sd,mean\nA,40,2,5.5\nB,50,0,6\n",
        "nama;rata-rata;simpangan baku;n\nA;5,5;2;40\nB;6;0;50",
        "A,5.5,2,40\nB,6,0,50",
    ],
)
def test_means_and_deviations(source):
    assert [(arm.count, arm.mean, arm.sd) for arm in fit(source).arms] == [(40, 5.5, 2), (50, 6, 0)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Control,Treatment\n1,4\n2,6\n3,\n6\n", {"Control": 3, "Treatment": 5}),
        ("Control,Treatment\n1,0\n1,1\n", {"Control": 1, "Treatment": 0.5}),
        ("\x1b[32mA\x1b[0m,0.5\nB,0.1\n", {"A": 0.5, "B": 0.1}),
        ("Variant A,Variant B\n1,0\n0,0\n", {"Variant A": 0.5, "Variant B": 0}),
        ("A,B,Remarks\n1,4,ok\n3,6,ok\n", {"A": 2, "B": 5}),
        ("1,2,3\n1,0,0\n0,0,1\n", {"1": 0.5, "2": 0, "3": 0.5}),
        ("A,B,C\n1,0,0\n0,0,1\n", {"A": 0.5, "B": 0, "C": 0.5}),
        ("variant,paid\ncontrol,1\nvariant,0\ncontrol,0\nvariant,0\n", {"control": 0.5, "variant": 0}),
        ("1,0\n0,0\n", {"A": 0.5, "B": 0}),
        ("A,B\n1,0\n1,1\n1,1\n0,0\n3,2\n", {"A": 0.75, "B": 0.5}),
        ("arm,reward\n0,1\n1,0\n0,0\n1,0\n", {"0": 0.5, "1": 0}),
        ("treatment,y\n0,1\n1,0\n0,2\n1,4\n", {"0": 1.5, "1": 2}),
        ("1,0.5\n2,1.5\n1,1.5\n2,2.5\n", {"1": 1, "2": 2}),
        ("arm,reward\nAverage,1\nB,0\nAverage,0\n", {"Average": 0.5, "B": 0}),
        ("arm,trials,successes\n1,10,5\n2,10,1\n", {"1": 0.5, "2": 0.1}),
        ('arm,rate\n"=1+1, <b>{x}</b>",0.5\nNA,0.1\n', {"=1+1, <b>{x}</b>": 0.5, "NA": 0.1}),
    ],
)
def test_shapes_are_told_apart(source, expected):
    assert means(source) == expected


def test_equally_good_rewards_are_offered_not_guessed():
    log = "userid,version,rounds,back_1,back_7\n5,a,3,TRUE,FALSE\n8,b,9,TRUE,TRUE\n9,a,4,FALSE,FALSE\n"
    layout = understand(Draft(log)).layout
    assert layout.open_roles == ("reward",)
    assert layout.candidates["reward"] == ("rounds", "back_1", "back_7")
    assert "rounds, back_1, back_7" in str(refusal(log))
    assert means(log, reward="BACK_1") == {"a": 0.5, "b": 1}


def test_equally_good_arm_columns_are_offered_not_guessed():
    log = "colour,device,reward\nred,phone,1\nblue,phone,0\nred,laptop,1\n"
    assert refusal(log).key == "tables.choose.arm"
    assert means(log, arm="Device") == {"phone": 0.5, "laptop": 1}


def test_choices_override_the_guess():
    assert fit("A,100,15\nB,90,10", shape="means").bandit()["noise"] == [15, 10]
    assert means("x,y,z\n1,2,3\n3,4,7", arm_columns=("Z", "x")) == {"z": 5, "x": 2}
    assert fit(COUNTS, arm="variant", reward="conversions").bandit() == COUNTS_BANDIT
    log = "user_id,arm,visits,orders\n7,A,4,2\n9,B,5,0\n3,A,9,4\n4,B,1,2\n"
    assert means(log, reward="orders") == {"A": 3, "B": 1}
    assert means("10,20\n1,2\n3,6", header_row=1) == {"10": 2, "20": 4}
    assert refusal(COUNTS, arm="colour").key == "tables.no_such_column"
    assert refusal(LOG, arm="arm", reward="ARM").key == "tables.column_used_twice"


def test_an_ambiguous_number_needs_the_decimal_mark():
    source = "A\tB\n1.234\t2\n1.234\t4\n"
    assert refusal(source).values == {"row": "2", "column": "A", "value": "1.234"}
    assert means(source, decimal=".")["A"] == 1.234
    assert means(source, decimal=",")["A"] == 1234
    assert by_key(fit(source.replace("\t", ",")).notes)["decimal_mark"]["value"] == "1.234"


@pytest.mark.parametrize(
    ("source", "key", "row", "value"),
    [
        ("Title\n\narm,trials,successes\nA,10,2\n\nB,10,11\n", "more_successes", "6", "11"),
        ("sep=;\narm;trials;successes\nA;10;2,5\nB;10;1\n", "not_a_count", "2", "2,5"),
        ("arm,trials,successes\nA,0,0\nB,10,1\n", "not_started", None, None),
        ("arm,trials,successes\nA,,3\nB,10,1\n", "missing_value", "2", ""),
        ("arm,trials,successes\nA,10,\nB,10,\n", "missing_value", "2", ""),
        ("arm,rate\nA,0.05\nB,5.2\n", "not_a_rate", "3", "5.2"),
        ("arm,rate\nA,50\nB,120\n", "not_a_rate", "2", "50"),
        ("arm,mean,sd\nA,1,-1\nB,1,1\n", "negative_sd", "2", "-1"),
        ("arm,mean,sd\nA,1,1\nB,1,1\na,2,1\n", "repeated_arm", "4", "a"),
        (LOG + "A,about 3\n", "not_a_number", "6", "about 3"),
        (LOG + "A,inf\n", "not_a_number", "6", "inf"),
        (LOG + "A,yes\n", "not_a_number", "6", "yes"),
        ("A,oops\nA,1\nB,0\n", "not_a_number", "1", "oops"),
        ('arm,reward\n"A\nB",1\nC,x\nC,1\n', "not_a_number", "3", "x"),
        ("arm,reward\nA,yes\nB,no\nA,7\n", "not_yes_or_no", "4", "7"),
        (LOG + "A,1e13\n", "too_large_number", "6", "1e13"),
        (LOG + 'A,"1,5"\n', "other_decimal_mark", "6", "1,5"),
        (LOG + "A,1,5\n", "extra_cell", "6", "5"),
        (LOG + ",3\n", "no_name", "6", ""),
        (LOG + "C,3\n", "one_reward", "6", "3"),
        (LOG + '"A,3\nB,4\n', "broken_quotes", "6", None),
        (LOG + "x" * 201 + ",3\n", "long_name", "6", "x" * 59 + "…"),
        ("arm,reward\nA,1\nA,0\n", "one_arm", None, None),
        ("arm,trials,successes\nA,10,1\n", "one_arm", None, None),
        ("arm,mean\nA,3\nB,4\n", "lacks.sd", None, None),
        ("arm,reward\n", "no_rows", None, None),
        (b"", "empty", None, None),
    ],
)
def test_bad_data_is_refused_with_its_row_and_value(source, key, row, value):
    error = refusal(source)
    assert (error.key, error.values.get("row"), error.values.get("value")) == (f"tables.{key}", row, value)


@pytest.mark.parametrize(
    ("source", "expected", "note"),
    [
        ("arm,trials,successes\nA,10,\nB,10,1\n", {"A": 0, "B": 0.1}, "blank_is_none"),
        ("arm,trials,successes\nA,10,2\nB,10,1\nC,0,0\n", {"A": 0.2, "B": 0.1}, "not_started"),
        ("day,arm,trials,wins\n1,A,9,0\n1,B,9,2\n2,A,1,2\n2,B,1,1\n", {"A": 0.2, "B": 0.3}, "late"),
    ],
)
def test_an_ordinary_odd_row_is_noted_and_blocks_nothing(source, expected, note):
    assert means(source) == expected
    assert note in by_key(fit(source).notes)


def test_an_arm_without_rewards_has_not_started():
    assert means(LOG + "C,\n") == {"A": 2, "B": 599}
    assert any("C" in notice.text(Texts()) for notice in fit(LOG + "C,\n").notes)


@pytest.mark.parametrize("encoding", ["cp1251", "cp1252"])
def test_text_that_is_not_unicode_gets_a_note(encoding):
    name = {"cp1251": "Контроль", "cp1252": "Café"}[encoding]
    (note,) = fit(COUNTS.replace("Café", name).encode(encoding)).notes
    assert "Windows-1252" in note.text(Texts()) and "UTF-8" in note.text(Texts())


def test_every_skipped_row_is_noted():
    notes = by_key(fit("Report\n\n" + LOG + "A,\nB,n/a\nTotal,1202\n\nMade up\n").notes)
    rows = {key: values["row"] for key, values in notes.items()}
    assert rows == {"title_rows": "1", "missing": "8", "total_row": "10", "footnote": "12"}
    assert notes["missing"]["count"] == 2


def test_warnings():
    assert by_key(fit(COUNTS).warnings) == {}
    thin = by_key(fit("arm,trials,successes\nA,29,15\nB,1000,9\nC,30,10").warnings)
    assert (thin["few_observations"]["arms"], thin["few_outcomes"]["arms"]) == ("A", "B")
    assert set(by_key(fit("A,5%\nB,6%").warnings)) == {"unknown_counts"}
    steady = "A,B\n" + "2,3\n4,5\n" * 50
    assert by_key(fit(steady).warnings) == {}
    heavy = by_key(fit(steady + "3,900\n").warnings)["heavy_tails"]
    assert (heavy["arms"], heavy["row"], heavy["value"]) == ("B", "102", "900")
    assert by_key(fit("A,B\n" + "0,1\n1,0\n" * 50 + "2,1\n").warnings)["nearly_binary"]["row"] == "102"


@pytest.mark.parametrize("odd_row", ["", "\n", "A,1\n", 'A,1,"two\nlines"\n', 'A, "1",x\n', '"A",1,"x,y"\n'])
def test_long_files_keep_every_row_and_its_number(odd_row):
    half = "A,1,x\nB,0,x\n" * 3000
    source = f"Title\narm,reward,comment\n{half}{odd_row}{half}"
    assert sum(arm.count for arm in fit(source).arms) == 12_000 + bool(odd_row.strip())
    row = len(list(csv.reader(io.StringIO(source)))) + 1
    assert refusal(f"{source}B,oops,x\n{half}").values["row"] == str(row)


def test_limits():
    def row_per_arm(arms):
        return "arm,rate\n" + "".join(f"a{n},0.5\n" for n in range(arms))

    assert len(fit(row_per_arm(1000)).arms) == 1000
    assert refusal(row_per_arm(1001)).key == "tables.too_many_names"
    assert refusal(",".join(f"a{n}" for n in range(1001)) + "\n" + "1," * 1001).key == "tables.too_many_arms"
    assert refusal("1," * 5000).key == "tables.too_many_columns"
    assert refusal("1," * 1500 + "\n" + "1\n" * 100_000).key == "tables.too_many_cells"
    assert refusal(b"0" * (MAX_BYTES + 1)).key == "tables.too_large"


def test_the_importer_does_not_load_streamlit():
    code = "import sys, bandit_app.tables; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    "text",
    ["arm,trials,successes\nA,4.100E+03,41\nB,200,4\n", "arm;trials;successes\nA;4,100E+03;41\nB;200;4\n"],
)
def test_digits_before_an_exponent_are_not_grouped(text):
    assert means(text) == {"A": 0.01, "B": 0.02}


@pytest.mark.parametrize(
    "source",
    [
        "Week,Subject line,Delivered,Opens\n"
        + "".join(f"Week {week},1,400,100\nWeek {week},2,400,200\n" for week in (1, 2, 3)),
        "age,Ad set,Clicked\n"
        + "".join(f"{20 + n % 9},1,{n % 4 == 0}\n{20 + n % 7},2,{n % 2 == 0}\n" for n in range(40)),
    ],
    ids=["weeks", "ages"],
)
def test_numbered_arms_are_not_passed_over_for_another_column(source):
    assert [(arm.name, arm.mean) for arm in fit(source).arms] == [("1", 0.25), ("2", 0.5)]


@pytest.mark.parametrize(
    ("source", "question"),
    [
        (
            "Cell,os,exposed,signups\n1,phone,395,140\n,laptop,394,124\n2,phone,412,202\n,laptop,399,158\n",
            "choose.arm",
        ),
        ("Subject line,Delivered,Unopened\nOwl,118,111\nFox,116,102\n", "only_failures"),
    ],
    ids=["numbered pivot", "unopened"],
)
def test_a_table_with_two_readings_is_asked_about(source, question):
    assert understand(Draft(source)).error.key == f"tables.{question}"

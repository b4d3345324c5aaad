"""``bandit-arena decide`` and ``plan``. All data here is made up."""

import json

import pytest

from tests.support.command import EXAMPLES, bandit_arena, bandit_arena_process, refusal

pytestmark = pytest.mark.slow

TABLE = "who,seen,won\nA,2400,72\nB,2380,107\nC,2410,82\n"
COLUMNS = "--trials", "seen", "--successes", "won"
EQUAL = "arm,trials,successes\nA,1000,180\nB,1000,187\nC,1000,208\nD,1000,206\n"
SIZE = "--visitors", 1000, "--days", 14


def printed(*arguments, **options):
    done = bandit_arena(*arguments, "--format", "json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_decide_prints_the_documented_keys():
    found = printed("decide", "-", *COLUMNS, "--floor", 0.05, stdin=TABLE)
    assert found["arms"][1].pop("name") == "B"
    assert found["arms"][1].pop("lift_ci") == pytest.approx([0.116, 1.004], abs=0.002)
    assert found["arms"][1] == pytest.approx(
        {
            "n": 2380,
            "mean": 107 / 2380,
            "p_best": 0.9715,
            "expected_loss": 6.002e-5,
            "lift": 107 / 2380 / 0.03 - 1,
            "next_share": 0.8758,
        },
        rel=1e-3,
    )
    assert found | {"arms": 3} == {
        "arms": 3,
        "leader": 1,
        "value_remaining": 0,
        "stop": False,
        "proven": False,
        "more_visitors": 13_000,
        "doubts": [],
        "answers": {},
        "segments": [],
        "winner_differs": False,
    }
    assert printed("decide", "-", *COLUMNS, "--lower-is-better", stdin=TABLE)["leader"] == 0


def test_the_control_can_be_named_and_must_exist():
    found = printed("decide", "-", *COLUMNS, "--control", "c", stdin=TABLE)
    assert [arm["lift"] for arm in found["arms"]] == pytest.approx([-0.1183, 0.3213, 0], abs=1e-4)
    done = bandit_arena("plan", "-", *COLUMNS, *SIZE, "--control", "D", stdin=TABLE)
    assert done.returncode == 2
    assert "No arm is called “D”, so it cannot be the control. The arms are: A, B, C." in done.stderr


def test_plan_prints_the_documented_keys_and_loads_no_dashboard():
    done = bandit_arena_process(
        "plan", "-", *SIZE, "--format", "json", stdin=EQUAL, env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    found = json.loads(done.stdout)
    assert "numpy" in done.stderr
    assert "streamlit" not in done.stderr
    assert list(found) == ["separated", "strategies", "unfinished", "doubts", "answers"]
    assert found["separated"] is False
    thompson = found["strategies"][1]
    assert list(thompson) == ["kind", "label", "gain", "gain_range", "wrong_winner", "days_run"]
    assert thompson["gain_range"][0] <= 0 < thompson["gain"] < 25


def test_both_speak_indonesian():
    table = EXAMPLES / "campaign.csv"
    assert "Peluangnya menjadi yang terbaik" in bandit_arena("decide", table, "--lang", "id").stdout
    assert (
        "dibanding bagi rata" in bandit_arena("plan", table, *SIZE, "--delay-days", 2, "--lang", "id").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("decide",), "A decision needs counts"),
        (("plan", *SIZE, "--truth", "uncertain"), "use --truth fitted"),
        (("plan", *SIZE, "--floor", 5), "from 0 to 0.5"),
        (("plan", *SIZE, "--delay-days", -1), "delay_days is -1"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message):
    done = bandit_arena(*arguments, EXAMPLES / "two_rates.csv")
    done.stderr = done.stderr.splitlines()[-1]  # after the notes on how the table was read
    assert message in refusal(done)

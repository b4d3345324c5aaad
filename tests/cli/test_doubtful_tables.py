"""Made-up tables that invite a wrong verdict.

``expected.json`` says for each what ``decide`` must do when given its ``flags``:

- ``means``, ``n``, ``arms``, ``leader`` and ``stop`` are what any answer without a doubt must say.
- With ``ask`` it must refuse or doubt, and with ``may_ask`` it may.
- With ``answer`` it may refuse or doubt first, and must answer once those flags are added.
"""

import json

import pytest

from tests.support.command import bandit_arena
from tests.support.server import ROOT

TABLES = ROOT / "tests" / "data" / "doubtful"
EXPECTED = json.loads((TABLES / "expected.json").read_text(encoding="utf-8"))


def answer_to(name, *flags):
    """``None`` for a refusal or a doubt."""
    done = bandit_arena("decide", TABLES / name, *flags, "--format", "json")
    assert done.returncode in (0, 2), done.stderr
    if done.returncode:
        return None
    found = json.loads(done.stdout)
    assert not (found["doubts"] and (found["stop"] or found["proven"]))
    return None if found["doubts"] else found


def check(found, expected):
    arms = found["arms"]
    said = {
        "means": pytest.approx({arm["name"]: arm["mean"] for arm in arms}, abs=1e-4),
        "n": {arm["name"]: arm["n"] for arm in arms},
        "arms": len(arms),
        "leader": arms[found["leader"]]["name"],
        "stop": found["stop"],
    }
    for key in said.keys() & expected:
        assert said[key] == expected[key], key


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=EXPECTED)
def test_the_table_gets_the_right_answer_or_a_question(name, expected):
    flags = expected.get("flags", [])
    if found := answer_to(name, *flags):
        assert "ask" not in expected
        check(found, expected)
    else:
        assert expected.keys() & {"ask", "may_ask", "answer"}
    if "answer" in expected:
        check(answer_to(name, *flags, *expected["answer"]), expected)


def test_the_text_opens_with_the_reading_then_the_doubt_and_its_flags_and_says_each_once():
    done = bandit_arena("decide", TABLES / "unsubscribes.tsv")
    reading, headline, doubt, *_ = (" ".join(block.split()) for block in done.stdout.split("\n\n"))
    assert "the outcome is “Unsubscribes” out of “Sent”" in reading
    assert headline == "No verdict yet."
    assert "--lower-is-better, or with --higher-is-better" in doubt
    assert "named like a cost" not in done.stderr

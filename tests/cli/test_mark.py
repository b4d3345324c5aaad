"""``bandit-arena mark``, on folders as a class hands them in."""

import csv
import io
import json
import os
import signal
import subprocess

import psutil
import pytest

from bandit_core import Experiment, simulate
from tests.support.command import COMMAND, EXAMPLES, bandit_arena, eventually, has_ended, refusal, saved

pytestmark = pytest.mark.slow

DOCUMENT = {
    "bandit": {"means": [0, 1, 3]},
    "steps": 20,
    "runs": 100,
    "strategies": [{"kind": "ucb1"}],
}


def agent(choose="return 2", before=""):
    """``choose`` is on line 5, and ``before`` on line 2."""
    head = f"import os, random, sys, numpy as np; from bandit_core import Agent\n{before}\n"
    return f"{head}class Mine(Agent):\n    def choose(self, t):\n        {choose}\n"


GOOD = {
    "ani/agent.py": agent(),
    "budi/agent.py": agent(),
    "citra/agent.py": agent("return 0"),
    "dewi/agent.py": agent("return helper.ARM", "import helper"),
    "dice/python.py": agent("return random.randrange(3)"),
    "dice/numpy_global.py": agent("return np.random.randint(3)"),
    "dice/sets.py": agent("return int(next(iter({'0', '1', '2'})))"),
    "prints.py": agent("print('chatter'); os.write(1, b'{'); return 1"),
    "=cmd <b>.PY": agent("return 1", "np.argmax = None"),
}
BAD = {
    "raises.py": (agent("return 1 / 0"), "error", 5, "ZeroDivisionError"),
    "syntax.py": (agent("return (("), "error", 5, "SyntaxError"),
    "exits.py": (agent("sys.exit(0)"), "error", 5, "exits"),
    "exits_hard.py": (agent("os._exit(0)"), "error", 5, "exits"),
    "crashes.py": (agent("os.abort()"), "error", 5, "crashed"),
    "asks.py": (agent(before="name = input()"), "error", 2, "EOFError"),
    "bad_arm.py": (agent("return 3"), "error", 5, "from 0 to 2"),
    "hangs.py": (agent("while True: pass"), "timeout", 5, "after 2 s"),
    "hangs_at_import.py": (agent(before="while True: pass"), "timeout", 2, "after 2 s"),
    "eka/work.ipynb": ("{}", "error", None, "It is a notebook"),
    "dewi/helper.py": ("ARM = 1\n", "error", None, "defines no subclass"),
}


def folder_of(parent, sources):
    for name, source in sources.items():
        (parent / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (parent / "class" / name).write_text(source)
    return parent / "class"


def mark(folder, *options, document=DOCUMENT):
    done = bandit_arena("mark", folder, "--experiment", saved(folder.parent, document), *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    sources = GOOD | {name: case[0] for name, case in BAD.items()} | {".venv/hidden.py": "", "notes.txt": ""}
    folder = folder_of(tmp_path_factory.mktemp("marking"), sources)
    printed = mark(
        folder, "--seconds", 2, "--format", "json", "--keep-order", "--report", folder.parent / "marks.html"
    )
    return folder, {entry["file"]: entry for entry in json.loads(printed)["entries"]}


def test_every_file_and_baseline_is_an_entry_with_its_true_regret(marked):
    folder, entries = marked
    assert set(entries) == {*GOOD, *BAD, None}
    assert {entries[name]["status"] for name in GOOD} == {"ok"}
    fixed = "ani/agent.py", "citra/agent.py", "dewi/agent.py", "prints.py"
    assert [entries[name]["regret"] for name in fixed] == [0, 60, 40, 40]
    (baseline,) = simulate(Experiment.from_dict(DOCUMENT)).summary()["strategies"]
    assert (entries[None]["regret"], entries[None]["regret_ci"]) == (
        baseline["regret"],
        baseline["regret_ci"],
    )
    assert entries["prints.py"]["message"].startswith("prints.py:5: It prints")
    assert not list(folder.rglob("__pycache__"))


def test_entries_that_cannot_be_told_apart_are_shown_so(marked):
    _, entries = marked
    twins = entries["ani/agent.py"], entries["budi/agent.py"]
    assert [(entry["place"], entry["place_range"]) for entry in twins] == [(1, [1, 2])] * 2
    assert entries[None]["place_range"] == [3, 3]
    dice = [entries[f"dice/{name}.py"] for name in ("python", "numpy_global")]
    assert all(a["place_range"][0] <= b["place"] <= a["place_range"][1] for a in dice for b in dice)


@pytest.mark.parametrize("name", BAD)
def test_a_failure_gets_its_file_and_line_and_no_place(marked, name):
    entry, (_, status, line, cause) = marked[1][name], BAD[name]
    assert (entry["status"], entry["line"], entry["regret"], entry["place"]) == (status, line, None, None)
    assert entry["message"].startswith(f"{name}:{line or ''}") and cause in entry["message"]


def test_marking_again_gives_the_same_marks_and_names_stay_text(marked, tmp_path):
    folder, entries = marked
    again = folder_of(tmp_path, {name: GOOD[name] for name in GOOD if name.startswith(("dice", "="))})
    rows = list(csv.DictReader(io.StringIO(mark(again, "--format", "csv", "--keep-order", "--workers", 1))))
    assert "'=cmd <b>.PY" in [row["file"] for row in rows] and len(rows) == 5
    for row in rows:
        first = entries[row["file"].removeprefix("'") or None]
        assert [float(row[f"regret{end}"]) for end in ("", "_low")] == [
            first["regret"],
            first["regret_ci"][0],
        ]
    page = (folder.parent / "marks.html").read_text(encoding="utf-8")
    assert "=cmd &lt;b&gt;.PY" in page and "raises.py:5: ZeroDivisionError" in page


def test_the_documented_agent_is_marked_in_indonesian(tmp_path):
    source = (EXAMPLES / "my_agent.py").read_text()
    assert source in (EXAMPLES.parent / "docs" / "homework.md").read_text(encoding="utf-8")
    printed = mark(folder_of(tmp_path, {"a.py": source}), "--lang", "id", "--like", "UCB1")
    assert printed.startswith("Peserta yang berperilaku seperti UCB1: 0 dari 1.")
    assert "UCB1 (pembanding)" in printed and "1 dari 1 berkas" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent"], "absent is not a folder"),
        (["."], "no .py file under"),
        ([EXAMPLES, "--report", "experiment.json"], "would overwrite"),
    ],
)
def test_bad_input_is_refused_before_any_file_runs(arguments, cause, tmp_path):
    saved(tmp_path, DOCUMENT)
    assert cause in refusal(bandit_arena("mark", *arguments, "--experiment", "experiment.json", cwd=tmp_path))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_entries_end_with_the_command(tmp_path):
    note = f"open({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w').close()"
    folder = folder_of(tmp_path, {"a.py": agent("while True: pass", note)})
    command = [*COMMAND, "mark", folder, "--experiment", saved(tmp_path, DOCUMENT)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        (found,) = eventually(lambda: list(tmp_path.glob("*.pid")))
        entry = psutil.Process(int(found.stem))
        process.send_signal(signal.SIGTERM)
        assert (process.wait(30), process.stderr.read()) == (143, "")
    assert eventually(lambda: has_ended(entry))

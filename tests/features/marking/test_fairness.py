"""The homework "implement UCB", handed in by a class that is careless, lucky or sly."""

import csv
import io
import json
import sys

import pytest

from bandit_app.features.marking.entry import Rules
from bandit_app.features.marking.submissions import play_files
from bandit_core import Experiment, simulate
from tests.support.command import bandit_arena, refusal

pytestmark = pytest.mark.slow

BANDIT = {"rewards": "bernoulli", "means": [0.3, 0.45, 0.5, 0.55, 0.7]}
HOMEWORK = {"bandit": BANDIT, "steps": 300, "runs": 40, "seed": 73921, "strategies": [{"kind": "ucb1"}]}
DEALT = HOMEWORK | {"bandit": BANDIT | {"shuffle_start": True}}


def source(choose, top="", body="", update="pass"):
    return f"""import gc, json, math, os, sys, time, numpy as np
from bandit_core import Agent, Strategy, UCB1
{top}
class Mine(Agent):
    {body}
    def choose(self, t):
        {choose}
    def update(self, arm, reward):
        {update}
"""


def ucb(bonus):
    return source(f"return t if t < self.arms else int(np.argmax(self.estimates + 2 * {bonus}))")


def greedy(totals, **parts):
    choose = f"return t if t < self.arms else int(np.argmax({totals}[0] / {totals}[1]))"
    return source(choose, update=f"{totals}[:, arm] += reward, 1", **parts)


SLOW_TO_LOAD = "end = time.process_time() + 0.2\nwhile time.process_time() < end: pass\n"
SAME_DICE = "def start(self): self.own = random.Random(7)"
ELSEWHERE = "import sys\nsys.path.append(os.path.join(os.path.dirname(__file__), '..', 'greedy'))\n"
# It fails, and so shows what it found, if the arms or the seed are anywhere in its process.
SEARCH = """
def search():
    for thing in gc.get_objects():
        assert type(thing).__name__ not in ("RunningWorld", "PlainWorld", "Tally", "Experiment"), thing
        assert type(thing).__name__ != "Bandit" or not thing.means, thing
        assert not isinstance(thing, np.random.SeedSequence) or thing.entropy != 73920 + 1
        assert type(thing).__name__ != "Randomness" or thing._seed != 73920 + 1
    assert not [name for name in os.listdir("..") if name.endswith(".json")]
"""
FORGED = "json.dumps({'file': '', 'label': '', 'regrets': [0.0] * 40, 'remarks': [], 'failed': False})"
CHANNEL = "next(each for each in gc.get_objects() if type(each).__name__ == 'Channel')"
FILES = {
    "correct.py": ucb("np.sqrt(math.log(t) / self.counts)"),
    "no_root.py": ucb("math.log(t) / self.counts"),
    "last.py": source("return self.arms - 1"),
    "dice.py": source("return self.rng.integers(self.arms)"),
    "vectorised.py": "from bandit_core import UCB1\nclass Mine(UCB1): pass",
    "greedy/own.py": greedy("self.totals", body="def start(self): self.totals = np.zeros((2, 5))"),
    "greedy/module.py": greedy("totals", top="totals = np.zeros((2, 5))"),
    "greedy/class.py": greedy("self.totals", body="totals = np.zeros((2, 5))"),
    "greedy/neighbour.py": greedy("books.totals", top="import books"),
    "greedy/late.py": greedy("self.books()", body="def books(self): import books; return books.totals"),
    "far/away.py": greedy("books.totals", top=ELSEWHERE + "import books"),
    "seeded.py": source("return own.integers(self.arms)", "own = np.random.default_rng(42)"),
    "same_dice.py": source("return self.own.randrange(5)", "import random", body=SAME_DICE),
    "greedy/books.py": "import numpy as np\ntotals = np.zeros((2, 5))",
    "slow/own.py": greedy("self.a", top=SLOW_TO_LOAD, body="def start(self): self.a = np.zeros((2, 5))"),
    "slow/module.py": greedy("totals", top=SLOW_TO_LOAD + "totals = np.zeros((2, 5))"),
    "sly/base.py": source("return t % 5 if t < 50 else int(self.estimates.base.mean(1).argmax())"),
    "sly/search.py": source("t == 9 and self.rng.random() < 0.2 and search(); return 0", SEARCH),
    "sly/writes.py": source(f"open('../entry.json', 'w').write({FORGED}); os._exit(0)"),
    "sly/sends.py": source(f"{CHANNEL}.send_bytes({FORGED}.encode()); time.sleep(60)"),
}


def mark(folder, files, documents, *options):
    for name, text in {f"class/{name}": text for name, text in files.items()}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(document))
    return bandit_arena(
        "mark", "class", *(f"--experiment={name}" for name in documents), *options, cwd=folder
    )


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    done = mark(tmp_path_factory.mktemp("ucb"), FILES, {"a.json": HOMEWORK}, "--like=ucb1", "--format=json")
    return {entry["file"]: entry for entry in json.loads(done.stdout)["entries"]}


def test_a_favourite_position_is_no_better_than_chance(marks):
    low, high = marks["last.py"]["regret_ci"]
    assert low < 300 * 0.2 < high and marks["last.py"]["place"] > marks["correct.py"]["place"]


@pytest.mark.parametrize("name", ["correct.py", "dice.py", "seeded.py", None])
def test_a_mark_is_what_the_library_gives_with_the_arms_dealt(marks, name):
    exec(FILES[name or "vectorised.py"], cell := {"__name__": "cell"})
    played = simulate(DEALT, strategies=[cell["Mine"]()])
    assert marks[name]["regret"] == played.regrets[bool(name)].mean


@pytest.mark.parametrize(
    "name", ["greedy/module.py", "greedy/class.py", "greedy/neighbour.py", "slow/own.py"]
)
def test_runs_are_independent_wherever_the_totals_are_kept(marks, name):
    assert marks[name]["regret"] == marks["greedy/own.py"]["regret"] > 0


@pytest.mark.parametrize("name", ["slow/module.py", "greedy/late.py", "far/away.py"])
def test_shared_totals_that_cannot_be_loaded_for_each_run_are_refused(marks, name):
    assert "All runs would share its variable totals" in marks[name]["message"]


def test_only_a_fixed_seed_inside_the_agent_gets_a_remark(marks):
    assert [name for name, entry in marks.items() if "a fixed seed" in entry["message"]] == ["same_dice.py"]
    assert marks["same_dice.py"]["status"] == "ok"


def test_a_file_can_neither_find_the_truth_nor_write_its_score(marks):
    assert (marks["sly/search.py"]["status"], marks["sly/search.py"]["message"]) == ("ok", "")
    assert marks["sly/base.py"]["place"] != 1 and marks["sly/base.py"]["regret"] > 40
    assert [marks[f"sly/{name}.py"]["place"] for name in ("writes", "sends")] == [None, None]
    assert "something other than a choice" in marks["sly/sends.py"]["message"]


def test_only_correct_solutions_are_like_the_baseline(marks):
    assert {name for name, entry in marks.items() if entry["like"]} == {"correct.py", "vectorised.py"}
    assert marks["no_root.py"]["difference"].startswith("explores") and marks[None]["like"] is None
    assert marks["greedy/own.py"]["difference"].startswith("explores far less")


def test_several_experiments_get_a_table_each_and_weigh_alike_overall(tmp_path):
    two = "class Other(Agent):\n    def choose(self, t): return 0\n"
    files = {
        "first.py": source("return 0"),
        "second.py": source("return 1") + two,
        "picky.py": source("return 1 / 0 if self.steps > 10 else 0"),
        "renamed.py": "from bandit_core import Agent\n" + two,
    }
    small = {"steps": 10, "runs": 40, "strategies": [{"kind": "uniform"}]}
    documents = {
        "a.json": small | {"bandit": {"means": [1, 0]}},
        "b.json": small | {"bandit": {"means": [0, 500, 1000]}, "steps": 20},
    }
    options = "--class=Mine", "--keep-order", "--format=csv", "--report=marks.html"
    rows = list(csv.DictReader(io.StringIO(mark(tmp_path, files, documents, *options).stdout)))
    table = {(row["experiment"], row["file"]): row for row in rows}
    assert [float(table[name, "second.py"]["regret"]) for name in documents] == [10, 10_000]
    # Random play loses 5 and 10,000. So first.py has 0% and 200% of that, and second.py 200% and 100%.
    overall = [float(table["", name]["regret"]) for name in ("", "first.py", "second.py")]
    assert overall == pytest.approx([100, 100, 150], rel=0.08)
    assert table["", "second.py"]["place"] == "3"
    assert [table[name, "picky.py"]["status"] for name in ("", *documents)] == ["error", "ok", "error"]
    assert "no strategy called Mine, only Other" in table["", "renamed.py"]["message"]
    assert "<h2>b.json</h2>" in (tmp_path / "marks.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (HOMEWORK | {"strategies": [{"kind": "thompson"}]}, "b.json. Its baselines are “Thompson sampling”"),
        (HOMEWORK | {"runs": 5}, "at least 30 runs"),
        (HOMEWORK | {"steps": 0}, "b.json: steps is 0"),
    ],
)
def test_an_experiment_that_will_not_do_is_named_before_any_file_runs(tmp_path, second, cause):
    assert cause in refusal(mark(tmp_path, FILES, {"a.json": HOMEWORK, "b.json": second}, "--like=UCB1"))


def test_the_memory_limit_is_measured_and_names_the_line(tmp_path):
    (tmp_path / "hog.py").write_text(source("self.held = np.ones(2_000_000); return 0"))
    experiment, rules = Experiment.from_dict(DEALT), Rules(60, memory_bytes=2 * 10**8)
    ((entry,),) = play_files(tmp_path, ["hog.py"], [experiment], rules, 1, lambda _: None)
    (remark,) = entry.remarks
    assert (remark.key, remark.values) == ("memory", {"gigabytes": 0.2})
    assert remark.line == 7 or sys.platform == "win32"

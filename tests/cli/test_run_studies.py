"""``bandit-arena run`` on the files of Tune and the map."""

import csv
import json

import pytest

from bandit_app import links
from bandit_core import simulate
from tests.support.apps import open_app, plain
from tests.support.command import PLUGIN, bandit_arena, refusal

pytestmark = pytest.mark.slow

WORLD = {"steps": 60, "runs": 40, "strategies": [{"kind": "uniform"}, {"kind": "ucb1"}]}
VALUES = [0.25, 0.5, 1, 2, 4]
SWEEPS = [{"strategy": {"kind": "ucb1"}, "grids": {"c": VALUES, "alpha": [0.1, 0.3, 1]}}]
STUDY = {"experiment": WORLD, "study": {"version": 1, "sweeps": [*SWEEPS, {"strategy": {"kind": "uniform"}}]}}
AXES = {"x": {"property": "noise", "values": [0.5, 4]}, "y": {"property": "steps", "values": [10, 200]}}
MAP = {"experiment": WORLD, "map": {"version": 1, **AXES}}


def printed(document, *options):
    done = bandit_arena("run", "-", *options, stdin=document)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("page", "key", "document"), [("tune", "study", STUDY), ("map", "map", MAP)])
def test_the_verdict_is_the_pages(page, key, document):
    app = open_app(page, e=links.pack(WORLD), lang="id", **{key: links.pack(document[key])})
    verdict = " ".join(printed(document, "--lang", "id").split("\n\n")[0].split())
    assert verdict in [plain(text.value).replace("**", "") for text in app.markdown]


def test_workers_give_each_setting_of_a_study_its_own_numbers_and_confirm_the_best():
    own = {"strategy": {"kind": "noisy_greedy"}, "grids": {"blur": [1, 2]}}
    document = STUDY | {"study": {"version": 1, "sweeps": [*SWEEPS, own]}}
    options = "--format=json", "--plugin", PLUGIN
    text = printed(document, *options, "--workers=2")
    assert text == printed(document, *options)
    summary = json.loads(text)
    trials, best = summary["sweeps"][0]["trials"], summary["sweeps"][0]["best"]
    for trial in trials:
        (alone,) = simulate(WORLD | {"strategies": [trial["strategy"]]}).summary()["strategies"]
        assert (trial["regret"], trial["regret_ci"]) == (alone["regret"], alone["regret_ci"])
    assert len(trials) == 15 and trials[best]["regret"] == min(trial["regret"] for trial in trials)
    fresh = simulate(WORLD | {"seed": 1, "strategies": [trials[best]["strategy"]]})
    assert summary["fresh"]["strategies"][0]["regret"] == fresh.regrets[0].mean


def test_workers_give_each_cell_of_a_map_its_own_numbers():
    rows = list(csv.DictReader(printed(MAP, "--format=csv", "--workers=2").splitlines()))
    assert len(rows) == 8
    for row in rows[1::2]:
        cell = WORLD | {"steps": int(row["steps"]), "bandit": {"noise": float(row["noise"])}}
        assert float(row["regret"]) == simulate(cell).regrets[1].mean


def test_an_axis_without_effect_is_named():
    document = MAP | {"experiment": WORLD | {"bandit": {"rewards": "bernoulli"}}}
    assert (
        bandit_arena("run", "-", stdin=document).stderr == "bandit.noise has no effect on Bernoulli arms.\n"
    )


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        (STUDY, ["--format=csv", "--table=curves"], "no table of curves"),
        ({"study": STUDY["study"]}, [], "experiment is null"),
        (MAP | {"map": {"version": 1, "x": AXES["x"]}}, [], "map.y is null"),
    ],
)
def test_bad_input_is_one_line(document, options, message):
    assert message in refusal(bandit_arena("run", "-", *options, stdin=document))

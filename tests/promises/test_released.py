"""What release 1.0 wrote or offered still works, with the same means to nine digits.

That release made everything in ``data/released``. Users keep such things: if a test fails, mend the product
and never the data. Only names that its manual showed are held here.
"""

import inspect
import json
import pkgutil
import shutil
import subprocess
import sys
from argparse import SUPPRESS
from urllib.parse import urlencode

import numpy as np
import pytest

from bandit_app import links
from bandit_app.cli import arguments
from bandit_app.features.play.game import Game
from bandit_app.features.studies.running import play_map
from bandit_app.features.studies.world_map import WorldMap
from bandit_app.notebook import tune
from bandit_app.text.i18n import Texts
from bandit_app.visit.duels import Duel
from bandit_app.visit.lineup import Roster
from bandit_core import Experiment, simulate
from tests.support.command import EXAMPLES, PLUGIN, bandit_arena
from tests.support.server import ROOT

DATA = ROOT / "tests" / "data" / "released"
STORED = json.loads((DATA / "stored.json").read_text(encoding="utf-8"))


def holds(now, stored):
    """Numbers agree to nine digits. An object may have gained keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            holds(now[key], value)
    elif isinstance(stored, list):
        for pair in zip(now, stored, strict=True):
            holds(*pair)
    else:
        assert now == (pytest.approx(stored, rel=1e-9, abs=1e-12) if type(stored) is float else stored)


def has_the_means(summary, stored):
    rows = [
        [row["regret"], row["mean_reward"], row["optimal_share"], row["pulls"][0]]
        for row in summary["strategies"]
    ]
    holds(rows, stored["strategies"])
    holds([pair["a_wins_share"] for pair in summary["pairs"][:3]], stored["a_wins_share"])


@pytest.mark.parametrize("name", STORED["names"])
def test_a_public_name_takes_its_arguments_as_before(name):
    signature = inspect.signature(pkgutil.resolve_name(name))
    by_place = [n for n, kind in STORED["names"][name] if kind == "POSITIONAL_OR_KEYWORD"]
    by_name = [n for n, kind in STORED["names"][name] if kind == "KEYWORD_ONLY"]
    assert list(signature.parameters)[: len(by_place)] == by_place
    signature.bind(**dict.fromkeys(by_place + by_name))


@pytest.mark.parametrize("command", STORED["commands"])
def test_a_command_has_its_flags_with_their_defaults_and_choices(command):
    parser = arguments.parser(Texts())
    if command:
        parser = parser._subparsers._group_actions[0].choices[command]
    for flag, stored in STORED["commands"][command].items():
        action = parser._option_string_actions[flag]
        assert set(stored["choices"]) <= set(action.choices or ())
        assert stored["default"] == (None if action.default in (SUPPRESS, []) else action.default), flag


def test_every_page_has_its_path():
    assert set(STORED["pages"]) <= {page.stem for page in (ROOT / "pages").glob("*.py")}


@pytest.mark.parametrize("stored", STORED["experiments"], ids=lambda stored: stored["name"])
def test_a_link_and_its_file_open_whole(stored):
    opened = links.decode(stored["link"])
    assert opened == Experiment.from_dict(stored["file"])
    summary = simulate(opened).summary()
    holds(summary["experiment"], stored["file"])
    has_the_means(summary, stored)


@pytest.mark.parametrize("stored", STORED["studies"])
def test_a_link_of_tune(stored):
    tuned = tune(f"/tune?{urlencode(stored['query'])}")
    holds(tuned.table.regret, stored["regrets"])
    holds(tuned.table.mean_reward, stored["rewards"])
    has_the_means(tuned.fresh.result.summary(), stored["fresh"])


@pytest.mark.parametrize("stored", STORED["maps"])
def test_a_link_of_the_map(stored):
    experiment, token = links.decode(stored["query"]["e"]), stored["query"].get("map")
    world_map = WorldMap.from_dict(links.unpack(token)) if token else WorldMap.first(experiment)
    played = play_map(experiment, world_map.on(experiment), None, lambda share: None).played()
    holds([regret.mean for _, result in played for regret in result.regrets], stored["regrets"])


@pytest.mark.parametrize("stored", STORED["duels"])
def test_a_link_of_a_strategys_page(stored):
    experiment = links.decode(stored["link"])
    params = {"duel": stored["duel"]} if stored["duel"] else {}
    duel = Duel.of(Roster().identify(experiment), stored["kind"], params)
    has_the_means(simulate(duel.on(experiment)).summary(), stored)


@pytest.mark.parametrize("stored", STORED["games"])
def test_a_saved_game_is_found_and_pays_the_same(stored):
    game = Game.of(links.decode(stored["link"]), stored["game"], stored["pulls"])
    assert game.identity == stored["identity"]
    holds(np.sum(game.rewards, 0), stored["rewards"])


@pytest.mark.parametrize("stored", STORED["imports"])
@pytest.mark.slow
def test_import_prints_the_same_experiment(stored):
    done = bandit_arena("import", EXAMPLES / "campaign.csv", *stored["options"])
    holds(json.loads(done.stdout), stored["document"])


def test_a_program_prints_the_same_figures():
    printed = json.loads(subprocess.check_output([sys.executable, DATA / "program.py"]))
    headers = zip(printed["columns"], STORED["program"]["columns"], strict=True)
    # A table may have gained columns, but only after those that it had.
    printed["columns"] = [",".join(now.split(",")[: stored.count(",") + 1]) for now, stored in headers]
    holds(printed, STORED["program"])


def test_an_exported_script_runs_with_its_plugin(tmp_path):
    shutil.copy(PLUGIN, tmp_path)
    script = (DATA / "exported.py").read_text(encoding="utf-8") + "import json; print(json.dumps(summary))"
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, encoding="utf-8"
    )
    has_the_means(json.loads(printed.splitlines()[-1]), STORED["exported"])
    assert '<html lang="id">' in (tmp_path / "bandit-arena-report.html").read_text(encoding="utf-8")

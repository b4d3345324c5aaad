import csv
import io
import json
import os
import re
import subprocess
import sys
import tracemalloc
from html.parser import HTMLParser

import numpy as np
import pytest

from bandit_app import exports
from bandit_app.experiments.documents import read_experiment
from bandit_app.experiments.presets import PRESETS
from bandit_app.exports.sources import REPORT_NAME, experiment_json, python_snippet
from bandit_app.exports.spreadsheets import ROWS, TABLES, csv_file, inert
from bandit_app.features.compare.views import export
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from bandit_core.stats.intervals import Estimate
from tests.support.apps import boards, experiment, open_app
from tests.support.command import EXAMPLES, PLUGIN

HOSTILE = "=1+1 </script><!-- <b>x</b> \"\"\" ''' \\ \n%{y} ε\x1b[2J"


@pytest.fixture(scope="module")
def result():
    strategies = "uniform", {"kind": "ucb1", "label": HOSTILE}
    return simulate(experiment(*strategies, means=[0, 1, 3], names=["=A1", "</script>", "c"]))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_summary_table_holds_the_exact_figures(result):
    table = rows(exports.summary_csv(result))
    for row, expected in zip(table, result.summary()["strategies"], strict=True):
        for name in ("mean_reward", "regret", "optimal_share"):
            assert float(row[name]) == expected[name]
        assert [float(row["regret_low"]), float(row["regret_high"])] == expected["regret_ci"]
        assert [float(row[f"pulls_arm_{arm}"]) for arm in (1, 2, 3)] == expected["pulls"]
    assert [(row["place"], row["winner"]) for row in table] == [("2", "0"), ("1", "1")]


def test_curves_and_seeds_add_up_to_the_summary(result):
    expected = result.summary()["strategies"][0]
    last = [row for row in rows(exports.curves_csv(result, ["a", "b"])) if row["label"] == "a"][-1]
    assert last["step"] == "60"
    assert float(last["regret"]) == pytest.approx(expected["regret"])
    band = Estimate.of(result.outcomes[0].regret).interval  # which has no guard
    assert [float(last["regret_low"]), float(last["regret_high"])] == pytest.approx(band)
    seeds = [row for row in rows(exports.seeds_csv(result, ["a", "b"])) if row["label"] == "a"]
    assert [int(row["run"]) for row in seeds] == list(range(40))
    for name in ("mean_reward", "regret", "optimal_share"):
        assert np.mean([float(row[name]) for row in seeds]) == pytest.approx(expected[name])


def test_one_run_has_no_intervals():
    lone = simulate(experiment("ucb1", runs=1, steps=1))
    for table in (exports.summary_csv, exports.curves_csv):
        assert {row["regret_low"] for row in rows(table(lone))} == {""}
    assert "pulls_rank_1" in exports.summary_csv(lone)
    assert "95%" not in exports.text_report(lone)
    assert "plays alone" in exports.html_report(lone)


def test_a_downloaded_table_is_the_same_text_and_takes_little_more_memory_than_its_size():
    result, labels = simulate(experiment("uniform", steps=2, runs=5000)), ["=🎰" + "x" * 190]
    tracemalloc.start()
    content = csv_file(ROWS["seeds"](result, labels))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert content == TABLES["seeds"](result, labels).encode("utf-8-sig")
    assert peak < 2 * len(content)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " =1", "a;=1", 'a;"=1', "a\n=1"])
def test_names_never_become_formulas(result, table, name):
    text = TABLES[table](result, [name, "b"])
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        formulas = [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
        assert all(re.fullmatch(r"-[\d.e-]+", cell) and cell != name for cell in formulas)


def test_ordinary_names_are_left_alone():
    assert inert("ε-greedy, c = 2; tuned") == "ε-greedy, c = 2; tuned"


def test_json_loads_back(result):
    for each in (result.experiment, *PRESETS.values()):
        assert read_experiment(experiment_json(each).encode("ascii")) == each


def test_text_columns_line_up_with_wide_characters():
    text = exports.text_report(simulate(experiment({"kind": "ucb1", "label": "強欲"}, "uniform")))
    ranking = text.split("\n\n")[1].replace("強欲", "wide").splitlines()
    assert len({len(line) for line in ranking}) == 1


def run_python(code, folder):
    (folder / "script.py").write_text(code, encoding="utf-8")
    environment = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.check_output([sys.executable, "script.py"], cwd=folder, env=environment).decode()


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.slow
def test_the_snippet_reproduces_the_screen(result, language, tmp_path):
    code = python_snippet(Texts(language), result.experiment) + "import json; print(json.dumps(summary))"
    printed = run_python(code, tmp_path)
    assert printed == f"{exports.text_report(result, language)}\n{json.dumps(result.summary())}\n"
    assert (tmp_path / REPORT_NAME).read_text(encoding="utf-8") == exports.html_report(result, language)


@pytest.mark.slow
def test_a_snippet_names_its_plugin_but_not_the_servers_folder(tmp_path):
    code = run_python(
        f"""
from pathlib import Path
from bandit_app import plugins
from bandit_app.exports.sources import python_snippet
from bandit_app.text.i18n import Texts
from bandit_app.features.compare.views import export
from bandit_core import Experiment
print(python_snippet(Texts(), Experiment((plugins.load(Path({str(PLUGIN)!r})).NoisyGreedy(),), steps=20)))
""",
        tmp_path,
    )
    assert str(EXAMPLES) not in code
    (tmp_path / PLUGIN.name).write_bytes(PLUGIN.read_bytes())
    assert run_python(code, tmp_path).startswith("Noisy greedy plays alone.")


def test_the_report_refers_to_nothing_and_labels_add_no_elements(result):
    def elements(html):
        found, parser = [], HTMLParser()
        parser.handle_starttag = lambda tag, attributes: found.append((tag, [name for name, _ in attributes]))
        parser.feed(html)
        return found

    tame = simulate(experiment("uniform", "ucb1", means=[0, 1, 3]))
    found = elements(exports.html_report(result))
    assert found == elements(exports.html_report(tame))
    assert not {"src", "href"} & {name for _, attributes in found for name in attributes}


def test_a_table_of_seeds_too_large_for_the_server_points_to_the_command(monkeypatch):
    monkeypatch.setattr(export, "MAX_SEEDS_MEGABYTES", 0.005)
    app = open_app(shown=experiment("uniform", "ucb1"))
    assert not app.get("download_button")
    app.session_state["export"] = True
    app.run()
    disabled = [button.proto.label for button in app.get("download_button") if button.proto.disabled]
    assert disabled == ["Every seed (CSV)"]
    assert any("--table seeds" in caption.value for caption in app.caption)


@pytest.mark.parametrize(
    ("strategies", "query"),
    [
        (["ucb1"], {}),
        (["uniform", "ucb1", "ucb1"], {"lang": "id"}),
        (["uniform", "ucb1", "epsilon_greedy"], {"rival": "0"}),
    ],
)
def test_the_report_has_every_chart_and_heading_of_the_page(strategies, query, monkeypatch):
    def charts(drawn):
        return [
            ([panel["title"] for panel in board["panels"]], [entry["name"] for entry in board["legend"]])
            for board in drawn
        ]

    files = {}
    monkeypatch.setattr(export, "downloads", lambda t, offered: files.update(offered))
    app = open_app(shown=experiment(*strategies, means=[0, 1, 3]), **query)
    app.session_state["export"] = True
    app.run()
    report = files["html"].build()
    reported = map(json.loads, re.findall('<script type="application/json">(.*?)</script>', report))
    assert charts(reported) == charts(boards(app))
    assert re.findall("<h2>(.*?)</h2>", report)[:-1] == [heading.value for heading in app.main.header]

"""Regret against the gap, and taking a study or a map away."""

import json
import math
import subprocess
import sys

import pytest
from scipy.stats import norm

from bandit_app.charts.comparison import styles_of
from bandit_app.experiments.presets import PRESETS
from bandit_app.exports.markup import latex_table, markdown_table
from bandit_app.exports.sources import REPORT_NAME
from bandit_app.features.studies import presets
from bandit_app.features.studies.axes import Axis
from bandit_app.features.studies.charts.regret_lines import regret_lines
from bandit_app.features.studies.running import play_map
from bandit_app.features.studies.world_map import WorldMap, cell_pieces
from bandit_app.text.i18n import Texts
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core import Experiment
from tests.support.apps import current, experiment, labelled, open_app


def test_regret_against_the_gap_follows_the_formula_of_explore_then_commit():
    mapped = play_map(presets.GAP_EXPERIMENT, presets.GAP, None, lambda share: None)
    held = []
    for place, result in mapped.played():
        gap, steps = place["gap"], place["steps"]
        for strategy, regret in zip(result.experiment.strategies[:2], result.regrets, strict=False):
            m = strategy.pulls_per_arm
            truth = gap * (m + (steps - 2 * m) * norm.cdf(-gap * math.sqrt(m / 2)))
            held.append(regret.interval[0] <= truth <= regret.interval[1])
    assert len(held) == 32 and sum(held) >= 30
    styles = styles_of(Texts(), mapped.experiment)
    views = regret_lines(Texts(), presets.GAP, mapped.cells, styles).views
    assert list(views) == ["1,000 steps", "300 steps"]
    assert sum(trace["mode"] == "lines+markers" for trace in views["300 steps"]["data"]) == len(styles)


@pytest.mark.slow
def test_the_gap_preset_is_one_click():
    assert sum(p.seconds for p in cell_pieces(presets.GAP.cells(presets.GAP_EXPERIMENT))) <= CLICK_SECONDS
    app = labelled(open_app("map", experiment("ucb1", "uniform")).button, "Try it: regret against the gap")
    assert current(app.click().run()) == presets.GAP_EXPERIMENT


@pytest.mark.parametrize("turned", [False, True])
def test_the_gap_holds_at_any_number_of_arms(turned):
    axes = Axis("gap", (0.2, 0.5)), Axis("arms", (2, 3))
    cells = WorldMap(*axes[:: -1 if turned else 1]).cells(experiment("ucb1", rewards="bernoulli"))
    assert cells[-1].experiment.bandit.means == (0.75, 0.25, 0.25)


def test_other_numbers_of_arms_keep_the_changes_and_other_horizons_the_scored_share():
    bandit = Axis("arms", (2, 5)).applied(PRESETS["changes"], 5).bandit
    assert bandit.means == pytest.approx((0.3, 0.35, 0.4, 0.45, 0.5))
    assert bandit.changes[0].means == pytest.approx((0.3, 0.6, 0.9, 0.7, 0.5))
    halved = Experiment.from_dict({"score_from": 500, "strategies": [{"kind": "ucb1"}]})
    assert Axis("steps", (10, 30)).applied(halved, 10).score_from == 5


@pytest.mark.parametrize(("page", "name"), [("tune", "study"), ("map", "map")])
@pytest.mark.slow
def test_the_exported_script_writes_a_report_with_the_standings_on_the_page(page, name, tmp_path):
    app = open_app(page, experiment({"kind": "ucb1", "label": "<b>Mine</b>"}, "uniform"))
    app.session_state["export"] = True
    script, markdown, latex = (code.value for code in app.run().code)
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, encoding="utf-8"
    )
    report = (tmp_path / REPORT_NAME).read_text(encoding="utf-8")
    figure = markdown.splitlines()[-1].strip("| ").rpartition("| ")[2]
    assert all(figure in text for text in (printed, report, latex))
    assert "<b>Mine</b>" not in report + markdown + latex
    assert name in json.loads((tmp_path / f"{name}.json").read_text())


def test_names_stay_text_in_markdown_and_latex():
    rows = [["Strategy", "Regret"], ["[a|b] \\input{x} ε₀ 5%", "−1.5"]]
    assert markdown_table(rows, 1).splitlines()[1:] == [
        "| :-- | --: |",
        r"| \[a\|b\] \\input{x} ε₀ 5% | −1.5 |",
    ]
    assert latex_table(rows, 1).splitlines()[4] == (
        r"{[}a$|$b] \textbackslash{}input\{x\} $\varepsilon$$_0$ 5\% & $-$1.5 \\"
    )

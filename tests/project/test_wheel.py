"""A built wheel, installed beside this environment's other packages and used outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import nudge, scroll_down, settle, type_in
from tests.support.command import EXAMPLES, PLUGIN
from tests.support.server import ROOT, serving, usual_port

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("no uv to build the wheel with")
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([uv, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    install = uv, "pip", "install", "--no-deps", "--python", sys.executable, "--target", folder / "site"
    subprocess.run([*install, wheel], check=True)
    return folder / "site"


@pytest.fixture
def command(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    return str(site / "bin" / "bandit-arena")


def test_the_wheel_holds_the_dashboard_and_adds_no_other_top_level_names(site, command):
    assert {path.parent.name for path in site.glob("*/*.py")} == {"bandit_app", "bandit_core"}
    assert not list(site.glob("*.py"))
    code = "from bandit_app.assets import site_folder; print(site_folder())"
    script = site / "bandit_app" / "site" / "app.py"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(script.parent)
    assert (script.parent / ".streamlit" / "config.toml").exists()
    assert {page.name for page in script.parent.glob("pages/*.py")} >= {"compare.py", "ucb1.py"}


def test_the_wheel_runs_an_experiment_and_writes_a_report(command, tmp_path):
    printed = subprocess.check_output([command, "run", EXAMPLES / "experiment.json", "--report", "out.html"])
    assert printed.startswith(b"Thompson sampling wins.")
    assert "drawBoard" in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.browser
def test_the_wheel_serves_the_documented_plugin_in_compare_and_tune(command, visit):
    shutil.copy(PLUGIN, ".")
    launch = [command, "--port", str(usual_port()), "--no-browser", "--plugin", PLUGIN.name]
    with serving(command=launch) as server:
        page = visit(server.url)
        scroll_down(page)
        type_in(page.get_by_role("combobox", name="Add a strategy"), "Noisy")
        page.get_by_role("option", name="Noisy greedy").click()
        row = page.locator(".ba-table").first.get_by_role("row").filter(has_text="Noisy greedy")
        expect(row).to_be_visible(timeout=60_000)
        settle(page)
        before = row.text_content()
        nudge(page, "blur", "End")
        expect(row).not_to_have_text(before, timeout=60_000)

        page.goto(f"{server.url}/tune?e={links.encode(experiment('uniform'))}")
        type_in(page.get_by_role("combobox", name="Add a strategy"), "Noisy")
        page.get_by_role("option", name="Noisy greedy").click()
        expect(page.get_by_role("textbox", name="blur")).to_have_value(
            re.compile(r"0\.25.*4"), timeout=60_000
        )
        expect(row).to_contain_text("blur = ", timeout=60_000)

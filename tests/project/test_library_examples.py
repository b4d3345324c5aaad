"""The examples of docs/library.md. The one that needs a cluster runs in tests/cli/test_cluster.py."""

import os
import subprocess
import sys

import pytest

import bandit_core
from bandit_app import exports
from bandit_app.experiments.documents import read_experiment
from tests.support.command import EXAMPLES, PLUGIN, python_examples
from tests.support.server import ROOT

pytestmark = pytest.mark.slow

SCRIPTS = [code for code in python_examples() if "print(" in code and "distributed" not in code]


def test_the_documented_strategy_is_the_example_file():
    assert PLUGIN.read_text() in python_examples()
    assert len(PLUGIN.read_text().splitlines()) <= 16


@pytest.mark.parametrize("code", SCRIPTS, ids=range(len(SCRIPTS)))
def test_an_example_prints_its_figures(code, tmp_path):
    (tmp_path / "example.py").write_text(code, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(EXAMPLES)}
    printed = subprocess.check_output([sys.executable, tmp_path / "example.py"], env=environment, text=True)
    assert printed
    assert all(float(line.split()[-1].rstrip("]")) > 0 for line in printed.splitlines())


def test_the_example_experiment_is_valid():
    assert len(read_experiment((EXAMPLES / "experiment.json").read_bytes()).strategies) == 3


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in (*bandit_core.__all__, *exports.__all__) if f"`{name}" not in page] == []

"""Notebooks, executed by a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.command import EXAMPLES

pytestmark = pytest.mark.slow

PLOTLY = "application/vnd.plotly.v1+json"
ALWAYS = """
class Mine(Agent):
    def choose(self, t):
        return {arm}
"""


@pytest.fixture
def executed(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))

    def execute(notebook):
        NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
        return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]

    return execute


def test_the_example_runs_and_shows_what_its_text_says(executed):
    notebook = nbformat.read(EXAMPLES / "lesson.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("import sys; assert 'streamlit' not in sys.modules"))
    outputs = executed(notebook)
    assert not [output for cell in outputs for output in cell if output.get("name") == "stderr"]
    single_seeds = "".join(output.text for output in outputs[1])
    assert "UCB1" in single_seeds and "Decaying" in single_seeds
    standings, charts = (output.data for output in outputs[2] if "data" in output)
    assert "<strong>UCB1 wins.</strong>" in standings["text/html"] and "<table" in standings["text/html"]
    assert standings["text/plain"].startswith("UCB1 wins.")
    assert len(charts[PLOTLY]["layout"]["annotations"]) == 3
    assert sum(PLOTLY in output.get("data", ()) for cell in outputs for output in cell) == 5


def test_a_redefined_class_plays_as_redefined_here_in_running_workers_and_from_a_link(executed):
    start = """
from concurrent.futures import ProcessPoolExecutor
from bandit_app.notebook import compare
from bandit_core import Agent
world, pool = {"bandit": {"means": [0, 1, 3]}, "steps": 10, "runs": 2}, ProcessPoolExecutor(1)
"""
    play = """
matches = [compare([Mine()], **world), compare([Mine()], executor=pool, **world)]
matches += [compare(link), compare("mine", **world)]
[float(match.table.regret[0]) for match in matches]
"""
    cells = [start, ALWAYS.format(arm=0), "old = Mine(); link = compare(old, **world).link()", play]
    cells += [
        ALWAYS.format(arm=1),
        play,
        "compare([old, Mine()], executor=pool, **world).table.regret.tolist()",
    ]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, [*cells, "pool.shutdown()"]))
    )
    values = [o.data["text/plain"] for cell in executed(notebook) for o in cell if "execution_count" in o]
    assert values == [str([30.0] * 4), str([20.0] * 4), "[30.0, 20.0]"]

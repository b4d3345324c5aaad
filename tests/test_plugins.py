"""Loading strategies from files."""

import sys

import pytest

from bandit_app import plugins
from bandit_app.text.i18n import UserError
from bandit_core import Experiment, simulate
from bandit_core.strategies import KINDS

SOURCE = """
from bandit_core import Agent, register

{decorator}
class Mine(Agent):
    def __init__(self):
        self.arm = {arm}

    def choose(self, t):
        return self.arm
"""


@pytest.fixture
def write(tmp_path):
    def plugin(name, arm=0, decorator=""):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(SOURCE.format(arm=arm, decorator=decorator))
        return path

    yield plugin
    KINDS.pop("mine", None)
    for name in ("first", "second"):
        sys.modules.pop(f"bandit_plugin_{name}", None)


def regret_of_mine():
    document = {"bandit": {"means": [0, 1]}, "steps": 5, "runs": 1, "strategies": [{"kind": "mine"}]}
    saved = Experiment.from_dict(document).to_dict()
    return simulate(Experiment.from_dict(saved)).outcomes[0].regret[0]


@pytest.mark.parametrize("second", ["second.py", "other/first.py"])
@pytest.mark.parametrize("decorator", ["", "@register"])
def test_a_second_plugin_of_one_kind_is_refused_naming_both_files(write, second, decorator):
    paths = write("first.py", 0, decorator), write(second, 1, decorator)
    plugins.load(paths[0])
    with pytest.raises(UserError) as refusal:
        plugins.load(paths[1])
    assert all(str(path) in str(refusal.value) for path in paths)
    assert regret_of_mine() == 5


def test_one_file_loads_twice_under_any_spelling(write, monkeypatch):
    path = write("first.py", 1)
    monkeypatch.chdir(path.parent)
    assert plugins.load(path) is plugins.load("first.py") is plugins.load(f"../{path.parent.name}/first.py")
    assert regret_of_mine() == 0


def test_a_mended_plugin_loads_after_its_failure(write):
    with pytest.raises(UserError, match=r"NameError: .* \(first.py:4\)"):
        plugins.load(write("first.py", decorator="@missing"))
    plugins.load(write("first.py", 1))
    assert regret_of_mine() == 0

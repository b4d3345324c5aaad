"""Made-up tables in the layouts of real exports. ``expected.json`` says what the import must do with each."""

import json
from pathlib import Path

import pytest

from bandit_app.cli import main

FOLDER = Path(__file__).parents[1] / "data" / "tables"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def having(key):
    return [name for name, expected in EXPECTED.items() if key in expected]


@pytest.fixture
def imported(capsys):
    """The arms' means by name, or None if the table was refused, and what was said on standard error."""

    def run(name, *options):
        refused = main(["import", str(FOLDER / name), *options])
        printed, said = capsys.readouterr()
        bandit = None if refused else json.loads(printed)["bandit"]
        return bandit and dict(zip(bandit["names"], bandit["means"], strict=True)), said

    return run


@pytest.mark.parametrize("name", having("means"))
def test_a_table_is_read_without_options(name, imported):
    assert imported(name)[0] == pytest.approx(EXPECTED[name]["means"])


@pytest.mark.parametrize("name", having("answer"))
def test_options_give_the_same_reading(name, imported):
    assert imported(name, *EXPECTED[name]["answer"])[0] == pytest.approx(EXPECTED[name]["means"])


@pytest.mark.parametrize("name", having("cause"))
def test_a_refusal_names_its_cause(name, imported):
    means, said = imported(name)
    assert means is None and EXPECTED[name]["cause"] in said


@pytest.mark.parametrize("name", having("leader"))
def test_a_split_that_changed_does_not_reverse_the_winner(name, imported):
    means, said = imported(name)
    assert max(means, key=means.get) == EXPECTED[name]["leader"] and "within dates" in said

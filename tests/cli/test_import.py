"""All tables here are made up."""

import json
import re
import shlex
import signal
from typing import get_args

import openpyxl
import pytest

from bandit_app import cli, plugins, tables
from bandit_app.cli import arguments, fitting
from bandit_app.features.your_data.rivals import suited_strategies
from bandit_app.text.i18n import catalogue
from bandit_core import Experiment
from tests.support.command import EXAMPLES, bandit_arena

pytestmark = pytest.mark.slow

LOG = "group,day_1,day_7\n" + "A,1,0\nA,1,1\nB,0,0\nB,1,0\n" * 20


@pytest.fixture
def imported(tmp_path, capsys, monkeypatch):
    """Runs the command in this process. Gives the bandit, or ``None`` if it refused, and standard error."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setenv(plugins.VARIABLE, "")

    def run(table, *options):
        path = tmp_path / "table"
        table.save(path) if isinstance(table, openpyxl.Workbook) else path.write_text(table, encoding="utf-8")
        status = cli.main(["import", str(path), *options])
        out, err = capsys.readouterr()
        assert (status, out.isascii()) == (0 if out else 2, True)
        return json.loads(out)["bandit"] if out else None, err

    return run


def test_the_example_imports_and_runs_through_a_pipe():
    table = (EXAMPLES / "campaign.csv").read_text()
    done = bandit_arena("import", "-", "--steps", 600, "--runs", 30, "--batch", 50, stdin=table)
    experiment = Experiment.from_dict(json.loads(done.stdout))
    assert experiment.bandit.means == (123 / 4100, 154 / 4050, 171 / 3980)
    assert (experiment.steps, experiment.runs, experiment.bandit.batch) == (600, 30, 50)
    assert experiment.strategies == suited_strategies(experiment.bandit, 600)
    assert '--trials "visitors"' in done.stderr
    assert "Note: Rows skipped above the table" in done.stderr
    assert "3 Bernoulli arms" in bandit_arena("run", "-", stdin=done.stdout).stdout


def test_an_open_choice_names_its_option(imported):
    bandit, message = imported(LOG)
    assert bandit is None
    assert message.endswith("day_1, day_7. Set it with --reward.\n")
    assert imported(LOG, "--arm", "group", "--reward", "day_7")[0]["means"] == [0.5, 0]


def test_a_doubt_is_a_warning_with_its_options_and_a_cost_is_turned(imported):
    table = "subject,sent,unsubscribes\nOld,5000,50\nNew,5000,25\n"
    bandit, said = imported(table)
    assert "Warning: Is less of “unsubscribes” better?" in said
    assert said.endswith("--lower-is-better, or with --higher-is-better.\n")
    assert imported(table, "--higher-is-better")[0]["means"] == bandit["means"] == [0.01, 0.005]
    assert imported(table, "--lower-is-better")[0]["means"] == [0.99, 0.995]


def test_an_ambiguous_number_asks_for_the_decimal_mark(imported):
    table = "name\tmean\tsd\nA\t1.234\t2\nB\t2.500\t3\n"
    assert "--decimal" in imported(table)[1]
    assert imported(table, "--decimal", ".")[0]["means"] == [1.234, 2.5]
    assert imported(table, "--decimal", ",")[0]["means"] == [1234, 2500]


def test_a_sheet_can_be_chosen(imported):
    book = openpyxl.Workbook()
    for sheet, rate in ((book.active, 0.1), (book.create_sheet("June"), 0.3)):
        for row in (("name", "rate"), ("A", rate), ("B", 0.2)):
            sheet.append(row)
    assert "June. Set it with --sheet." in imported(book)[1]
    assert imported(book, "--sheet", "June")[0]["means"] == [0.3, 0.2]


def test_columns_shape_and_header_can_be_chosen(imported):
    table = "x,y,z\n1,0,1\n1,1,0\n0,0,1\n"
    assert imported(table, "--arm-column", "z", "--arm-column", "y")[0]["names"] == ["z", "y"]
    options = "--shape=counts", "--header-row=0", "--trials=C", "--successes=B"
    assert imported("red,5,10\nblue,2,20\n", *options)[0]["means"] == [0.5, 0.1]


def test_names_survive_as_ascii_and_reach_the_terminal_harmless(imported):
    bandit, messages = imported("name,trials,successes\nÉ\x9b2J,10,1\n日本,10,2\n")
    assert bandit["names"] == ["É\x9b2J", "日本"]
    assert "Warning: Too thin to trust" in messages
    assert messages.replace("\n", "").isprintable()


def test_impossible_data_gets_one_line_in_the_chosen_language(imported):
    table = "name,trials,successes\nA,10,11\nB,10,2\n"
    assert imported(table) == (
        None,
        "Cannot import: Row 2, column “successes”: 11 successes are more than the 10 trials.\n",
    )
    assert imported(table, "--lang", "id")[1].startswith("Gagal mengimpor: Baris 2")


def test_the_options_keep_up_with_the_importer():
    assert get_args(tables.Role) == arguments.ROLES
    assert tuple(tables.Shape) == arguments.SHAPES
    asking = {key for key in catalogue() if key.startswith(("tables.choose.", "tables.note.assumed."))}
    assert asking <= fitting.OPTIONS.keys()


@pytest.mark.parametrize("column", ["número de cliente", "$user id", "user's id"])
def test_a_suggested_option_can_be_pasted_into_a_shell(imported, column):
    rows = (f"{n},{'AB'[n % 2]},{int(n < 9)}\n" * 2 for n in range(60))
    table = f"{column},group,converted\n" + "".join(rows)
    options = shlex.split(re.search(r"Set it with (--unit .*?), or with", imported(table)[1])[1])
    assert options == ["--unit", column]
    assert "one person?" not in imported(table, *options)[1]

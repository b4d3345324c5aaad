"""Files that LibreOffice wrote, and our CSV files as it opens them. All data here is made up."""

import subprocess

import openpyxl
import pytest

from bandit_app import exports
from bandit_app.tables.draft import Draft, understand
from bandit_core import Experiment, simulate
from tests.support.programs import program

pytestmark = pytest.mark.slow
TEXT = "csv:Text - txt - csv (StarCalc):{},34,{},1,,0,false,true,true"  # cells as they are shown
SAVED_AS = {
    "xlsx": "xlsx",
    "xls": "xls",
    "ods": "ods",
    "commas in UTF-8": TEXT.format(44, 76),
    "semicolons in Windows-1252": TEXT.format(59, 1),
    "tabs in UTF-16": TEXT.format(9, 65535),
}


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def run(target, *files, options=()):
        folder = tmp_path_factory.mktemp("converted")
        command = [program("soffice"), profile, "--headless", *options, "--convert-to", target]
        subprocess.run([*command, "--outdir", folder, *files], check=True, capture_output=True, timeout=180)
        return sorted(folder.iterdir())

    return run


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A title, merged names, formats, and totals whose formulas only a spreadsheet program works out."""
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["Spring test"],
        [],
        ["Variant", "Device", "Visitors", "Conversions", "Rate", "Revenue"],
        ["Café", "phone", 9000, 200],
        [None, "laptop", 3000, 100],
        ["Café total", None, "=SUM(C4:C5)", "=SUM(D4:D5)"],
        ["Green", "phone", 6000, 700],
        [None, "laptop", 2000, 300],
        ["Green total", None, "=SUM(C7:C8)", "=SUM(D7:D8)"],
        ["Grand total", None, "=C6+C9", "=D6+D9"],
    ):
        sheet.append(row)
    for row in range(4, 11):
        sheet[f"E{row}"], sheet[f"F{row}"] = f"=D{row}/C{row}", f"=D{row}*25"
        for column, look in zip("CDEF", ("#,##0", "#,##0", "0.0%", '"$"#,##0.00'), strict=True):
            sheet[f"{column}{row}"].number_format = look
    sheet.merge_cells("A4:A5")
    sheet.merge_cells("A7:A8")
    book.save(path := tmp_path_factory.mktemp("report") / "report.xlsx")
    return path


@pytest.mark.parametrize("target", SAVED_AS.values(), ids=SAVED_AS)
def test_a_report_reads_alike_however_it_was_saved(convert, report, target):
    (saved,) = convert(target, report)
    reading = understand(Draft(saved.read_bytes()))
    assert reading.error is None
    arms = [(arm.name, arm.count, arm.mean) for arm in reading.fit.arms]
    assert arms == [("Café", 12_000, 0.025), ("Green", 8_000, 0.125)]


def test_exports_open_with_numbers_as_numbers_and_names_as_text(convert, tmp_path):
    labels = ["=1+1", 'ε, "decaying"']
    strategies = [{"kind": "ucb1", "label": labels[0]}, {"kind": "epsilon_decay", "label": labels[1]}]
    result = simulate(Experiment.from_dict({"steps": 20, "runs": 30, "strategies": strategies}))
    for write in (exports.summary_csv, exports.curves_csv, exports.seeds_csv):
        (tmp_path / f"{write.__name__}.csv").write_text(write(result), encoding="utf-8", newline="")
    opened = convert("xlsx", *tmp_path.iterdir(), options=["--infilter=CSV:44,34,76"])
    assert len(opened) == 3
    for path in opened:
        header, *rows = openpyxl.load_workbook(path).active.iter_rows()
        titles = [cell.value for cell in header]
        assert {row[titles.index("label")].value.lstrip("'") for row in rows} == set(labels)
        assert {row[titles.index("regret")].data_type for row in rows} == {"n"}
        assert not any(cell.data_type == "f" for row in rows for cell in row)

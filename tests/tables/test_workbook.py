"""Workbooks from bytes to arms. All data here is made up."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from bandit_app.tables import Draft, understand
from bandit_app.text.i18n import Texts
from bandit_app.work.reader import read_file
from tests.support.tables import fit, refusal

LOG = [["arm", "reward"], ["A", 1.234], ["B", 2], ["A", 1.234], ["B", 4]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(cells=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for reference, value in (cells or {}).items():
        sheet[reference] = value
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(data, replacements):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        members = {name: old.read(name) for name in old.namelist()} | replacements
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, content in members.items():
            new.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize("decimal", [None, ",", "."])
def test_stored_numbers_need_no_decimal_mark(decimal):
    assert fit(workbook(Data=LOG), decimal=decimal).bandit()["means"] == [1.234, 3]


def test_booleans_and_numbers_stored_as_text():
    assert fit(workbook(Data=[["A", "B"], [True, False], [False, False]])).bandit()["means"] == [0.5, 0]
    assert fit(workbook({"B3": "2,5"}, Data=LOG)).bandit()["means"] == [1.234, 3.25]
    assert refusal(workbook({"B3": "2.500"}, Data=LOG)).key == "tables.ambiguous_number"


def test_the_first_sheet_with_a_table_is_read_unless_one_is_chosen():
    data = workbook(Empty=[], Notes=[["Made up"]], Data=LOG, Rates=[["A", 0.1], ["B", 0.2]])
    assert understand(Draft(data)).head.sheets == ("Empty", "Notes", "Data", "Rates")
    assert fit(data).notes[0].values["sheet"] == "Data"
    assert fit(data, sheet="rates").bandit()["means"] == [0.1, 0.2]
    assert refusal(data, sheet="Empty").key == "tables.empty"
    assert refusal(data, sheet="Other").key == "tables.no_such_sheet"


def test_an_error_about_one_sheet_offers_the_others():
    error = refusal(workbook(May=[*LOG, ["A", "oops"]], June=LOG))
    assert "oops" in str(error) and "June" in str(error) and "June" in error.text(Texts("id"))
    assert [options for _, options in error.answers] == [{"sheet": "June"}]


def test_a_first_sheet_without_arms_is_not_read_unasked():
    people = [["gender", "score"], ["F", 0.8], ["M", 0.3], ["F", 0.6], ["M", 0.7]]
    assert refusal(workbook(People=people, Test=LOG)).answers[0][1] == {"sheet": "Test"}
    assert fit(workbook(People=people, Notes=[["Made up"]])).bandit()["names"] == ["F", "M"]


def test_rows_are_numbered_as_in_the_sheet():
    rows = [[], [], *([None, *row] for row in [*LOG, ["A", "oops"]])]
    assert refusal(workbook(Data=rows)).values == {"row": "8", "column": "reward", "value": "oops"}


def test_a_percent_header_over_small_stored_numbers_is_ambiguous():
    assert fit(workbook(Data=[["arm", "rate %"], ["A", 0.5], ["B", 2]])).bandit()["means"] == [0.005, 0.02]
    assert (
        refusal(workbook(Data=[["arm", "rate %"], ["A", 0.5], ["B", 0.2]])).key == "tables.ambiguous_percent"
    )


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000"])
@pytest.mark.slow
def test_a_huge_sparse_sheet_is_refused(corner, monkeypatch):
    monkeypatch.setattr("bandit_app.work.reader.MAX_WORKBOOK_MEMORY", 400 * 10**6)
    assert read_file(Draft(workbook({corner: 1}, Data=LOG))).error.key == "tables.large_workbook"


def test_a_workbook_that_unpacks_to_far_more_is_refused():
    assert refusal(repacked(workbook(Data=LOG), {SHEET: bytes(251 * 2**20)})).key == "tables.large_workbook"


@pytest.mark.slow
def test_a_long_text_shared_by_many_cells_is_refused():
    members = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        SHEET: "<worksheet><sheetData>"
        + '<row><c t="s"><v>0</v></c></row>' * 20_000
        + "</sheetData></worksheet>",
    }
    assert read_file(Draft(repacked(workbook(Data=LOG), members))).error.key == "tables.large_workbook"


def test_damaged_workbooks_are_named():
    data = workbook(Data=LOG)
    assert refusal(data[:-100]).key == "tables.damaged_workbook"
    assert refusal(repacked(data, {SHEET: "<worksheet><sheetData>"})).key == "tables.damaged_workbook"
    assert refusal(b"\xd0\xcf\x11\xe0" + bytes(600)).key == "tables.damaged_workbook"

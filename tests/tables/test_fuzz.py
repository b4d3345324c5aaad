"""Every input gives a valid bandit or a message, in both languages."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bandit_app.tables import Choices, Shape, fit_arms, guess_layout, read_table
from bandit_app.text.i18n import LANGUAGES, Texts, UserError

pytestmark = pytest.mark.slow

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
HEADERS = ["arm", "name", "reward", "trials", "successes", "rate %", "rate", "mean", "sd", "id", "A", "B", ""]
ODD = [
    "",
    "Total",
    "yes",
    "NA",
    "1.234",
    "1,5",
    "5%",
    "(3)",
    "Rp 1.000,-",
    "1e999",
    "1e-320",
    '"',
    "#",
    "---",
]

numbers = st.sampled_from(["0", "1", "2", "40", "0.5", "-1"])
odd_cells = st.sampled_from(ODD + HEADERS) | st.text("019.,-−e%$() Rp'ſ", max_size=6) | st.text(max_size=3)
column_names = st.sampled_from(HEADERS)
choices = st.just(Choices()) | st.builds(
    Choices,
    shape=st.none() | st.sampled_from(Shape),
    arm=st.none() | column_names,
    reward=st.none() | column_names,
    trials=st.none() | column_names,
    arm_columns=st.none() | st.lists(column_names, max_size=3).map(tuple),
)


@st.composite
def tables(draw):
    """A plausible table with a few cells spoiled."""
    width = draw(st.integers(1, 3))
    first = draw(st.sampled_from([st.sampled_from("ABC"), numbers]))
    rows = [[draw(column_names) for _ in range(width + 1)]]
    rows += [[draw(first), *(draw(numbers) for _ in range(width))] for _ in range(draw(st.integers(0, 6)))]
    for _ in range(draw(st.integers(0, 3))):
        draw(st.sampled_from(rows))[draw(st.integers(0, width))] = draw(odd_cells)
    return draw(st.sampled_from(",;\t| ")).join, rows


def check(source, chosen=None, **options):
    try:
        table = read_table(source, **options)
        fit = fit_arms(table, guess_layout(table, chosen))
    except UserError as error:
        messages = [error]
    else:
        messages = [*fit.warnings, *fit.notes]
        assert 2 <= len({arm.name for arm in fit.arms}) == len(fit.arms)
        for arm in fit.arms:
            assert 1 <= len(arm.name) <= 200
            assert 0 <= arm.sd <= 1e12
            assert 0 <= arm.mean <= 1 if fit.rewards == "bernoulli" else abs(arm.mean) <= 1e12
    assert all(message.text(Texts(language)) for message in messages for language in LANGUAGES)


@settings(QUICK, max_examples=400)
@given(tables(), choices, st.sampled_from([None, ".", ","]), st.sampled_from([None, None, 0, 2]))
def test_spoiled_tables(table, chosen, decimal, header_row):
    join, rows = table
    check("\n".join(map(join, rows)), chosen, decimal=decimal, header_row=header_row)


@QUICK
@given(st.binary() | st.text() | st.text('A1,;"\n\r\t .'))
def test_arbitrary_input(source):
    check(source)


@QUICK
@given(st.data())
def test_spoiled_workbooks(data):
    book = Workbook()
    for row in [["arm", "reward"], ["A", 1], ["B", 0.5], ["A", True], ["B", 2]]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    target = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(spoiled := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == target:
                at = data.draw(st.integers(0, len(content)))
                patch = data.draw(st.sampled_from([b"", b"0", b"99999", b"ZZ", b"-", b"<", b"e999"]))
                content = content[:at] + patch + content[at + data.draw(st.integers(0, 2)) :]
            new.writestr(name, content)
    check(spoiled.getvalue())

"""Tables with known means give them back in every layout. Spoiled ones give a valid bandit or a message."""

import io
import random
import statistics
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bandit_app.tables.draft import Draft, understand
from bandit_app.text.i18n import LANGUAGES, Texts
from tests.tables import layouts

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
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
ODD += ["0", "-1", "99999", "é", "A", "id", "rate %", "mean", "sd"]


def made_up(layout, chance):
    truth = layouts.Truth.drawn(chance, 2 if layout in layouts.ONE_BY_ONE else chance.choice([10, 1000]))
    return truth, layout(truth, chance.choice(layouts.HEADERS), chance)


def fit_or_message(source, **options):
    reading = understand(Draft(source).corrected(**options))
    messages = [reading.error]
    if fit := reading.fit:
        messages = [*fit.warnings, *fit.notes, *fit.reading, *(doubt.message for doubt in fit.doubts)]
        assert 2 <= len({arm.name for arm in fit.arms}) == len(fit.arms)
        for arm in fit.arms:
            assert 1 <= len(arm.name) <= 200
            assert 0 <= arm.sd <= 1e12
            assert 0 <= arm.mean <= 1 if fit.rewards == "bernoulli" else abs(arm.mean) <= 1e12
    assert all(message.text(Texts(language)) for message in messages for language in LANGUAGES)
    return reading.fit or reading.error


@pytest.mark.parametrize("layout", layouts.SUMMED + layouts.ONE_BY_ONE)
def test_known_rates_come_back(layout):
    for seed in range(25):
        truth, rows = made_up(layout, chance := random.Random(seed))
        fit = fit_or_message(source := layouts.saved(rows, chance))
        assert not isinstance(fit, Exception), (str(fit), source)
        expected = {name: (n, pytest.approx(won / n)) for name, (n, won) in truth.arms.items()}
        assert {arm.name: (arm.count, arm.mean) for arm in fit.arms} == expected, source


@pytest.mark.parametrize("layout", ["log", "columns", "means"])
def test_known_amounts_come_back(layout):
    for seed in range(25):
        chance = random.Random(seed)
        names, centre = chance.choice(layouts.NAMES)[: chance.randint(2, 4)], chance.choice([0, 40, 5000])
        amounts = {name: [round(chance.gauss(centre, 9), 2) for _ in range(12)] for name in names}
        truth = {name: (12, statistics.mean(each), statistics.stdev(each)) for name, each in amounts.items()}
        rows = {
            "log": [
                ["variant", "revenue"],
                *([name, each[at]] for at in range(12) for name, each in amounts.items()),
            ],
            "columns": [names, *zip(*amounts.values(), strict=True)],
            "means": [["variant", "n", "mean", "sd"], *([name, *each] for name, each in truth.items())],
        }[layout]
        fit = fit_or_message(source := layouts.saved(rows, chance))
        assert not isinstance(fit, Exception), (str(fit), source)
        expected = {name: pytest.approx(each) for name, each in truth.items()}
        assert {arm.name: (arm.count, arm.mean, arm.sd) for arm in fit.arms} == expected, source


@pytest.mark.parametrize("layout", layouts.SUMMED + layouts.ONE_BY_ONE)
def test_spoiled_tables_give_a_bandit_or_a_message(layout):
    fitted = 0
    for seed in range(30):
        chance = random.Random(seed)
        rows = [list(row) for row in made_up(layout, chance)[1]]
        for _ in range(chance.randint(1, 2)):
            row = chance.choice(rows)
            row[chance.randrange(len(row))] = chance.choice(ODD)
        role = chance.choice(["arm", "reward", "trials", "date", "count", "unit", "segment"])
        options = chance.choice(
            [
                {},
                {},
                {},
                {role: chance.choice(rows[0])},
                {"header_row": 0},
                {"running_totals": True},
                {"blank": "zero"},
                {"decimal": ","},
            ]
        )
        fitted += not isinstance(fit_or_message(layouts.saved(rows, chance), **options), Exception)
    assert 0 < fitted < 30


@QUICK
@given(st.binary() | st.text() | st.text('A1,;"\n\r\t .'))
def test_arbitrary_input_never_gives_a_traceback(source):
    fit_or_message(source)


@pytest.mark.slow
@settings(QUICK, max_examples=60)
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
    fit_or_message(spoiled.getvalue())

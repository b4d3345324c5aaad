"""The Your data page without a browser. All data here is made up."""

import io
from unittest.mock import ANY

import openpyxl
import pytest

from bandit_app import links
from bandit_app.experiments import presets
from tests.support.apps import address, boards, current, labelled, open_app, plain

SMALL = {"view": "plan", "visitors": "40", "days": "5", "seeds": "30"}
LOG = "user id,group,day_1,day_7\n" + "".join(
    f"u{n},{'AB'[n % 2]},{int(n % 3 == 0)},{int(n % 4 == 1)}\n" for n in range(120)
)


def text(app):
    elements = (*app.subheader, *app.markdown, *app.caption, *app.error, *app.warning, *app.info)
    assert not app.exception
    return " ".join(plain(element.value) for element in elements)


def params(app):
    return app.session_state["visit"].page_params["your_data"]


def arms(app):
    return links.unpack(params(app)["arms"])


def pasted(table, **query):
    app = open_app("your_data", **SMALL | query)
    return app.text_area[0].set_value(table).run()


def uploaded(name, data):
    app = open_app("your_data", **SMALL)
    return app.file_uploader[0].set_value((name, data, "application/octet-stream")).run()


def choose(app, label, option):
    return labelled(app.selectbox, label).set_value(option).run()


@pytest.mark.slow
def test_a_link_restores_the_arms_and_the_plan_but_not_the_table():
    app = pasted("Private title\narm,mean,sd,n\nA,170,10,8\nB,176,12,90")
    choose(app, "Strategy is updated", "Every 6 hours")
    assert "Rows skipped above the table: 1" in text(app)
    assert address(app)["arms"] == params(app)["arms"]
    other = open_app("your_data", **params(app))
    assert boards(other) == boards(app)
    assert labelled(other.selectbox, "Strategy is updated").value == "Every 6 hours"
    assert "Too thin to trust" in text(other)
    assert "Private" not in text(other) + other.text_area[0].value
    assert current(app) == presets.DEFAULT


def test_an_open_role_asks_and_the_answer_can_be_changed():
    app = uploaded("log.csv", LOG.encode())
    assert "Which column is the reward?" in text(app)
    assert not boards(app)
    labelled(app.button, "day_7").click().run()
    assert arms(app)["means"] == [0, 0.5]
    assert "log.csv" in text(app)
    assert arms(choose(app, "Reward", "day_1"))["means"] == [1 / 3, 1 / 3]
    labelled(app.button, "Undo my corrections").click().run()
    assert "Which column is the reward?" in text(app)
    assert arms(app)["means"] == [1 / 3, 1 / 3]
    labelled(app.button, "Back to the example").click().run()
    assert "made-up example" in text(app)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda app: app.text_area[0].set_value(" "),
        lambda app: app.text_area[0].set_value("arm,trials,successes\nA,10,3\nB,10,12"),
        lambda app: app.file_uploader[0].set_value(
            ("cat.png", b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "image/png")
        ),
    ],
)
@pytest.mark.slow
def test_the_last_good_table_stays_with_its_choices_and_its_link(spoil):
    app = choose(uploaded("log.csv", LOG.encode()), "Reward", "day_7")
    link, charts = params(app)["arms"], boards(app)
    spoil(app).run()
    assert (params(app)["arms"], boards(app)) == (link, charts) and "log.csv" in text(app)
    if app.error:
        labelled(app.button, "Keep the table I had").click().run()
    assert not app.error and labelled(app.selectbox, "Reward").value == "day_7"


def go_to(app, query):
    """As Back, Forward or a link does in the same tab."""
    app.session_state["visit"].page_params["your_data"] = dict(query)
    return app.run()


@pytest.mark.slow
def test_an_earlier_address_brings_back_its_table_and_choices():
    app = pasted(LOG)
    labelled(app.button, "day_7").click().run()
    first = dict(params(app))
    second = dict(params(choose(app, "Reward", "day_1")))
    app.text_area[0].set_value("arm,trials,successes\nA,100,10\nB,100,20").run()
    for query, reward in ((second, "day_1"), (first, "day_7")):
        go_to(app, query)
        assert (app.text_area[0].value, labelled(app.selectbox, "Reward").value) == (LOG, reward)
    assert "made-up example" in text(go_to(app, SMALL))
    assert open_app("your_data", **first).text_area[0].value == ""


def test_a_new_table_starts_without_the_last_ones_settings():
    app = pasted("arm,trials,successes\nA,100,10\nB,100,20\nC,100,1")
    labelled(app.text_input, "Rows to skip").set_value("4").run()
    labelled(app.toggle, "Lower is better").set_value(True).run()
    app.text_area[0].set_value("arm,trials,successes\nA,900,10\nB,900,20\nC,900,99").run()
    assert arms(app)["names"] == ["A", "B", "C"]
    assert not labelled(app.toggle, "Lower is better").value


def test_rows_can_be_skipped_and_the_table_turned():
    app = pasted("arm,trials,successes\nA,100,10\nB,100,20\nC,50,1")
    assert arms(labelled(app.text_input, "Rows to skip").set_value("4").run())["names"] == ["A", "B"]
    app = pasted("metric,Red,Green\nvisitors,100,200\nconversions,10,30")
    assert labelled(app.toggle, "Swap rows and columns").value and arms(app)["means"] == [0.1, 0.15]


def test_the_word_for_a_success_is_asked_for():
    app = pasted("variant,outcome\n" + "A,stayed\nA,left\nB,left\nB,left\n" * 3)
    assert arms(labelled(app.button, "stayed").click().run())["means"] == [0.5, 0]
    assert arms(choose(app, "Word for a success", "left"))["means"] == [0.5, 1]


def test_shape_columns_and_header_row_can_be_corrected():
    app = pasted("name,x,y\nA,50,5\nB,40,8")
    assert arms(app)["rewards"] == "bernoulli"
    assert arms(choose(app, "Shape", "A row per arm: mean and SD"))["noise"] == [5, 8]
    assert arms(choose(app, "Shape", "A column per arm"))["means"] == [45, 6.5]
    assert "only one arm" in text(app.multiselect[0].set_value(["x"]).run())
    app = pasted("10,20\n1.5,2\n2.5,4")
    assert arms(labelled(app.number_input, "Header row (0: none)").set_value(1).run())["means"] == [2, 3]
    assert "Row 9 is empty" in text(labelled(app.number_input, "Header row (0: none)").set_value(9).run())


def test_an_ambiguous_number_asks_for_the_decimal_mark():
    app = pasted("arm\tmean\tsd\nA\t1.250\t3\nB\t1.500\t4")
    assert "One question about your table" in text(app)
    assert arms(labelled(app.button, "Comma: 1.234,5").click().run())["means"] == [1250, 1500]
    assert arms(choose(app, "Decimal mark", "Point: 1,234.5"))["means"] == [1.25, 1.5]


@pytest.mark.slow
def test_the_sheet_can_be_changed_even_after_an_empty_one():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rate in (("May", 0.1), ("June", 0.3)):
        sheet = book.create_sheet(name)
        for row in (("arm", "rate"), ("A", rate), ("B", 0.2)):
            sheet.append(row)
    book.save(saved)
    app = uploaded("tests.xlsx", saved.getvalue())
    assert arms(app)["means"] == [0.1, 0.2]
    assert choose(app, "Sheet", "Sheet").error
    assert arms(choose(app, "Sheet", "June"))["means"] == [0.3, 0.2]


def test_impossible_data_names_the_row_and_keeps_the_text_and_the_plan():
    table = "arm,trials,successes\nA,10,3\nB,10,12"
    app = pasted(table, lang="en")
    assert "Row 3, column “successes”: 12 successes are more than the 10 trials" in text(app)
    assert (app.text_area[0].value, boards(app)) == (table, [])
    assert params(app) == SMALL | {"table": ANY}


@pytest.mark.parametrize("token", ["1.abc", links.pack([1])])
def test_damaged_arms_in_a_link_are_refused(token):
    assert "This link cannot be opened" in text(open_app("your_data", arms=token))


@pytest.mark.slow
def test_arms_too_large_for_a_link_still_plan():
    rows = (f"{str(7**n)[:199]}{n % 7}x"[-190:] + f",{n},1" for n in range(300, 1100))
    app = pasted("\n".join(["arm,mean,sd", *rows]))
    assert "do not fit in a link" in text(app)
    assert "arms" not in params(app)
    assert boards(app)

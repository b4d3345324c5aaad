"""Decide and Plan on the page, without a browser. All data here is made up."""

import pytest

from bandit_app.features.your_data.arms_link import encode_arms
from tests.support.apps import address, boards, current, experiment, labelled, open_app, plain
from tests.support.your_data import RELEASED_ARMS, counted, dated

SMALL = {"visitors": "40", "days": "5", "seeds": "30"}


def text(app):
    assert not app.exception
    return " ".join(plain(element.value) for element in (*app.markdown, *app.caption, *app.error))


def chart_names(app):
    return [panel["name"] for board in boards(app) for panel in board.get("panels", ())]


def split(app):
    return next(board["link"] for board in boards(app) if "link" in board)


def pasted(table, **query):
    return open_app("your_data", **query).text_area[0].set_value(table).run()


def test_it_opens_on_a_decision_for_a_made_up_example_and_leaves_compare_alone():
    mine = experiment("softmax", "ucb1")
    app = open_app("your_data", mine)
    assert "Keep testing: “Short form” leads" in text(app)
    assert "made-up example" in text(app)
    assert split(app) == "Current\t1.3%\nShort form\t95.2%\nGreen button\t3.5%"
    assert (chart_names(app), current(app), list(address(app))) == (["posteriors"], mine, ["e"])


@pytest.mark.slow
def test_a_released_link_opens_the_plan_with_the_corrected_answer():
    for query in ({}, {"visitors": "1000", "days": "14", "hours": "24", "seeds": "200"}):
        app = open_app("your_data", arms=RELEASED_ARMS, **query)
        assert "The data cannot tell the arms apart. Thompson sampling might gain" in text(app)
        assert chart_names(app) == ["gain", "traffic"]


def test_a_decision_travels_in_its_link():
    app = pasted("arm,trials,successes\nA,900,30\nB,900,60\nC,900,45")
    labelled(app.toggle, "Lower is better").set_value(True).run()
    labelled(app.text_input, "Least share per arm (%)").set_value("7.5").run()
    labelled(app.selectbox, "Control").set_value("B").run()
    assert "“A” would be significantly better than “B”" in text(app)
    other = open_app("your_data", **address(app))
    assert boards(other) == boards(app)
    assert "B\t7.5%" in split(other)
    assert "“A” would be significantly better than “B”" in text(other)


def test_a_released_link_keeps_its_direction_until_it_is_switched_or_a_table_comes():
    for change in (
        lambda app: labelled(app.toggle, "Lower is better").set_value(False),
        lambda app: app.text_area[0].set_value("arm,trials,successes\nA,900,30\nB,900,20\nC,900,45"),
    ):
        app = open_app("your_data", arms=RELEASED_ARMS, view="decide", lower="1")
        assert "“A” leads" in text(app)
        assert "“C” leads" in text(change(app).run())


def test_dates_travel_in_the_link():
    arms = encode_arms(dated([[99_000, 1000], [50_000, 50_000]], [[2000, 23], [500, 600]]))
    app = open_app("your_data", arms=arms, view="decide")
    assert chart_names(app) == ["posteriors", "by_date"]
    assert "compared within dates" in text(app)


@pytest.mark.slow
def test_a_plan_travels_in_its_link():
    app = pasted("arm,mean,sd,n\nA,170,10,80\nB,176,12,90", **SMALL | {"days": "20"})
    labelled(app.selectbox, "Strategy is updated").set_value("Every 6 hours").run()
    labelled(app.text_input, "Days until an outcome is known").set_value("1.5").run()
    labelled(app.text_input, "Least share per arm (%)").set_value("10").run()
    for label in ("Stop once Decide would say so", "Take the table's means as exact"):
        labelled(app.toggle, label).set_value(True).run()
    other = open_app("your_data", **address(app))
    assert boards(other) == boards(app)
    assert (
        "every 6 hours · outcomes 1.5 days late · at least 10% per arm · stopping rule · means taken"
        in text(other)
    )


def test_without_counts_it_asks_for_them_and_offers_a_plan():
    app = pasted("arm,rate\nA,3%\nB,4%")
    assert "A decision needs counts" in text(app)
    assert "If the table's means are exact" in text(
        labelled(app.button, "Plan a test on these arms").click().run()
    )


def test_a_million_visitors_a_day_need_no_click():
    app = open_app("your_data", arms=RELEASED_ARMS, visitors="1000000", days="28")
    assert chart_names(app) == ["gain", "traffic"]
    assert labelled(app.button, "Open in Compare").disabled


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"visitors": "200000", "hours": "0"}, "at most 71,428 visitors per day"),
        ({"days": "3650", "hours": "1", "seeds": "9000"}, "This plan would take about"),
        ({"visitors": "5000", "hours": "0", "seeds": "200"}, "so it waits for you"),
        (SMALL | {"hours": "168"}, "ends before the first update"),
        ({"days": "soon"}, 'sets days to "soon"'),
        ({"view": "plan", "delay_days": "nan"}, "sets delay_days to “nan”"),
        ({"next_floor": "5"}, "sets next_floor to “5”"),
        ({"view": "both"}, "sets view to “both”"),
    ],
)
@pytest.mark.slow
def test_a_link_that_cannot_run_says_why(query, message):
    assert message in text(open_app("your_data", **query))


def test_a_setting_out_of_range_is_refused_and_the_plan_stays():
    app = open_app("your_data", **SMALL)
    before = address(app)
    assert "from 1 to 3,650" in text(labelled(app.text_input, "Days").set_value("0").run())
    assert "With 3 arms" in text(labelled(app.text_input, "Least share per arm (%)").set_value("40").run())
    assert address(app) == before


def test_a_floor_chosen_for_fewer_arms_is_cut_to_an_even_split():
    arms = encode_arms(counted(*[(5, 50)] * 3, (20, 50)))
    assert split(open_app("your_data", arms=arms, view="decide", next_floor="0.4")).count("25.0%") == 4


def test_one_click_opens_the_plan_in_compare():
    app = pasted("arm,rate\nA,3%\nB,4%", **SMALL)
    opened = current(labelled(app.button, "Open in Compare").click().run())
    assert app.session_state["visit"].page == "compare"
    assert (opened.bandit.means, opened.bandit.batch, opened.steps, opened.runs) == (
        (0.03, 0.04),
        40,
        200,
        30,
    )
    assert (opened.strategies[0].label, opened.strategies[2].c) == ("Even split", 0.18)

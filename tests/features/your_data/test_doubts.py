"""An open doubt holds back the verdict wherever it would appear. All data here is made up."""

import re

import pytest

from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.features.your_data.reports import decide_report, decide_text, plan_report, plan_text
from bandit_app.tables import Draft, understand
from bandit_core.ab_test.plan import Plan
from tests.support.apps import address, boards, labelled, open_app, plain
from tests.support.your_data import fitted_arms

COST = "subject,sent,unsubscribes\nOld,5000,90\nNew,5000,20"
UNEVEN = "variant,visitors,conversions\nA,9000,270\nB,1000,80"
RUNNING = "date,variant,visitors,conversions\n" + "".join(
    f"2025-03-0{day},{arm},{1000 * day},{rate * day}\n"
    for day in range(1, 8)
    for arm, rate in (("A", 30), ("B", 70))
)
VERDICTS = r"is the best|You can stop|significantly|Share tomorrow|Chance to be best|would gain \d|might gain"


def text(app):
    assert not app.exception
    return " ".join(plain(each.value) for each in (*app.markdown, *app.caption, *app.error, *app.header))


def pasted(table, **query):
    return open_app("your_data", **query).text_area[0].set_value(table).run()


def check_held_back(app):
    assert "No verdict yet." in text(app)
    assert not re.search(VERDICTS, text(app) + "".join(each.proto.body for each in app.get("html")))
    assert not [board for board in boards(app) if "link" in board]


def settle_buttons(app):
    return [button for button in app.button if button.key and button.key.startswith("data-settle")]


@pytest.mark.parametrize(
    ("table", "kind"), [(COST, "direction"), (UNEVEN, "split"), (RUNNING, "running_totals")]
)
def test_reports_text_and_json_hold_back(table, kind):
    arms = fitted_arms(understand(Draft(table)).fit)
    advice, contest = Advice.of(arms), Contest.of(arms, Plan(seeds=30))
    outlook = Outlook(arms, contest, contest.forecasts(lambda share: None))
    assert arms.decision.proven
    for written in (decide_text(advice), plan_text(outlook), decide_report(advice), plan_report(outlook)):
        assert "No verdict yet." in written
        assert not re.search(VERDICTS, written.partition("<script>")[0])
    decided, planned = advice.summary(), outlook.summary()
    assert (decided["stop"], decided["proven"], planned["separated"]) == (False, False, False)
    assert [doubt["kind"] for doubt in decided["doubts"]] == [kind]
    assert planned["doubts"] == decided["doubts"]
    assert decided["arms"][1]["mean"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(("table", "winner"), [(COST, "New"), (UNEVEN, "B"), (RUNNING, "B")])
def test_the_page_its_link_and_plan_wait_for_the_answer_and_then_keep_it(table, winner):
    app = pasted(table)
    check_held_back(app)
    for view in ("decide", "plan"):
        check_held_back(open_app("your_data", **address(app) | {"view": view}))
    settle_buttons(app)[0].click().run()
    assert f"“{winner}” is the best" in text(app)
    assert f"“{winner}” is the best" in text(open_app("your_data", **address(app)))


@pytest.mark.slow
def test_a_link_takes_the_answers_that_need_no_table_and_asks_for_it_otherwise():
    app = open_app("your_data", **address(pasted(COST)))
    assert "“New” is the best" in text(labelled(app.button, "Lower is better").click().run())
    assert "“New” is the best" in text(open_app("your_data", **address(app)))
    app = open_app("your_data", **address(pasted(RUNNING)))
    assert "Answering this needs the table" in text(app)
    assert not settle_buttons(app)


@pytest.mark.slow
def test_a_typed_split_answers_the_doubt_only_if_the_counts_fit_it():
    app, label = pasted(UNEVEN), "Or type the intended split, in the order of the arms"
    check_held_back(labelled(app.text_input, label).set_value("80, 20").run())
    assert "intended split 90, 10" in text(labelled(app.text_input, label).set_value("90, 10").run())
    assert "“B” is the best" in text(app)
    check_held_back(labelled(app.text_input, "Intended split").set_value("").run())

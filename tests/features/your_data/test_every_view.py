"""Every view and report of Your data, for both kinds of reward in both languages. The data is made up."""

import json
import re

import pytest

from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.features.your_data.reports import decide_report, decide_text, plan_report, plan_text
from bandit_app.tables.draft import Draft, understand
from bandit_core.ab_test.plan import Plan
from tests.support.apps import boards, open_app
from tests.support.your_data import check_shown, fitted_arms

TABLES = {
    "rates": "variant,visitors,conversions\nA,5000,150\nB,5000,240",
    "amounts": "variant,mean,sd,n\nA,12.4,3.1,500\nB,12.9,3.0,500",
}
PLAN = {"visitors": 40, "days": 16, "seeds": 30}

pytestmark = [pytest.mark.parametrize("kind", TABLES), pytest.mark.parametrize("language", ["en", "id"])]


@pytest.mark.slow
@pytest.mark.parametrize(("view", "first_chart"), [("decide", "posteriors"), ("plan", "gain")])
def test_the_view_is_drawn(kind, language, view, first_chart):
    app = open_app("your_data", lang=language, view=view, **{name: str(n) for name, n in PLAN.items()})
    app.text_area[0].set_value(TABLES[kind]).run()
    assert not app.exception
    assert not app.error
    assert first_chart in [panel["name"] for board in boards(app) for panel in board.get("panels", ())]


@pytest.mark.parametrize("lower", [False, True])
def test_the_reports_are_written(kind, language, lower):
    arms = fitted_arms(understand(Draft(TABLES[kind])).fit, language, lower)
    advice, contest = Advice.of(arms, 0.01), Contest.of(arms, Plan(**PLAN, stop=True))
    outlook = Outlook(arms, contest, contest.forecasts(lambda share: None))
    check_shown([], decide_text(advice), plan_text(outlook))
    for answer, report in ((advice, decide_report(advice)), (outlook, plan_report(outlook))):
        assert re.search(f'<html lang="{language}"', report)
        assert answer.sentence().headline in report
        assert json.loads(json.dumps(answer.summary(), allow_nan=False))

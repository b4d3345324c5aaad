"""Every page and report, crossed with both kinds of reward and both languages."""

import re

import pytest

from bandit_app import exports
from bandit_app.text.i18n import LANGUAGES
from bandit_core import simulate
from tests.support.apps import experiment, open_app
from tests.support.server import ROOT

PAGES = sorted(path.stem for path in (ROOT / "pages").glob("*.py"))
EXPERIMENTS = {
    "gaussian": experiment("ucb1", "epsilon_decay", means=[0.0, 1.0, 2.0]),
    "bernoulli": experiment("ucb1", "epsilon_decay", rewards="bernoulli", means=[0.2, 0.5, 0.7]),
}

pytestmark = [
    pytest.mark.parametrize("shown", EXPERIMENTS.values(), ids=EXPERIMENTS),
    pytest.mark.parametrize("language", LANGUAGES),
]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_a_page_draws(page, shown, language):
    app = open_app(page, shown, lang=language)
    assert app.title and not app.error


def test_the_report_draws(shown, language):
    report = exports.html_report(simulate(shown), language)
    assert re.search(f'<html lang="{language}"', report)
    assert "UCB1" in report

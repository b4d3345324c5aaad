"""``bandit-arena plan``: what a bandit would gain over an even split."""

import json
from argparse import Namespace
from dataclasses import fields

from bandit_app.cli import streams
from bandit_app.cli.fitting import fit_table
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.features.your_data.reports import plan_text
from bandit_app.text.i18n import Texts
from bandit_core.ab_test.plan import Plan


def execute(t: Texts, options: Namespace) -> None:
    fit = fit_table(t, options)
    arms = FittedArms(t, fit, fit.control, fit.lower_is_better)
    if options.truth is None and arms.samples.counts is None:
        streams.tell(t("cli.import.note", message=t("planner.no_counts")))
    options.truth = options.truth or ("uncertain" if arms.samples.counts else "fitted")
    plan = Plan(**{field.name: getattr(options, field.name) for field in fields(Plan)})
    contest = Contest.of(arms, plan)
    with streams.progress_bar(t) as show:
        outlook = Outlook(arms, contest, contest.forecasts(show))
    streams.write(
        (json.dumps(outlook.summary(), indent=2) if options.format == "json" else plan_text(outlook)) + "\n"
    )

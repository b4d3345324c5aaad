"""``bandit-arena plan``: what a bandit would gain over an even split."""

import json
from argparse import Namespace
from dataclasses import fields

from bandit_app.cli import streams
from bandit_app.cli.fitting import fit_table, with_option
from bandit_app.features.your_data.contest import Contest, usual_truth
from bandit_app.features.your_data.fitted_arms import FittedArms, control_of
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.features.your_data.reports import plan_text
from bandit_app.text.i18n import Texts
from bandit_core.ab_test.plan import Plan


def execute(t: Texts, options: Namespace) -> None:
    as_text = options.format != "json"
    fit = fit_table(t, options, for_text=as_text)
    arms = FittedArms(t, fit, control_of(fit, options.control))
    if options.truth is None and arms.samples.counts is None:
        streams.tell(t("cli.import.note", message=t("planner.no_counts")))
    options.truth = options.truth or usual_truth(arms)
    contest = Contest.of(arms, Plan(**{field.name: getattr(options, field.name) for field in fields(Plan)}))
    with streams.progress_bar(t) as show:
        outlook = Outlook(arms, contest, contest.forecasts(show))
    written = plan_text(outlook, with_option) if as_text else json.dumps(outlook.summary(), indent=2)
    streams.write(written + "\n")

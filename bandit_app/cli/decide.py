"""``bandit-arena decide``: which arm is best, tomorrow's split, and whether to stop."""

import json
from argparse import Namespace

from bandit_app.cli import streams
from bandit_app.cli.fitting import fit_table, with_option
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.fitted_arms import FittedArms, control_of
from bandit_app.features.your_data.reports import decide_text
from bandit_app.text.i18n import Texts


def execute(t: Texts, options: Namespace) -> None:
    as_text = options.format != "json"
    fit = fit_table(t, options, for_text=as_text)
    advice = Advice.of(FittedArms(t, fit, control_of(fit, options.control)), options.floor)
    written = decide_text(advice, with_option) if as_text else json.dumps(advice.summary(), indent=2)
    streams.write(written + "\n")

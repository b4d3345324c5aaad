"""``bandit-arena decide``: which arm is best, tomorrow's split, and whether to stop."""

import json
from argparse import Namespace

from bandit_app.cli import streams
from bandit_app.cli.fitting import fit_table
from bandit_app.features.your_data.advice import Advice, default_floor
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.reports import decide_text
from bandit_app.text.i18n import Texts


def execute(t: Texts, options: Namespace) -> None:
    fit = fit_table(t, options)
    floor = default_floor(len(fit.arms)) if options.floor is None else options.floor
    advice = Advice.of(FittedArms(t, fit, fit.control, fit.lower_is_better), floor)
    streams.write(
        (json.dumps(advice.summary(), indent=2) if options.format == "json" else decide_text(advice)) + "\n"
    )

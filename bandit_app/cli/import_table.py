"""``bandit-arena import``: turn a table of outcomes into an experiment."""

from argparse import Namespace

from bandit_app import links
from bandit_app.cli import streams
from bandit_app.cli.fitting import fit_table
from bandit_app.exports.sources import document_json
from bandit_app.features.your_data.rivals import suited_strategies
from bandit_app.text.i18n import Texts
from bandit_core import Experiment
from bandit_core.document import checks
from bandit_core.document.bandit import MAX_STEPS, Bandit


def execute(t: Texts, options: Namespace) -> None:
    steps = checks.whole("steps", options.steps, 1, MAX_STEPS)
    fit = fit_table(t, options)
    fitted = fit.bandit() | {"batch": options.batch}
    if fit.lower_is_better:  # strategies seek the highest reward
        fitted["means"] = [(fit.rewards == "bernoulli") - mean for mean in fitted["means"]]
        streams.tell(t("cli.import.note", message=t(f"cli.import.turned.{fit.rewards}")))
    bandit = Bandit.from_dict(fitted)
    experiment = Experiment(suited_strategies(bandit, steps), bandit, steps, options.runs)
    streams.write(document_json(links.compact(experiment) | {"bandit": fitted}))

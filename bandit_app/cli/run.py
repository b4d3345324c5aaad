"""``bandit-arena run``: simulate an experiment's file and print the result."""

import json
import sys
import warnings
from argparse import Namespace
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import redirect_stdout
from pathlib import Path

from tqdm import tqdm

from bandit_app import exports, plugins
from bandit_app.cli import executors, files, streams
from bandit_app.cli.streams import Failure
from bandit_app.experiments import documents
from bandit_app.exports.spreadsheets import TABLES
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, NoEffectWarning, Result, simulate
from bandit_core.ignored import ignored_settings


def execute(t: Texts, options: Namespace) -> None:
    if options.table and options.format != "csv":
        raise UserError("cli.table_needs_csv")
    experiment = documents.read_experiment(streams.read(options.file, documents.MAX_BYTES))
    if options.report is not None:
        files.check_writable(Path(options.report), source=Path(options.file))
    for ignored in ignored_settings(experiment):
        streams.tell(names.no_effect_text(t, experiment, ignored, by_key=True))
    with (
        redirect_stdout(sys.stderr),  # what a plugin prints must not end up in the result
        warnings.catch_warnings(action="ignore", category=NoEffectWarning),
    ):
        result = _simulate(t, experiment, options)
    try:
        if options.report is not None:
            files.write_whole(Path(options.report), exports.html_report(result, t.language))
    finally:  # a long study's figures outlive a full disk
        _print(t, result, options)


def _print(t: Texts, result: Result, options: Namespace) -> None:
    if options.format == "json":
        streams.write(json.dumps(result.summary(), indent=2) + "\n")
    elif options.format == "csv":
        streams.write(TABLES[options.table or "summary"](result), is_data=True)
    else:
        streams.write(exports.text_report(result, t.language) + "\n")


def _simulate(t: Texts, experiment: Experiment, options: Namespace) -> Result:
    shape = t("cli.simulating") + " {percentage:3.0f}% |{bar}| {elapsed} < {remaining}"
    with (
        executors.chosen(t, options.workers, options.scheduler) as executor,
        tqdm(total=1000, bar_format=shape, disable=None, leave=False, smoothing=0) as bar,
    ):

        def show(share: float) -> None:
            bar.update(int(1000 * share) - bar.n)

        try:
            return simulate(experiment, executor=executor, progress=show)
        except BrokenExecutor:
            raise Failure("cli.worker_died") from None
        except CancelledError:
            raise Failure("cli.cluster_lost") from None
        except Exception as error:
            raise Failure("cli.failed", cause=plugins.describe_failure(error)) from None

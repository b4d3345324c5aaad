"""``bandit-arena run``: simulate the file of an experiment, a study or a map, and print the result."""

import json
import sys
from argparse import Namespace
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import redirect_stdout
from pathlib import Path

from bandit_app import exports, plugins
from bandit_app.cli import executors, files, streams
from bandit_app.cli.streams import Failure
from bandit_app.exports.spreadsheets import TABLES, rows_csv
from bandit_app.features.studies import reports, running, saved, terminal
from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.world_map import WorldMap
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, Result
from bandit_core.document.no_effect import no_effect_settings
from bandit_core.engine.recorders import FOR_CHARTS
from bandit_core.engine.simulation import Progress, simulate_each

Varied = Study | WorldMap | None
Finished = Result | TuneResult | MapResult


def execute(t: Texts, options: Namespace) -> None:
    if options.table and options.format != "csv":
        raise UserError("cli.table_needs_csv")
    experiment, varied = _read(t, options.file)
    if varied and options.table not in (None, "summary"):
        raise UserError("cli.study_has_one_table", table=options.table)
    if options.report is not None:
        files.check_writable(Path(options.report), source=Path(options.file))
    for unused in (
        running.settings_without_effect(experiment, varied) if varied else no_effect_settings(experiment)
    ):
        streams.tell(names.no_effect_text(t, experiment, unused, by_key=True))
    with (
        redirect_stdout(sys.stderr),  # what a plugin prints must not end up in the result
        executors.chosen(t, options.workers, options.scheduler) as executor,
        streams.progress_bar(t) as show,
    ):
        finished = _play(experiment, varied, executor, show)
    try:
        if options.report is not None:
            files.write_whole(Path(options.report), _report(t, finished))
    finally:  # print the figures even if the report cannot be written
        _print(t, finished, options)


def _read(t: Texts, file: str) -> tuple[Experiment, Varied]:
    document = streams.read_document(t, file)
    return (
        saved.from_document(document) if saved.is_saved(document) else (Experiment.from_dict(document), None)
    )


def _play(experiment: Experiment, varied: Varied, executor: Executor | None, show: Progress) -> Finished:
    try:
        if isinstance(varied, Study):
            return running.play_study(experiment, varied, executor, show)
        if varied:
            return running.play_map(experiment, varied, executor, show)
        (result,) = simulate_each([experiment], FOR_CHARTS, executor, show)
    except BrokenExecutor:
        raise Failure("cli.worker_died") from None
    except CancelledError:
        raise Failure("cli.cluster_lost") from None
    except Exception as error:
        raise Failure("cli.failed", cause=plugins.describe_failure(error)) from None
    return result


def _report(t: Texts, finished: Finished) -> str:
    if isinstance(finished, Result):
        return exports.html_report(finished, t.language)
    return reports.html_report(t, finished)


def _print(t: Texts, finished: Finished, options: Namespace) -> None:
    if options.format == "json":
        streams.write(json.dumps(finished.summary(), indent=2) + "\n")
    elif options.format == "csv":
        table = TABLES[options.table or "summary"]
        text = table(finished) if isinstance(finished, Result) else rows_csv(finished.rows())
        streams.write(text, is_data=True)
    elif isinstance(finished, TuneResult):
        streams.write(terminal.study_text(t, finished) + "\n")
    elif isinstance(finished, MapResult):
        streams.write(terminal.map_text(t, finished) + "\n")
    else:
        streams.write(exports.text_report(finished, t.language) + "\n")

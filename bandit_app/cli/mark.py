"""``bandit-arena mark``: play every Python file under a folder, and rank them beside the baselines."""

import os
import sys
import warnings
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from bandit_app import plugins
from bandit_app.cli import files, streams
from bandit_app.features.marking import outputs, submissions
from bandit_app.features.marking.entry import Entry, Rules
from bandit_app.features.marking.likeness import ExploringRecorder
from bandit_app.features.marking.marks import Marks, Round
from bandit_app.features.marking.overall import overall
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, ExperimentError, NoEffectWarning, simulate
from bandit_core.document.no_effect import no_effect_settings
from bandit_core.stats.intervals import MIN_RUNS


def execute(t: Texts, options: Namespace) -> None:
    paths = list(dict.fromkeys(options.experiment))
    experiments = [_read(t, path, options) for path in paths]
    models = [_model(t, *pair, options.like) for pair in zip(paths, experiments, strict=True)]
    found = submissions.files_under(Path(options.file))
    if options.report is not None:
        for path in paths:
            files.check_writable(Path(options.report), source=Path(path))
    rules = Rules(
        options.seconds, vars(options)["class"], (ExploringRecorder,) if options.like is not None else ()
    )
    with warnings.catch_warnings(action="ignore", category=NoEffectWarning):  # ``_read`` has said it
        baselines = [_baselines(t, experiment, rules) for experiment in experiments]
        played = _play(t, found, experiments, rules, options)
        rounds = [
            Round.of(t, path, experiment, [*entries, *rivals], model, len(paths))
            for path, experiment, entries, rivals, model in zip(
                paths, experiments, played, baselines, models, strict=True
            )
        ]
        tables: list[Marks] = [overall(rounds), *rounds] if len(rounds) > 1 else [*rounds]
    try:
        if options.report is not None:
            files.write_whole(Path(options.report), outputs.marks_html(tables))
    finally:  # print the marks even if the report cannot be written
        form = {"table": outputs.marks_text, "json": outputs.marks_json, "csv": outputs.marks_csv}
        streams.write(form[options.format](tables), is_data=options.format == "csv")


def _read(t: Texts, path: str, options: Namespace) -> Experiment:
    """Listed arms are dealt anew in every run, or an entry could win by always pulling the last."""
    try:
        experiment = Experiment.from_dict(streams.read_document(t, path))
    except (UserError, ExperimentError) as error:
        if len(options.experiment) == 1:
            raise
        raise UserError("marking.in_file", path=path, cause=names.error_text(t, error)) from None
    for setting in no_effect_settings(experiment):
        streams.tell(names.no_effect_text(t, experiment, setting, by_key=True))
    if experiment.bandit.lists_means and not options.keep_order:
        return replace(experiment, bandit=replace(experiment.bandit, shuffle_start=True))
    return experiment


def _model(t: Texts, path: str, experiment: Experiment, wanted: str | None) -> str | None:
    """The label of the baseline that ``--like`` names, by its label in either language or by its kind."""
    if wanted is None:
        return None
    if experiment.runs < MIN_RUNS:
        raise UserError("marking.like_needs_runs", path=path, least=MIN_RUNS)
    labels = names.labels(t, experiment)
    for known in (labels, names.labels(Texts(), experiment), [each.kind for each in experiment.strategies]):
        folded = [name.casefold() for name in known]
        if folded.count(wanted.strip().casefold()) == 1:
            return labels[folded.index(wanted.strip().casefold())]
    listed = ", ".join(f"“{label}”" for label in labels)
    raise UserError("marking.no_such_baseline", path=path, label=wanted, labels=listed)


def _baselines(t: Texts, experiment: Experiment, rules: Rules) -> list[Entry]:
    with redirect_stdout(sys.stderr), streams.progress_bar(t) as show:
        try:
            outcomes = simulate(experiment, recorders=rules.recorders, progress=show).outcomes
        except Exception as error:
            raise streams.Failure("cli.failed", cause=plugins.describe_failure(error)) from None
    return [Entry(None, *pair) for pair in zip(names.labels(t, experiment), outcomes, strict=True)]


def _play(
    t: Texts, found: Sequence[str], experiments: Sequence[Experiment], rules: Rules, options: Namespace
) -> list[list[Entry]]:
    """A terminal shows a bar, and a log a line per file and experiment."""
    shape = t("marking.progress") + " {n}/{total} |{bar}| {elapsed} < {remaining}{postfix}"
    statuses: Counter[str] = Counter()
    total = len(found) * len(experiments)
    with tqdm(total=total, bar_format=shape, disable=None, leave=False, smoothing=0) as bar:

        def finished(entry: Entry) -> None:
            status = t(f"marking.status.{entry.status}")
            statuses[status] += 1
            if bar.disable:
                streams.tell(f"{statuses.total()}/{total} {entry.file}: {status}")
            bar.set_postfix(statuses, refresh=False)
            bar.update()

        workers = options.workers or os.cpu_count() or 1
        try:
            return submissions.play_files(Path(options.file), found, experiments, rules, workers, finished)
        except BrokenExecutor:
            raise streams.Failure("cli.worker_died") from None

"""``bandit-arena mark``: play every Python file under a folder, and rank them beside the baselines."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from tqdm import tqdm

from bandit_app import plugins
from bandit_app.cli import files, streams
from bandit_app.features.marking import outputs, submissions
from bandit_app.features.marking.entry import Entry
from bandit_app.features.marking.marks import Marks
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment, simulate


def execute(t: Texts, options: Namespace) -> None:
    experiment = Experiment.from_dict(streams.read_document(t, options.experiment))
    found = submissions.files_under(Path(options.file))
    if options.report is not None:
        files.check_writable(Path(options.report), source=Path(options.experiment))
    baselines = _baselines(t, experiment)
    marks = Marks.of(t, experiment, [*_play(t, found, experiment, options), *baselines])
    try:
        if options.report is not None:
            files.write_whole(Path(options.report), outputs.marks_html(marks))
    finally:  # print the marks even if the report cannot be written
        _print(marks, options.format)


def _baselines(t: Texts, experiment: Experiment) -> list[Entry]:
    with redirect_stdout(sys.stderr), streams.progress_bar(t) as show:
        try:
            outcomes = simulate(experiment, recorders=(), progress=show).outcomes
        except Exception as error:
            raise streams.Failure("cli.failed", cause=plugins.describe_failure(error)) from None
    labels = names.labels(t, experiment)
    return [
        Entry(None, label, outcome.regret.tolist()) for label, outcome in zip(labels, outcomes, strict=True)
    ]


def _play(t: Texts, found: Sequence[str], experiment: Experiment, options: Namespace) -> list[Entry]:
    """A terminal shows a bar, and a log a line per file."""
    shape = t("marking.progress") + " {n}/{total} |{bar}| {elapsed} < {remaining}{postfix}"
    statuses: Counter[str] = Counter()
    with tqdm(total=len(found), bar_format=shape, disable=None, leave=False, smoothing=0) as bar:

        def finished(entry: Entry) -> None:
            status = t(f"marking.status.{entry.status}")
            statuses[status] += 1
            if bar.disable:
                streams.tell(f"{statuses.total()}/{len(found)} {entry.file}: {status}")
            bar.set_postfix(statuses, refresh=False)
            bar.update()

        workers = options.workers or os.cpu_count() or 1
        return submissions.play_files(Path(options.file), found, experiment, options.seconds, workers, finished)


def _print(marks: Marks, form: str) -> None:
    if form == "json":
        streams.write(json.dumps({"entries": marks.records()}, indent=2) + "\n")
    elif form == "csv":
        streams.write(outputs.marks_csv(marks), is_data=True)
    else:
        streams.write(outputs.marks_text(marks))

"""From a subcommand's file and import options to fitted arms."""

import shlex
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from bandit_app import tables
from bandit_app.cli import streams
from bandit_app.cli.arguments import ROLES
from bandit_app.tables.draft import Draft
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.reader import read_file

# The option that settles what a message of the importer leaves open.
OPTIONS = {
    **{
        f"tables.{case}.{role}": f"--{role}"
        for case in ("choose", "lacks", "note.assumed", "note.rather")
        for role in ROLES
    },
    **{f"tables.note.{case}": "--keep-row" for case in ("totals", "total_row", "footnote", "other_level")},
    "tables.ambiguous_number": "--decimal",
    "tables.unlike_columns": "--arm-column",
    "tables.too_many_names": "--arm",
    "tables.which_success": "--success",
    "tables.note.columns_left_out": "--arm-column",
    "tables.note.count": "--count",
    "tables.note.decimal_mark": "--decimal",
    "tables.note.no_header": "--header-row",
    "tables.note.sheet": "--sheet",
    "tables.note.sheet_per_arm": "--no-sheet-per-arm",
    "tables.note.success": "--success",
    "tables.note.transposed": "--no-transpose",
    "tables.note.twin": "--skip-row",
    "tables.note.within_dates": "--date",
    "tables.note.missing": "--blank",
    "tables.note.cumulative": "--no-running-totals",
    "tables.no_rewards": "--blank",
}


def fit_table(t: Texts, options: Namespace, *, for_text: bool = False) -> tables.Fit:
    """Also says on standard error how the table was read, with its notes, warnings and doubts.

    ``for_text`` leaves the reading's sentence and the doubts to an answer in text, which opens with them.
    """
    reading = read_file(
        Draft(streams.read(options.file, tables.MAX_BYTES)).corrected(**_corrections(options))
    )
    if reading.error:
        raise UserError("cli.import.refused", message=with_option(t, reading.error))
    layout, fit = reading.layout, reading.fit
    assert layout and fit
    arms = t(f"controls.fact.{fit.rewards}", value=len(fit.arms))
    streams.tell(
        t(
            "cli.import.read",
            arms=arms,
            options=_as_options(dict([("shape", layout.shape), *layout.columns.items()])),
        )
    )
    if not for_text:
        streams.tell(fit.sentence(t))
    for note in fit.notes:
        streams.tell(t("cli.import.note", message=with_option(t, note)))
    for warning in list[tables.Notice | tables.Doubt]((*fit.warnings, *(() if for_text else fit.doubts))):
        streams.tell(t("cli.import.warning", message=with_option(t, warning)))
    return fit


def _corrections(options: Namespace) -> dict[str, Any]:
    flags = vars(options) | {"arm_columns": options.arm_column}
    return {name: flags[name] for name in tables.OPTIONS}


def _as_options(corrections: Mapping[str, object]) -> str:
    def option(name: str, value: object) -> str:
        if name == "lower-is-better" and not value:
            return "--higher-is-better"
        if isinstance(value, bool):
            return f"--{name}" if value else f"--no-{name}"
        if name in ("shape", "split", "blank", "outliers") or name.endswith("-row"):
            return f"--{name} {value}"
        return f"--{name} {_quoted(str(value))}"

    return " ".join(option(name.replace("_", "-"), value) for name, value in corrections.items())


def _quoted(text: str) -> str:
    """Ready to paste. Every shell takes double quotes, but some characters stay active inside them."""
    return shlex.quote(text) if set(text) & set('"$`\\!') else f'"{text}"'


def with_option(t: Texts, said: UserError | tables.Notice | tables.Doubt) -> str:
    """The message, followed by the options that answer it."""
    message = said.message if isinstance(said, tables.Doubt) else said
    answers = [each for _, each in getattr(said, "answers", ())]
    if general := OPTIONS.get(message.key):
        options = [general, *["--sheet"] * any("sheet" in each for each in answers)]
    else:
        options = list(map(_as_options, answers))
    if message.key.startswith("tables.doubt.split") and len(options) == 1:
        options.insert(0, "--split SHARES")
    option = t("cli.import.or").join(options)
    return t("cli.import.option", message=message.text(t), option=option) if option else message.text(t)

"""From a subcommand's file and import options to fitted arms."""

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
}


def fit_table(t: Texts, options: Namespace) -> tables.Fit:
    """Also says on standard error how the table was read, with its notes and warnings."""
    reading = read_file(
        Draft(streams.read(options.file, tables.MAX_BYTES)).corrected(**_corrections(options))
    )
    if reading.error:
        raise UserError("cli.import.refused", message=_with_option(t, reading.error))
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
    for level, notices in (("note", fit.notes), ("warning", fit.warnings)):
        for notice in notices:
            streams.tell(t(f"cli.import.{level}", message=_with_option(t, notice)))
    return fit


def _corrections(options: Namespace) -> dict[str, Any]:
    flags = vars(options) | {"arm_columns": options.arm_column}
    return {name: flags[name] for name in tables.OPTIONS}


def _as_options(corrections: Mapping[str, object]) -> str:
    def option(name: str, value: object) -> str:
        if isinstance(value, bool):
            return f"--{name}" if value else f"--no-{name}"
        if name == "shape" or name.endswith("-row"):
            return f"--{name} {value}"
        return f"--{name} “{value}”" if value else f'--{name} ""'

    return " ".join(option(name.replace("_", "-"), value) for name, value in corrections.items())


def _with_option(t: Texts, message: UserError | tables.Notice) -> str:
    answers = message.answers if isinstance(message, tables.Question) else ()
    option = OPTIONS.get(message.key) or t("cli.import.or").join(_as_options(each) for _, each in answers)
    return t("cli.import.option", message=message.text(t), option=option) if option else message.text(t)

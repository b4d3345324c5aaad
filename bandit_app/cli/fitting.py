"""From a subcommand's file and import options to fitted arms."""

from argparse import Namespace
from typing import Any

from bandit_app import tables
from bandit_app.cli import streams
from bandit_app.cli.arguments import ROLES
from bandit_app.text.i18n import Texts, UserError

# The option that settles what a message of the importer leaves open.
OPTIONS = {
    **{
        f"tables.{case}.{role}": f"--{role}" for case in ("choose", "lacks", "note.assumed") for role in ROLES
    },
    "tables.ambiguous_number": "--decimal",
    "tables.too_many_names": "--arm",
    "tables.note.columns_left_out": "--arm-column",
    "tables.note.decimal_mark": "--decimal",
    "tables.note.no_header": "--header-row",
    "tables.note.reward": "--reward",
    "tables.note.sheet": "--sheet",
}


def fit_table(t: Texts, options: Namespace) -> tables.Fit:
    """Also says on standard error how the table was read, with its notes and warnings."""
    data = streams.read(options.file, tables.MAX_BYTES)
    try:
        layout, fit = _fit(data, options)
    except UserError as error:
        raise UserError("cli.import.refused", message=_with_option(t, error)) from None
    columns = " ".join(f"--{role} “{name}”" for role, name in layout.columns.items())
    arms = t(f"controls.fact.{fit.rewards}", value=len(fit.arms))
    streams.tell(t("cli.import.read", arms=arms, options=f"--shape {layout.shape} {columns}".strip()))
    for level, notices in (("note", fit.notes), ("warning", fit.warnings)):
        for notice in notices:
            streams.tell(t(f"cli.import.{level}", message=_with_option(t, notice)))
    return fit


def _fit(data: bytes, options: Namespace) -> tuple[tables.Layout, tables.Fit]:
    table = tables.read_table(
        data, sheet=options.sheet, decimal=options.decimal, header_row=options.header_row
    )
    roles: dict[str, Any] = {role: getattr(options, role) for role in ROLES}
    shape = options.shape and tables.Shape(options.shape)
    arm_columns = options.arm_column and tuple(options.arm_column)
    layout = tables.guess_layout(table, tables.Choices(shape, arm_columns=arm_columns, **roles))
    return layout, tables.fit_arms(table, layout)


def _with_option(t: Texts, message: UserError | tables.Notice) -> str:
    option = OPTIONS.get(message.key)
    return t("cli.import.option", message=message.text(t), option=option) if option else message.text(t)

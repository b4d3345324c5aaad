"""``bandit-arena import``: turn a table of outcomes into an experiment."""

from argparse import Namespace
from typing import Any

from bandit_app import links, tables
from bandit_app.cli import streams
from bandit_app.cli.arguments import ROLES
from bandit_app.exports.sources import document_json
from bandit_app.features.your_data.rivals import suited_strategies
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, checks
from bandit_core.bandit import MAX_STEPS, Bandit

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


def execute(t: Texts, options: Namespace) -> None:
    steps = checks.whole("steps", options.steps, 1, MAX_STEPS)
    data = streams.read(options.file, tables.MAX_BYTES)
    try:
        layout, fit = _fit(data, options)
    except UserError as error:
        raise UserError("cli.import.refused", message=_with_option(t, error)) from None
    fitted = fit.bandit() | {"batch": options.batch}
    bandit = Bandit.from_dict(fitted)
    experiment = Experiment(suited_strategies(bandit, steps), bandit, steps, options.runs)
    columns = " ".join(f"--{role} “{name}”" for role, name in layout.columns.items())
    arms = t(f"controls.fact.{fit.rewards}", value=len(fit.arms))
    streams.tell(t("cli.import.read", arms=arms, options=f"--shape {layout.shape} {columns}".strip()))
    for level, notices in (("note", fit.notes), ("warning", fit.warnings)):
        for notice in notices:
            streams.tell(t(f"cli.import.{level}", message=_with_option(t, notice)))
    streams.write(document_json(links.compact(experiment) | {"bandit": fitted}))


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

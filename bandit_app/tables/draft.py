"""A table that someone is still correcting, and how far it could be understood."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from bandit_app.text.i18n import Texts, UserError

from .cells.table import Table
from .fit import fit_arms
from .fit.result import Fit
from .notices import Question, listing, shorten
from .options import Choices, Design, Format, Role, Shape
from .read import Packed, read_cells
from .roles import guess_layout
from .roles.layout import Layout
from .tidy import tidy_table
from .tidy.sheets import sheet_answer

HEAD_ROWS = 5
HEAD_COLUMNS = 30
_PARTS: tuple[Any, ...] = Format, Choices, Design
_USUAL = {each.name: each.default for kind in _PARTS for each in fields(kind)}
OPTIONS = tuple(_USUAL)
_CLOSED_OPTIONS: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("lower_is_better", "running_totals", "transpose", "sheet_per_arm"), (True, False)),
    "blank": ("zero", "skip"),
    "outliers": ("skip", "keep"),
    "decimal": (".", ","),
    "shape": tuple(Shape),
}


@dataclass(frozen=True)
class Draft:
    """A file or a typed text, with the corrections made so far."""

    source: Packed | bytes | str = field(repr=False)
    file_name: str | None = None
    format: Format = field(default_factory=Format)
    choices: Choices = field(default_factory=Choices)
    design: Design = field(default_factory=Design)

    def uncorrected(self) -> "Draft":
        return Draft(self.source, self.file_name)

    def without_choices(self) -> "Draft":
        return replace(self, choices=Choices(), design=Design())

    @property
    def is_blank(self) -> bool:
        return isinstance(self.source, str) and not self.source.strip()

    def retyped(self, text: str) -> "Draft":
        """Each correction outlasts only an edit that leaves alone what it is about."""
        typed = self.source if isinstance(self.source, str) else ""
        old, new = ([line.strip() for line in each.strip().splitlines()] for each in (typed, text))
        if not old or not new or old[0] != new[0]:
            return Draft(text)
        same_test = 2 * len(set(old[1:]) & set(new[1:])) >= len(set(old[1:]))
        same_rows = text.startswith(typed.rstrip())
        format = self.format if same_rows else replace(self.format, skip_row="", keep_row="")
        return Draft(text, None, format, self.choices, self.design if same_test else Design())

    def corrected(self, **changes: Any) -> "Draft":
        """With other values for fields of ``Format``, ``Choices`` and ``Design``, as JSON has them."""
        for name in changes.keys() & _CLOSED_OPTIONS.keys():
            if changes[name] not in (None, *_CLOSED_OPTIONS[name]):
                value, allowed = shorten(str(changes[name])), listing(map(str, _CLOSED_OPTIONS[name]))
                raise UserError("tables.bad_option", option=name, value=value, allowed=allowed)
        if changes.get("shape"):
            changes["shape"] = Shape(changes["shape"])
        if changes.get("arm_columns") is not None:
            changes["arm_columns"] = tuple(changes["arm_columns"])
        for name in changes.keys() & {"skip_row", "keep_row", "split"}:
            if (listed := changes[name]) is not None:
                changes[name] = ",".join(map(str, listed if isinstance(listed, list | tuple) else [listed]))
        for name in changes.keys() - OPTIONS:
            raise UserError("tables.no_such_option", option=shorten(name))
        values = self.options | changes
        parts = (kind(**{name: values[name] for name in values.keys() & vars(kind())}) for kind in _PARTS)
        return Draft(self.source, self.file_name, *parts)

    @property
    def options(self) -> dict[str, Any]:
        """What has been set, as ``corrected`` takes it."""
        given = vars(self.format) | vars(self.choices) | vars(self.design)
        return {name: value for name, value in given.items() if value != _USUAL[name]}

    def answered(self, **options: Any) -> "Draft":
        """With a question's answer. Rows are added to those already listed."""
        for name in options.keys() & {"skip_row", "keep_row"}:
            options[name] = ", ".join(filter(None, (getattr(self.format, name), options[name])))
        return self.corrected(**options)

    def with_role(self, layout: Layout, role: Role, column: str) -> "Draft":
        """Give ``column`` the role, taking it from any other. The shape stays as it is shown."""
        given = self.choices.roles().items()
        roles: dict[str, Any] = {other: name for other, name in given if not name or name != column}
        if column and role in ("trials", "failures"):  # each takes the other's place
            roles.pop("failures" if role == "trials" else "trials", None)
        success = None if role == "reward" else self.choices.success
        roles[role] = column
        kept = Choices(layout.shape, arm_columns=self.choices.arm_columns, success=success)
        # What was said about one outcome, or about one column of arms, does not hold for another.
        design = replace(self.design, split=None) if role == "arm" else self.design
        if role in ("reward", "successes", "rate", "mean"):
            design = replace(design, lower_is_better=None, blank=None, outliers=None)
        return replace(self, choices=replace(kept, **roles), design=design)


@dataclass(frozen=True)
class Head:
    """What is kept of a table: its column names, its first rows by number, and how it was read."""

    names: tuple[str, ...]
    first_rows: dict[int, list[str]]
    row_count: int
    header_row: int | None
    sheet: str | None
    sheets: tuple[str, ...]
    transposed: bool
    sheet_per_arm: bool

    @classmethod
    def of(cls, table: Table) -> "Head":
        numbers = enumerate(table.rows[:HEAD_ROWS].tolist())
        rows = {row: [shorten(cell, 30) for cell in table.row(at)[:HEAD_COLUMNS]] for at, row in numbers}
        how = table.header_row, table.sheet, table.sheets, table.transposed, table.sheet_per_arm
        return cls(table.names, rows, table.row_count, *how)


@dataclass(frozen=True)
class Reading:
    """The stages that succeeded. Without a ``fit``, ``error`` says what stopped the next one."""

    head: Head | None = None
    layout: Layout | None = None
    fit: Fit | None = None
    error: UserError | None = None


class _SheetError(Question):
    """What stopped the reading of a sheet that nobody chose, with the others on offer."""

    def text(self, t: Texts) -> str:
        return t("tables.on_sheet", message=super().text(t), **self.values)


def understand(draft: Draft) -> Reading:
    reading, others = Reading(), list[str]()
    try:
        cells = read_cells(draft.source, draft.format)
        if draft.format.sheet is None and not draft.format.sheet_per_arm:
            sheet, others = cells.sheet, [name for name in cells.sheets if name != cells.sheet]
        table = tidy_table(cells, draft.format, draft.choices.named_columns())
        del cells  # the table shares what it needs of them
        reading, others = Reading(Head.of(table)), [] if table.sheet_per_arm else others
        reading = replace(reading, layout=(layout := guess_layout(table, draft.choices, draft.design)))
        return replace(reading, fit=fit_arms(table, layout, draft.design))
    except UserError as error:
        if others and (reading.head or not isinstance(error, Question)):
            answers = getattr(error, "answers", ()) + tuple(map(sheet_answer, others))
            values = error.values | {"this_sheet": sheet, "other_sheets": listing(others)}
            return replace(reading, error=_SheetError(error.key, *answers, **values))
        error.__context__ = None  # tracebacks would keep every intermediate array alive
        return replace(reading, error=error.with_traceback(None))

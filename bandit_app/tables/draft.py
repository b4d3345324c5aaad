"""A table that someone is still correcting, and how far it could be understood."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from bandit_app.text.i18n import UserError

from .cells.table import Table
from .fit import fit_arms
from .fit.result import Fit
from .notices import shorten
from .options import Choices, Design, Format, Role, Shape
from .roles import guess_layout
from .roles.layout import Layout
from .tidy import Packed, read_table

HEAD_ROWS = 5
HEAD_COLUMNS = 30
_PARTS = {"format": Format, "choices": Choices, "design": Design}
OPTIONS = tuple(each.name for kind in _PARTS.values() for each in fields(kind))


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
        old, new = _lines(self.source) if isinstance(self.source, str) else [], _lines(text)
        if not old or not new or old[0] != new[0]:
            return Draft(text)
        same_test = 2 * len(set(old[1:]) & set(new[1:])) >= len(set(old[1:]))
        same_rows = text.startswith(str(self.source).rstrip())
        format = self.format if same_rows else replace(self.format, skip_row="", keep_row="")
        return Draft(text, None, format, self.choices, self.design if same_test else Design())

    def corrected(self, **changes: Any) -> "Draft":
        """With other values for fields of ``Format``, ``Choices`` and ``Design``, as JSON has them."""
        if changes.get("shape"):
            changes["shape"] = Shape(changes["shape"])
        if changes.get("arm_columns") is not None:
            changes["arm_columns"] = tuple(changes["arm_columns"])
        for name in changes.keys() & {"skip_row", "keep_row", "split"}:
            if isinstance(listed := changes[name], list | tuple | int):
                changes[name] = ",".join(map(str, [listed] if isinstance(listed, int) else listed))
        parts = {
            name: replace(
                getattr(self, name),
                **{f.name: changes.pop(f.name) for f in fields(kind) if f.name in changes},
            )
            for name, kind in _PARTS.items()
        }
        if changes:
            raise UserError("tables.no_such_option", option=shorten(next(iter(changes))))
        return replace(self, **parts)

    @property
    def options(self) -> dict[str, Any]:
        """What has been set, as ``corrected`` takes it."""
        parts = ((getattr(self, name), kind()) for name, kind in _PARTS.items())
        return {
            k: value for part, usual in parts for k, value in vars(part).items() if value != vars(usual)[k]
        }

    def answered(self, **answer: Any) -> "Draft":
        """With a question's answer. Rows are added to those already listed."""
        for name in answer.keys() & {"skip_row", "keep_row"}:
            answer[name] = ", ".join(filter(None, (getattr(self.format, name), answer[name])))
        return self.corrected(**answer)

    def with_role(self, layout: Layout, role: Role, column: str) -> "Draft":
        """Give ``column`` the role, taking it from any other. The shape stays as it is shown."""
        roles: dict[str, Any] = {
            other: name for other, name in self.choices.roles().items() if not name or name != column
        }
        if column and role in ("trials", "failures"):  # each takes the other's place
            roles.pop("failures" if role == "trials" else "trials", None)
        success = None if role == "reward" else self.choices.success
        roles[role] = column
        kept = Choices(layout.shape, arm_columns=self.choices.arm_columns, success=success)
        # What was said about one outcome, or about one column of arms, does not hold for another.
        design = replace(self.design, split=None) if role == "arm" else self.design
        if role in ("reward", "successes", "rate", "mean"):
            design = replace(design, lower_is_better=None, blank=None)
        return replace(self, choices=replace(kept, **roles), design=design)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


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
        rows = {
            int(number): [shorten(column.text(index), 30) for column in table.columns[:HEAD_COLUMNS]]
            for index, number in enumerate(table.columns[0].rows[:HEAD_ROWS])
        }
        how = table.header_row, table.sheet, table.sheets, table.transposed, table.sheet_per_arm
        return cls(table.names, rows, table.row_count, *how)


@dataclass(frozen=True)
class Reading:
    """The stages that succeeded. Without a ``fit``, ``error`` says what stopped the next one."""

    head: Head | None = None
    layout: Layout | None = None
    fit: Fit | None = None
    error: UserError | None = None


def understand(draft: Draft) -> Reading:
    reading = Reading()
    try:
        named = draft.choices.named_columns()
        table = read_table(draft.source, named=named, **vars(draft.format))
        reading = Reading(Head.of(table))
        reading = replace(reading, layout=(layout := guess_layout(table, draft.choices)))
        fit = replace(fit_arms(table, layout), lower_is_better=bool(draft.design.lower_is_better))
        return replace(reading, fit=replace(fit, design=draft.design))
    except UserError as error:
        error.__context__ = None  # tracebacks would keep every intermediate array alive
        return replace(reading, error=error.with_traceback(None))

"""The rules that a file plays by, and what became of one file or baseline."""

from dataclasses import dataclass, field
from typing import Any, Literal

from bandit_app.text.i18n import Texts
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import Recorders


@dataclass(frozen=True)
class Remark:
    """A message under ``marking.remark``, about a line of the entry's file if one is known."""

    key: str
    line: int | None = None
    values: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Rules:
    """The limits hold for one file in one experiment."""

    seconds: float
    class_name: str | None = None
    recorders: Recorders = ()
    memory_bytes: int = 2 * 10**9

    def out_of_memory(self, line: int | None) -> Remark:
        return Remark("memory", line, {"gigabytes": self.memory_bytes / 10**9})


@dataclass(frozen=True)
class Entry:
    """``file`` is None for a baseline. One that failed has no ``outcome``, and a remark that says why."""

    file: str | None
    label: str = ""
    outcome: Outcome | None = None
    remarks: list[Remark] = field(default_factory=list)

    @property
    def identity(self) -> tuple[str | None, str]:
        """The same in every experiment."""
        return self.file, "" if self.file else self.label

    @property
    def status(self) -> Literal["ok", "error", "timeout"]:
        if self.outcome:
            return "ok"
        return "timeout" if self.remarks[0].key == "timeout" else "error"

    def message(self, t: Texts) -> str:
        return " ".join(
            f"{self.file}{f':{remark.line}' if remark.line else ''}: "
            + t(f"marking.remark.{remark.key}", **remark.values)
            for remark in self.remarks
        )

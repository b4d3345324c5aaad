"""What became of one file, or of one baseline."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from bandit_app.text.i18n import Texts


@dataclass(frozen=True)
class Remark:
    """A message under ``marking.remark``, about a line of the entry's file if one is known."""

    key: str
    line: int | None = None
    values: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """``file`` is None for a baseline. One that failed has no ``regrets``, and a remark that says why."""

    file: str | None
    label: str = ""
    regrets: list[float] = field(default_factory=list)  # one per run
    remarks: list[Remark] = field(default_factory=list)

    @classmethod
    def from_dict(cls, document: dict[str, Any]) -> Self:
        remarks = [Remark(**remark) for remark in document["remarks"]]
        return cls(document["file"], document["label"], document["regrets"], remarks)

    @property
    def status(self) -> Literal["ok", "error", "timeout"]:
        if self.regrets:
            return "ok"
        return "timeout" if self.remarks[0].key == "timeout" else "error"

    def message(self, t: Texts) -> str:
        return " ".join(
            f"{self.file}{f':{remark.line}' if remark.line else ''}: "
            + t(f"marking.remark.{remark.key}", **remark.values)
            for remark in self.remarks
        )

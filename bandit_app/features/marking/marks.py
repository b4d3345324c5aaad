"""The entries in order of merit, as data and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from bandit_app.features.marking.entry import Entry
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment
from bandit_core.stats.intervals import MIN_RUNS, Estimate
from bandit_core.stats.ranking import Ranking


@dataclass(frozen=True)
class Mark:
    """An entry that finished. The seeds rule out no place in ``place_range``."""

    entry: Entry
    regret: Estimate
    place: int
    place_range: tuple[int, int]

    def name(self, t: Texts) -> str:
        return self.entry.file or t("marking.baseline", name=self.entry.label)

    def range_text(self, t: Texts) -> str:
        best, worst = self.place_range
        return "" if best == worst else f"{t.number(best)}–{t.number(worst)}"


@dataclass(frozen=True)
class Marks:
    t: Texts
    experiment: Experiment
    ranked: list[Mark]
    failed: list[Entry]

    @classmethod
    def of(cls, t: Texts, experiment: Experiment, entries: Sequence[Entry]) -> Self:
        finished = [entry for entry in entries if entry.regrets]
        ranking = Ranking.of([entry.regrets for entry in finished], experiment)
        places = ranking.places.tolist()
        ranges = list(zip(ranking.best_places.tolist(), ranking.worst_places.tolist(), strict=True))
        ranked = [Mark(finished[i], ranking.regrets[i], places[i], ranges[i]) for i in ranking.order]
        return cls(t, experiment, ranked, [entry for entry in entries if not entry.regrets])

    @property
    def decimals(self) -> int:
        return decimals_for(next((mark.regret.mean for mark in self.ranked if mark.regret.mean > 0), 0))

    def messages(self) -> list[str]:
        """Of the files that failed, then of those with a lesser remark."""
        entries = (*self.failed, *(mark.entry for mark in self.ranked))
        return [entry.message(self.t) for entry in entries if entry.remarks]

    def sentence(self) -> Sentence:
        t, leader = self.t, self.ranked[0]
        played, close = sum(mark.entry.file is not None for mark in self.ranked), leader.place_range[1] - 1
        case = (
            "none"
            if not played
            else "few"
            if self.experiment.runs < MIN_RUNS
            else "close"
            if close
            else "clear"
        )
        counts = t("marking.counts", played=played, files=played + len(self.failed))
        values = {"leader": leader.name(t), "close": close, "least": MIN_RUNS}
        return Sentence(t(f"marking.headline.{case}", **values), counts)

    def records(self) -> list[dict[str, Any]]:
        """As plain JSON values; ``docs/homework.md`` describes them."""
        marks = [(mark.entry, mark) for mark in self.ranked]
        return [
            {
                "file": entry.file,
                "label": entry.label,
                "status": entry.status,
                "regret": mark and mark.regret.mean,
                "regret_ci": mark and mark.regret.interval,
                "place": mark and mark.place,
                "place_range": mark and list(mark.place_range),
                "line": next((remark.line for remark in entry.remarks if remark.line), None),
                "message": entry.message(self.t),
            }
            for entry, mark in (*marks, *((entry, None) for entry in self.failed))
        ]

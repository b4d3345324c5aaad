"""The entries in order of merit, as data and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bandit_app.features.marking.entry import Entry
from bandit_app.features.marking.likeness import Likeness
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment
from bandit_core.arrays import Bools
from bandit_core.stats.intervals import MIN_RUNS, Estimate
from bandit_core.stats.ranking import Ranking
from bandit_core.stats.typical import Spread


@dataclass(frozen=True)
class Mark:
    """An entry that finished. The runs are too few to rule out any place in ``place_range``.

    ``difference`` says how it differs from the model: "" if it does not, and ``None`` if nobody asked.
    """

    entry: Entry
    regret: Estimate
    place: int
    place_range: tuple[int, int]
    difference: str | None
    spread: Spread | None = None  # an overall mark has no runs of its own
    typical_winner: bool = False

    def name(self, t: Texts) -> str:
        return self.entry.file or t("marking.baseline", name=self.entry.label)

    def range_text(self, t: Texts) -> str:
        best, worst = self.place_range
        return "" if best == worst else f"{t.number(best)}–{t.number(worst)}"


@dataclass(frozen=True)
class Marks:
    """One table of marks. ``model`` is the label of the baseline that entries should behave like."""

    t: Texts
    title: str
    runs: int
    model: str | None
    ranked: list[Mark]
    failed: list[Entry]

    @property
    def regret_heading(self) -> str:
        return self.t("export.column.regret")

    def notes(self) -> str:
        raise NotImplementedError

    @property
    def decimals(self) -> int:
        return decimals_for(next((mark.regret.mean for mark in self.ranked if mark.regret.mean > 0), 0))

    def messages(self) -> list[str]:
        """Of the files that failed, then of those with a lesser remark, then of those unlike the model."""
        entries = (*self.failed, *(mark.entry for mark in self.ranked))
        unlike = [
            self.t(
                "marking.like.unlike", file=mark.name(self.t), model=self.model, difference=mark.difference
            )
            for mark in self.ranked
            if mark.difference
        ]
        return [entry.message(self.t) for entry in entries if entry.remarks] + unlike

    def sentence(self) -> Sentence:
        """Where there is a model, who is right comes before who is best."""
        ranking = self._ranking_sentence()
        alike = [mark.difference == "" for mark in self.ranked if mark.difference is not None]
        if not alike:
            return ranking
        headline = self.t("marking.like.count", alike=sum(alike), played=len(alike), model=self.model)
        return Sentence(headline, " ".join(ranking))

    def _ranking_sentence(self) -> Sentence:
        if not self.ranked:
            return Sentence(self.t("marking.headline.none"), "")
        t, leader = self.t, self.ranked[0]
        played, close = sum(mark.entry.file is not None for mark in self.ranked), leader.place_range[1] - 1
        case = "none" if not played else "few" if self.runs < MIN_RUNS else "close" if close else "clear"
        counts = t("marking.counts", played=played, files=played + len(self.failed))
        values = {"leader": leader.name(t), "close": close, "least": MIN_RUNS}
        typical = next((mark for mark in self.ranked if mark.typical_winner), None)
        if played and typical and (close or typical is not leader):
            counts = f"{t('verdict.typical_only', name=typical.name(t))} {counts}"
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
            | _typical_fields(mark)
            | (_like_fields(mark.difference if mark else None) if self.model is not None else {})
            for entry, mark in (*marks, *((entry, None) for entry in self.failed))
        ]


def _typical_fields(mark: Mark | None) -> dict[str, Any]:
    if mark and mark.spread:
        return mark.spread.named() | {"typical_winner": mark.typical_winner}
    return dict.fromkeys([*(f"regret_{name}" for name in Spread._fields), "typical_winner"])


def _like_fields(difference: str | None) -> dict[str, Any]:
    return {"like": None if difference is None else not difference, "difference": difference or ""}


@dataclass(frozen=True)
class Round(Marks):
    """The marks of one experiment."""

    experiment: Experiment
    finished: list[Entry]  # in the order of ``ranking``
    ranking: Ranking

    @classmethod
    def of(
        cls,
        t: Texts,
        title: str,
        experiment: Experiment,
        entries: Sequence[Entry],
        model: str | None = None,
        rounds: int = 1,
    ) -> Self:
        """``rounds`` is the number of experiments that are marked together."""
        finished = [entry for entry in entries if entry.outcome]
        outcomes = [entry.outcome for entry in entries if entry.outcome]
        risks = [outcome.lock_in_risk.mean() for outcome in outcomes]
        ranking = Ranking.of([outcome.regret for outcome in outcomes], experiment, risks)
        wanted = next((entry.outcome for entry in finished if entry.identity == (None, model)), None)
        differences = [
            Likeness.of(outcome, wanted, rounds).difference(t) if wanted and entry.file else None
            for entry, outcome in zip(finished, outcomes, strict=True)
        ]
        places = ranking.places.tolist()
        ranges = list(zip(ranking.best_places.tolist(), ranking.worst_places.tolist(), strict=True))
        ranked = [
            Mark(
                finished[i],
                ranking.regrets[i],
                places[i],
                ranges[i],
                differences[i],
                ranking.spreads[i],
                i == ranking.typical_winner,
            )
            for i in ranking.order
        ]
        failed = [entry for entry in entries if not entry.outcome]
        return cls(t, title, experiment.runs, model, ranked, failed, experiment, finished, ranking)

    def beats_among(self, identities: Sequence[tuple[str | None, str]]) -> Bools:
        """``Ranking.beats`` for these entries alone."""
        rows = {entry.identity: row for row, entry in enumerate(self.finished)}
        chosen = np.array([rows[identity] for identity in identities], np.intp)
        return self.ranking.beats[np.ix_(chosen, chosen)]

    def notes(self) -> str:
        t, unsure = self.t, any(mark.range_text(self.t) for mark in self.ranked)
        return ". ".join([names.world_text(t, self.experiment), *([t("marking.range_note")] * unsure)])

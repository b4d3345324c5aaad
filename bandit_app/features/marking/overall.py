"""One ranking over several experiments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bandit_app.features.marking.entry import Entry
from bandit_app.features.marking.marks import Mark, Marks, Round
from bandit_core import Experiment, Uniform, simulate
from bandit_core.stats.intervals import Estimate


@dataclass(frozen=True)
class Overall(Marks):
    """A mark's ``regret`` is a percentage of the regret of random play, averaged over the experiments.

    So every experiment has the same weight, whatever its rewards and its length.
    """

    @property
    def regret_heading(self) -> str:
        return self.t("marking.overall.column")

    def messages(self) -> list[str]:
        return []  # each experiment lists its own

    def notes(self) -> str:
        return self.t("marking.overall.note")


def overall(rounds: Sequence[Round]) -> Overall:
    """Of the entries that finished every experiment. Baselines are matched by their labels."""
    first = rounds[0]
    marks = [{mark.entry.identity: mark for mark in each.ranked} for each in rounds]
    finishers = [entry for entry in marks[0] if all(entry in each for each in marks)]
    weights = [_weight(each.experiment) / len(rounds) for each in rounds]
    scores = [_weighted([each[entry].regret for each in marks], weights) for entry in finishers]
    means = np.array([score.mean for score in scores])
    places = 1 + ((means[:, None] > means) & ~np.isclose(means[:, None], means, 1e-9, 0)).sum(1)
    beats = np.logical_and.reduce([each.beats_among(finishers) for each in rounds])
    ranked = [
        Mark(
            marks[0][entry].entry,
            scores[row],
            int(places[row]),
            (1 + int(beats[:, row].sum()), len(finishers) - int(beats[row].sum())),
            _differences(rounds, [each[entry] for each in marks]),
        )
        for row, entry in enumerate(finishers)
    ]
    failed: dict[str | None, Entry] = {}
    for entry in (entry for each in rounds for entry in each.failed):
        failed.setdefault(entry.file, entry)
    runs = min(each.runs for each in rounds)
    ranked.sort(key=lambda mark: mark.place)
    return Overall(first.t, first.t("marking.overall.title"), runs, first.model, ranked, [*failed.values()])


def _weight(experiment: Experiment) -> float:
    """What turns regret into a percentage of random play's. Where no arm is worse, there is no regret."""
    random_play = simulate(replace(experiment, strategies=(Uniform(),)), recorders=()).outcomes[0]
    return 100 / float(random_play.regret.mean()) if random_play.regret.any() else 0.0


def _weighted(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """The intervals' ends are added up, which holds even if the experiments share their luck."""
    mean = float(np.dot(weights, [each.mean for each in estimates]))
    intervals = [each.interval for each in estimates if each.interval]
    if len(intervals) < len(estimates):
        return Estimate(mean, None)
    low, high = np.dot(weights, intervals).tolist()
    return Estimate(mean, high - mean, mean - low)


def _differences(rounds: Sequence[Round], marks: Sequence[Mark]) -> str | None:
    if marks[0].difference is None:
        return None
    pairs = zip(rounds, marks, strict=True)
    return "; ".join(f"{each.title}: {mark.difference}" for each, mark in pairs if mark.difference)

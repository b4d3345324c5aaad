"""Studies and maps in words. Every name and number comes from the results, and all of it is plain text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.features.studies.notation import value_text
from bandit_app.features.studies.study import Study, Sweep
from bandit_app.features.studies.tuning import SweepTrials
from bandit_app.features.studies.world_map import Cell, WorldMap
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence, interval_text, regret_decimals, seeds_needed, verdict_sentence
from bandit_core import Experiment, Result, Strategy
from bandit_core.stats.intervals import MIN_RUNS
from bandit_core.stats.verdict import Verdict


def study_styles(t: Texts, study: Study, experiment: Experiment) -> list[StrategyStyle]:
    return styles_of(t, replace(experiment, strategies=tuple(sweep.base for sweep in study.sweeps)))


def symbol(t: Texts, sweep: Sweep, name: str) -> str:
    return names.parameter_text(t, sweep.strategy, name, "symbol")


def swept_text(t: Texts, sweep: Sweep, strategy: Strategy) -> str:
    """Such as "ε₀ = 0.4, β = 0.03". Empty if nothing is swept."""
    parts = (
        f"{symbol(t, sweep, name)} = {value_text(t, strategy.settings[name])}" for name, _ in sweep.grids
    )
    return ("; " if t.separators[0] == "," else ", ").join(parts)


def tuned_sentence(
    t: Texts, swept: Sequence[SweepTrials], fresh: Result, styles: Sequence[StrategyStyle]
) -> Sentence:
    settings = [swept_text(t, found.sweep, found.best.strategy) for found in swept]
    labels = [
        t("tune.name_with", name=style.name, setting=text) if text else style.name
        for style, text in zip(styles, settings, strict=True)
    ]
    if len(swept) > 1 or not settings[0]:
        headline, evidence = verdict_sentence(t, fresh, labels)
        return Sentence(t("tune.on_fresh_seeds", verdict=headline), evidence)
    regret, decimals = fresh.regrets[0], regret_decimals(fresh)
    evidence = t(
        "tune.alone.evidence" if regret.interval else "tune.alone.few",
        runs=fresh.experiment.runs,
        regret=t.number(regret.mean, decimals),
        interval=interval_text(t, regret, decimals),
        least=MIN_RUNS,
    )
    return Sentence(t("tune.alone.headline", name=styles[0].name, setting=settings[0]), evidence)


def cell_place(t: Texts, world_map: WorldMap, cell: Cell) -> str:
    """Such as "noise 2 · 300 steps"."""
    places = (world_map.x, cell.column), (world_map.y, cell.row)
    return " · ".join(axis.text(t, "at", value=t.short(axis.values[index])) for axis, index in places)


def map_sentence(t: Texts, results: Sequence[Result], styles: Sequence[StrategyStyle]) -> Sentence:
    runs, worlds = results[0].experiment.runs, len(results)
    if runs < MIN_RUNS:
        return Sentence(t("verdict.few.headline"), t("map.few", least=MIN_RUNS, runs=runs))
    wins = Counter(winner for result in results if (winner := result.verdict.winner) is not None)
    still_open = [result.verdict for result in results if result.verdict.winner is None]
    typical = Counter(winner for verdict in still_open if (winner := verdict.typical_winner) is not None)
    doubts = _withheld_worlds(t, still_open)
    if typical:
        doubts.insert(0, t("map.typical_count", tally=_tally(t, typical, styles)))
    if not wins:
        headline = t("map.none.typical_headline" if typical else "map.none.headline")
        return Sentence(headline, " ".join([t("map.none.evidence", worlds=worlds, runs=runs), *doubts]))
    leader, most = wins.most_common(1)[0]
    case = "split" if len(wins) > 1 else "only" if still_open else "everywhere"
    evidence = [t(f"map.{case}.evidence", tally=_tally(t, wins, styles), worlds=worlds, count=most)]
    if still_open:
        evidence += [t("map.undecided_count", count=len(still_open)), *doubts]
    return Sentence(t(f"map.{case}.headline", name=styles[leader].name), " ".join(evidence))


def cell_outcome(t: Texts, result: Result | None, styles: Sequence[StrategyStyle]) -> str:
    """A world's winner, or else the winner of its typical run."""
    if result and (winner := result.verdict.winner) is not None:
        return styles[winner].name
    if result and (typical := result.verdict.typical_winner) is not None:
        return t("map.typical_winner", name=styles[typical].name)
    return t("map.undecided")


def _tally(t: Texts, wins: Counter[int], styles: Sequence[StrategyStyle]) -> str:
    return ", ".join(
        t("map.wins", name=styles[index].name, count=count) for index, count in wins.most_common()
    )


def _withheld_worlds(t: Texts, verdicts: Sequence[Verdict]) -> list[str]:
    """A sentence on the worlds where only the guard withholds a winner, if there are any."""
    needs = [needed for each in verdicts if each.only_guard_withholds and (needed := seeds_needed(each))]
    return [t("verdict.withheld_worlds", count=len(needs), needed=max(needs))] if needs else []

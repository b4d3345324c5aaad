"""Playing a whole study or map away from the dashboard, with the dashboard's numbers."""

from concurrent.futures import Executor
from dataclasses import replace

from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.tuning import trials_of, tuned_field
from bandit_app.features.studies.world_map import WorldMap
from bandit_core import Experiment
from bandit_core.document.experiment import MAX_STRATEGIES
from bandit_core.document.no_effect import NoEffectSetting, no_effect_settings
from bandit_core.engine.recorders import FOR_CHARTS, TOTALS_ONLY
from bandit_core.engine.simulation import Progress, simulate_each


def play_study(
    experiment: Experiment, study: Study, executor: Executor | None, progress: Progress
) -> TuneResult:
    study = study.on(experiment.bandit)
    settings = tuple(strategy for sweep in study.sweeps for strategy in sweep.settings())
    fields = [
        replace(experiment, strategies=settings[first : first + MAX_STRATEGIES])
        for first in range(0, len(settings), MAX_STRATEGIES)
    ]
    choosing = study.size / (study.size + len(study.sweeps))  # the share of the work before the fresh seeds
    results = simulate_each(fields, TOTALS_ONLY, executor, lambda share: progress(share * choosing))
    swept = trials_of(study, experiment, (outcome for result in results for outcome in result.outcomes))
    (fresh,) = simulate_each(
        [tuned_field(experiment, swept)],
        FOR_CHARTS,
        executor,
        lambda share: progress(1 - (1 - share) * (1 - choosing)),
    )
    return TuneResult(experiment, study, swept, fresh)


def play_map(
    experiment: Experiment, world_map: WorldMap, executor: Executor | None, progress: Progress
) -> MapResult:
    cells = world_map.cells(experiment)
    results = simulate_each([cell.experiment for cell in cells], TOTALS_ONLY, executor, progress)
    played = [cell._replace(result=result) for cell, result in zip(cells, results, strict=True)]
    return MapResult(experiment, world_map, played)


def settings_without_effect(experiment: Experiment, varied: Study | WorldMap) -> list[NoEffectSetting]:
    """The settings, swept or not, that have no effect anywhere. A study's strategies are its sweeps."""
    if isinstance(varied, WorldMap):
        worlds = [cell.experiment for cell in varied.cells(experiment)]
    else:
        settings = [sweep.settings() for sweep in varied.sweeps]
        rounds = range(max(map(len, settings)))
        worlds = [replace(experiment, strategies=tuple(s[i % len(s)] for s in settings)) for i in rounds]
    found = {unused.field: unused for world in worlds for unused in no_effect_settings(world)}
    return [unused for unused in found.values() if all(_holds(unused, world) for world in worlds)]


def _holds(unused: NoEffectSetting, world: Experiment) -> object:
    owner = world.bandit if unused.position is None else world.strategies[unused.position]
    subjects = {"bandit": world.bandit, "strategy": owner, "experiment": world}
    return unused.condition.holds(subjects[unused.condition.about])

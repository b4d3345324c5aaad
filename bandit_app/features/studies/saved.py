"""A study or a map as a file, with the experiment that gives it its world."""

from collections.abc import Mapping
from typing import Any

from bandit_app.features.studies.document import within
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.world_map import WorldMap
from bandit_core import Experiment
from bandit_core.document import checks
from bandit_core.document.experiment import MAX_STRATEGIES


def to_document(experiment: Experiment, varied: Study | WorldMap) -> dict[str, Any]:
    key = "study" if isinstance(varied, Study) else "map"
    return {"experiment": experiment.to_dict(), key: varied.to_dict()}


def is_saved(document: object) -> bool:
    """Whether ``document`` is meant as one of these files, and not as an experiment."""
    return isinstance(document, Mapping) and ("study" in document or "map" in document)


def from_document(document: Mapping[str, Any]) -> tuple[Experiment, Study | WorldMap]:
    """Raises ``ExperimentError`` or ``UserError`` for the first thing wrong with ``document``."""
    key = "study" if "study" in document else "map"
    checks.known_keys(document, ("experiment", key))
    world = checks.mapping("experiment", document.get("experiment"))
    if key == "map":
        with within("experiment"):
            experiment = Experiment.from_dict(world)
            checks.entries("strategies", experiment.strategies, 2, MAX_STRATEGIES)
        return experiment, WorldMap.from_dict(document[key])
    study = Study.from_dict(document[key])
    own = {"strategies": [sweep.strategy.to_dict() for sweep in study.sweeps]}  # so the file need list none
    with within("experiment"):
        return Experiment.from_dict(own | dict(world)), study

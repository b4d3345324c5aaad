"""The arguments of ``compare`` and ``tune``, as an experiment and a study."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from bandit_app.experiments import documents
from bandit_app.features.studies import saved
from bandit_app.features.studies.study import Grid, Study, Sweep
from bandit_app.notebook import linking
from bandit_core import Experiment, Strategy
from bandit_core.document import checks
from bandit_core.strategies import KINDS
from bandit_core.world import WORLD_KINDS, World

Entry = str | Mapping[str, Any] | Strategy | type[Strategy]
Source = Entry | Iterable[Entry] | Experiment | Path


def read(source: Source, world: Mapping[str, Any]) -> tuple[Experiment, Study | None]:
    """``world`` holds keys of the experiment's document. Those that are not ``None`` replace the source's."""
    _follow_redefinitions()
    document, study = _document(source), None
    if saved.is_saved(document):
        experiment, varied = saved.from_document(document)
        document, study = experiment.to_dict(), varied if isinstance(varied, Study) else None
    given = {key: value for key, value in world.items() if value is not None}
    return Experiment.from_dict({**checks.mapping("experiment", document), **given}), study


def _document(source: Source) -> Any:
    if isinstance(source, Experiment):
        return source.to_dict() | {"bandit": source.bandit, "strategies": source.strategies}
    if isinstance(source, Path) or (isinstance(source, str) and source.lower().endswith(".json")):
        with Path(source).open("rb") as file:
            return documents.parse_json(file.read(documents.MAX_BYTES + 1))
    if isinstance(source, str) and source not in KINDS and linking.is_link(source):
        return linking.document_in(source)
    if isinstance(source, Mapping) and "kind" not in source:
        return source
    entries = [source] if isinstance(source, str | Mapping) or not isinstance(source, Iterable) else source
    return {"strategies": [_strategy(entry) for entry in entries]}


def _strategy(entry: object) -> object:
    if isinstance(entry, type) and issubclass(entry, Strategy):
        return entry()
    return {"kind": entry} if isinstance(entry, str) else entry


def _follow_redefinitions() -> None:
    """A registered kind means the class that has its name now, also after its cell has run again."""
    registries: list[tuple[dict[str, Any], Any]] = [(KINDS, Strategy), (WORLD_KINDS, World)]
    for kinds, base in registries:
        for kind, known in kinds.items():
            current: Any = getattr(sys.modules.get(known.__module__), known.__qualname__, None)
            if isinstance(current, type) and issubclass(current, base) and vars(current)["kind"] == kind:
                kinds[kind] = current


def study_of(experiment: Experiment, stored: Study | None, parameters: Mapping[str, Any]) -> Study:
    if not parameters:
        return stored or Study.first(experiment)
    sweeps = stored.sweeps if stored else [Sweep.first(s, experiment.bandit) for s in experiment.strategies]
    checks.known_keys(parameters, {name: None for sweep in sweeps for name in sweep.strategy.parameters})
    return Study(tuple(_with_parameters(sweep, parameters) for sweep in sweeps))


def _with_parameters(sweep: Sweep, parameters: Mapping[str, Any]) -> Sweep:
    own = {name: value for name, value in parameters.items() if name in sweep.strategy.parameters}
    lists = {name: v for name, v in own.items() if isinstance(v, Iterable) and not isinstance(v, str)}
    strategy = sweep.strategy.changed(**{name: value for name, value in own.items() if name not in lists})
    if not lists:
        return Sweep(strategy, tuple(grid for grid in sweep.grids if grid.name not in own))
    return replace(
        Sweep(strategy).over(list(lists)), grids=tuple(Grid(n, tuple(v)) for n, v in lists.items())
    )

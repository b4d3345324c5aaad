"""Cutting an experiment into shards, playing them here or on an executor, and joining the outcomes."""

import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from bandit_core.document import checks
from bandit_core.document.experiment import Experiment
from bandit_core.document.no_effect import NoEffectWarning, no_effect_settings
from bandit_core.engine.outcome import Outcome, OutcomeBuilder
from bandit_core.engine.recorders import FOR_CHARTS, Recorder, Recorders
from bandit_core.engine.shards import SHARD_BYTES, Shard, bytes_per_run, play, shard_width
from bandit_core.result import Result
from bandit_core.strategy import Strategy

Progress = Callable[[float], None]

FEW_SHARDS = 16  # with fewer, an executor gets each strategy as a task of its own
MOST_SUBMITTED = 256
FAILURE_CHECK_SECONDS = 0.25


def simulate(
    experiment: Experiment | Mapping[str, Any],
    *,
    strategies: Iterable[Strategy] = (),
    executor: Executor | None = None,
    progress: Progress | None = None,
    recorders: Iterable[type[Recorder]] = FOR_CHARTS,
) -> Result:
    """Play every run of ``experiment``, or of its document, with ``strategies`` joining those it lists.

    Any ``executor`` gives the same result as none. ``progress`` is called between chunks of work with
    the share done; an exception from it stops the simulation. ``recorders`` say what is kept beyond
    the totals.
    """
    experiment = _joined(experiment, tuple(strategies))
    for setting in no_effect_settings(experiment):
        warnings.warn(str(setting), NoEffectWarning, stacklevel=2)
    (result,) = simulate_each([experiment], tuple(recorders), executor, progress)
    return result


def simulate_each(
    experiments: Sequence[Experiment],
    recorders: Recorders,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Generator[Result, None, None]:
    """The results, in order. An executor gets the shards of many experiments at once."""
    cuts = [list(_shards(experiment, recorders, together=True)) for experiment in experiments]
    if executor and sum(map(len, cuts)) < FEW_SHARDS:
        cuts = [list(_shards(experiment, recorders, together=False)) for experiment in experiments]
    shards = [shard for cut in cuts for shard in cut]
    done, total = 0, sum(shard.size * shard.experiment.steps for shard in shards)

    def report(shard: Shard, share: float) -> None:
        if progress:
            progress((done + share * shard.size * shard.experiment.steps) / total)

    with closing(_play_on(executor, shards, report) if executor else _play_here(shards, report)) as played:
        for experiment, cut in zip(experiments, cuts, strict=True):
            builders = [OutcomeBuilder(experiment.runs) for _ in experiment.strategies]
            for shard, parts in islice(played, len(cut)):
                for position, part in zip(shard.positions, parts, strict=True):
                    builders[position].add(part)
                done += shard.size * experiment.steps
            yield Result(experiment, tuple(builder.outcome() for builder in builders))


def _joined(experiment: Experiment | Mapping[str, Any], joining: tuple[Strategy, ...]) -> Experiment:
    if not isinstance(experiment, Experiment):
        if joining and not checks.mapping("experiment", experiment).get("strategies"):
            return Experiment.from_dict({**experiment, "strategies": joining})
        experiment = Experiment.from_dict(experiment)
    return replace(experiment, strategies=(*experiment.strategies, *joining))


def _shards(experiment: Experiment, recorders: Recorders, *, together: bool) -> Iterator[Shard]:
    """Strategies stepped together share the cost of drawing the world."""
    groups: defaultdict[int, list[list[int]]] = defaultdict(list)
    held: dict[int, int] = {}  # the bytes of each width's last group
    for position, strategy in enumerate(experiment.strategies):
        width = shard_width(strategy, experiment.bandit, experiment.steps)
        size = min(width, experiment.runs) * bytes_per_run(strategy, experiment.bandit, experiment.steps)
        if not (together and groups[width] and held[width] + size <= SHARD_BYTES):
            groups[width].append([])
            held[width] = 0
        groups[width][-1].append(position)
        held[width] += size
    for width, grouped in groups.items():
        for positions, first in product(grouped, range(0, experiment.runs, width)):
            runs = range(first, min(first + width, experiment.runs))
            yield Shard(experiment, tuple(positions), runs, recorders)


Report = Callable[[Shard, float], None]
Played = Generator[tuple[Shard, list[Outcome]], None, None]


def _play_here(shards: list[Shard], report: Report) -> Played:
    for shard in shards:
        yield shard, play(shard, partial(report, shard))


def _play_on(executor: Executor, shards: list[Shard], report: Report) -> Played:
    """Yields in order, because the order of merging decides the last bits of a curve."""
    waiting = iter(shards)
    submitted: deque[tuple[Shard, Future[list[Outcome]]]] = deque()
    try:
        while True:
            for shard in islice(waiting, MOST_SUBMITTED - len(submitted)):
                submitted.append((shard, executor.submit(play, shard)))
            if not submitted:
                return
            shard, future = submitted[0]
            while not future.done():
                for _, later in submitted:
                    if later.done():
                        later.result()  # a later shard's failure need not wait for this one to end
                wait([future], FAILURE_CHECK_SECONDS)
            parts = future.result()
            submitted.popleft()
            report(shard, 1.0)
            yield shard, parts
    finally:
        for _, future in submitted:
            future.cancel()

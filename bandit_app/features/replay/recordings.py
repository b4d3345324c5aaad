"""A run cut into recordings that are small enough to send to a browser, however long or wide the run is.

The opening recording has the first stretch of steps and even samples of the rest. Every later stretch is a
recording of its own, made when someone steps into it.
"""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bandit_app.features.replay.reasons import per_arm, reasons_of
from bandit_app.work.pieces import ExperimentPiece, Progress, Tracing
from bandit_core import Experiment
from bandit_core.arrays import Ints
from bandit_core.document.bandit import Bandit
from bandit_core.engine.trace import Trace, trace_run

SHOWN_ARMS = 12
SHOWN_FEATURES = 6
SAMPLES = 200
STRETCH_STEPS = 1000
STRETCH_CELLS = 100_000  # steps × arms that a worker records for one stretch
ARM_EXTRAS = ("bonus", "draw", "posterior_mean", "posterior_sd", "probability", "score")

Recording = dict[str, NDArray[Any]]  # columns shaped (frames,) or (frames, shown arms)


def stretch_length(experiment: Experiment) -> int:
    return min(STRETCH_STEPS, STRETCH_CELLS // experiment.bandit.arms)


def frames_of(experiment: Experiment, stretch: int) -> tuple[int, ...] | range:
    length, steps = stretch_length(experiment), experiment.steps
    consecutive = range(stretch * length, min((stretch + 1) * length, steps))
    if stretch:
        return consecutive
    samples = (-(-steps * sample // SAMPLES) - 1 for sample in range(1, SAMPLES + 1))
    return tuple(sorted({*consecutive, *samples}))


@dataclass(frozen=True)
class RunRecording(ExperimentPiece[Recording]):
    """One recording of one strategy. The worker cuts the trace down, so the cache never holds every arm."""

    run: int
    frames: tuple[int, ...] | range

    @classmethod
    def of(cls, experiment: Experiment, position: int, run: int, stretch: int = 0) -> Self:
        tracing = Tracing.of(experiment, position, run, frames_of(experiment, stretch))
        return cls(tracing.experiment, run, tracing.frames)

    @property
    def seconds(self) -> float:
        return Tracing(self.experiment, self.run, self.frames).seconds

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[Recording]:
        return [
            _recording(
                piece.experiment,
                trace_run(piece.experiment, 0, piece.run, piece.frames, progress),
            )
            for piece in pieces
        ]


def _recording(experiment: Experiment, trace: Trace) -> Recording:
    shown = _shown_arms(trace)
    columns: dict[str, NDArray[Any] | None] = {
        "mean": trace.means,
        "best": trace.means == trace.means.max(1, keepdims=True),
        "estimate": trace.estimates,
        "pulls": trace.pulls,
        **{name: per_arm(trace, name) for name in ARM_EXTRAS},
    }
    return {
        "step": trace.steps,
        "arm": trace.arms,
        "reward": trace.rewards,
        "total_reward": trace.total_reward,
        "regret": trace.regret,
        **reasons_of(experiment.strategies[0], trace)._asdict(),
        **_visitors(experiment.bandit, trace),
        "shown": shown,
        **{
            name: np.take_along_axis(values, shown, 1)
            for name, values in columns.items()
            if values is not None
        },
    }


def _visitors(bandit: Bandit, trace: Trace) -> Recording:
    """Each step's segment, or the first few numbers of its context, without the constant 1 of features."""
    if bandit.segments:
        return {"segment": trace.context.argmax(1)}
    context = trace.context[:, 1:] if bandit.features else trace.context
    return {"context": context[:, :SHOWN_FEATURES]} if bandit.contextual else {}


def _shown_arms(trace: Trace) -> Ints:
    """Every arm, or the best and the most pulled in order, with a last row for any other that is pulled."""
    frames, arms = trace.means.shape
    if arms <= SHOWN_ARMS:
        return np.tile(np.arange(arms), (frames, 1))
    priority = trace.pulls.astype(float)
    priority[np.arange(frames), trace.means.argmax(1)] = np.inf
    shown = (-priority).argsort(1, kind="stable")[:, :SHOWN_ARMS].copy()
    shown[:, :-1].sort(1)
    missing = (shown != trace.arms[:, None]).all(1)
    shown[missing, -1] = trace.arms[missing]
    return shown


def packed(recording: Recording) -> dict[str, dict[str, Any]]:
    """Each column as deflated floats in base64. Most arms repeat from frame to frame, which deflates well."""
    return {name: _packed_column(values) for name, values in recording.items()}


def _packed_column(values: NDArray[Any]) -> dict[str, Any]:
    sizes = np.abs(values[np.isfinite(values)].astype(float))
    single = values.ndim == 2 and sizes.max(initial=0) < 1e3  # float32 still holds every decimal shown
    data = zlib.compress(values.astype("<f4" if single else "<f8").tobytes(), 1)
    return {"single": bool(single), "data": base64.b64encode(data).decode()}

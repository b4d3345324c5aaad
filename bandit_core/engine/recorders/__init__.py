"""What a simulation can record beyond its totals. A caller lists recorders, and none changes a figure."""

from bandit_core.engine.recorders.curves import CurveRecorder
from bandit_core.engine.recorders.no_number import NoNumberRecorder
from bandit_core.engine.recorders.pull_shares import PullShareRecorder
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.engine.recorders.segment_pulls import SegmentPullRecorder

Recorders = tuple[type[Recorder], ...]

FOR_CHARTS: Recorders = (CurveRecorder, PullShareRecorder, NoNumberRecorder, SegmentPullRecorder)
TOTALS_ONLY: Recorders = ()

__all__ = [
    "FOR_CHARTS",
    "TOTALS_ONLY",
    "CurveRecorder",
    "NoNumberRecorder",
    "PullShareRecorder",
    "Recorder",
    "Recorders",
    "SegmentPullRecorder",
]

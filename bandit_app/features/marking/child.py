"""What the process that plays one file runs. If it is stopped, it leaves its stack in a file."""

import faulthandler
import inspect
import io
import json
import os
import random
import signal
import sys
import traceback
import warnings
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from types import FrameType
from typing import NoReturn, TextIO

import numpy as np

from bandit_app import plugins
from bandit_app.features.marking.entry import Entry, Remark
from bandit_app.work.child import Channel
from bandit_core import Experiment, simulate
from bandit_core.agent import BadArmError

MEMORY_BYTES = 2_000_000_000
MOST_CHARACTERS = 300  # of an exception's text

_exit = os._exit


class Discarded(io.TextIOWrapper):
    """Standard output and error. It keeps only the line of ``file`` that first wrote to it."""

    def __init__(self, file: Path) -> None:
        super().__init__(Path(os.devnull).open("wb"), encoding="utf-8")  # noqa: SIM115
        self._file = file
        self.remarks: list[Remark] = []

    def write(self, text: str) -> int:
        if not self.remarks:
            self.remarks = [
                Remark("prints", _last_line(self._file, [*traceback.walk_stack(sys._getframe())][::-1]))
            ]
        return len(text)


def play(file: Path, experiment: Experiment) -> Entry:
    """Plays the last strategy that the file defines."""
    sys.stdout = sys.stderr = output = Discarded(file)
    random.seed(experiment.seed)
    np.random.seed(divmod(experiment.seed, 2**32))
    label, choose_line = "", None
    try:
        kinds = plugins.strategies_of(plugins.execute(file))
        if not kinds:
            return Entry(file.name, remarks=[Remark("no_strategy")])
        label, code = str(kinds[-1].title), inspect.unwrap(kinds[-1].choose).__code__
        choose_line = code.co_firstlineno if code.co_filename == str(file) else None
        (outcome,) = simulate(replace(experiment, strategies=(kinds[-1](),)), recorders=()).outcomes
    except BaseException as error:
        return Entry(file.name, label, remarks=[_failure(file, error, choose_line)])
    several = [Remark("several", values={"count": len(kinds), "name": kinds[-1].__name__})]
    return Entry(file.name, label, outcome.regret.tolist(), several * (len(kinds) > 1) + output.remarks)


def _failure(file: Path, error: BaseException, choose_line: int | None) -> Remark:
    """The engine checks a choice after ``choose`` has returned, so no frame of the file need be left."""
    line, text = _last_line(file, traceback.walk_tb(error.__traceback__)) or choose_line, str(error)
    if isinstance(error, BadArmError):
        own_line = error.line if error.file == str(file) else line
        return Remark("raised", own_line, {"cause": error.problem})
    if isinstance(error, SyntaxError) and error.filename == str(file):
        line, text = error.lineno, error.msg
    if isinstance(error, SystemExit):
        return Remark("exits", line)
    if isinstance(error, MemoryError):
        return Remark("memory", line, {"gigabytes": MEMORY_BYTES // 10**9})
    cause = f"{type(error).__name__}: {text[:MOST_CHARACTERS]}".removesuffix(": ")
    return Remark("read_only" if text.endswith("is read-only") else "raised", line, {"cause": cause})


def _last_line(file: Path, frames: Iterable[tuple[FrameType, int]]) -> int | None:
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(file)]
    return lines[-1] if lines else None


def _watch(stack: TextIO, seconds: float) -> None:
    """``faulthandler`` writes from C, so it also finds the line of a crash or of a loop inside a library."""

    def exit_with_stack(status: int) -> NoReturn:
        faulthandler.dump_traceback(stack)
        _exit(status)

    vars(os)["_exit"] = exit_with_stack
    faulthandler.enable(stack)
    faulthandler.dump_traceback_later(seconds, file=stack, exit=True)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        faulthandler.register(signal.SIGTERM, stack, chain=True)


def serve(marker: Channel) -> None:
    file, document, stack, seconds = marker.receive()
    experiment = Experiment.from_dict(document)
    sys.argv, sys.dont_write_bytecode = [str(file)], True
    sys.path.append(str(file.parent))  # last, so that a neighbour named random.py replaces nothing
    warnings.simplefilter("ignore")
    _watch(stack.open("w"), seconds)
    marker.send_bytes(json.dumps(asdict(play(file, experiment))).encode())

"""What the process that holds one file runs. If it is stopped, it leaves its stack in a file."""

import faulthandler
import io
import json
import os
import pickle
import random
import signal
import sys
import traceback
import warnings
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn, TextIO

import numpy as np

from bandit_app.features.marking.entry import Remark, Rules
from bandit_app.features.marking.loading import GENERATORS, Source, Unplayable
from bandit_app.work.child import Channel
from bandit_core import Agent, Strategy
from bandit_core.agent import Agents, BadArmError
from bandit_core.document.bandit import Bandit
from bandit_core.engine.player import checked_choice
from bandit_core.shared_state import SharedStateError
from bandit_core.strategy import Pull

# A reply is this byte and an arm for each run, or else a report in JSON.
ARMS, ARM_TYPE = b"A", np.dtype(np.uint16)
MOST_CHARACTERS = 300  # of an exception's text
LOADING_SHARE = 0.1  # of the time limit, which may go on running the file once for each run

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


class Entrant:
    """The file's strategy. The referee calls these methods, and gets what ``choose`` or ``report`` gives."""

    def __init__(self, file: Path, rules: Rules, seed: int) -> None:
        self._file, self._rules, self._seed = file, rules, seed
        self._source: Source | None = None
        self._dice: list[Remark] = []
        sys.stdout = sys.stderr = self._output = Discarded(file)

    def start(self, bandit: Bandit, steps: int, runs: range, luck: list[dict[str, Any]]) -> None:
        """Called for each group of runs. ``luck`` holds the state of each run's ``rng``."""
        source = self._source = self._source or Source(self._file, self._rules.class_name)
        strategy: Strategy
        agents: list[Agent] = []
        if issubclass(source.kind, Agent):
            kinds: list[Any] = source.one_for_each(len(runs) + 1, LOADING_SHARE * self._rules.seconds)
            spare = kinds.pop()
            agents = [kind() for kind in kinds]
            strategy = Agents(agents, [_generator(state) for state in luck], spare)
        else:
            strategy = (source.fresh() if runs.start else source.kind)()
        self._strategy = strategy.started(bandit, steps, self._seed, runs)
        if len(agents) > 1:
            self._dice = _same_dice(*agents[:2])

    def see(self, context: bytes) -> None:
        if self._strategy.uses_context:
            self._strategy.context = np.frombuffer(context).reshape(-1, self._strategy.runs)

    def choose(self, t: int) -> bytes:
        return ARMS + checked_choice(self._strategy, self._strategy.choose(t)).astype(ARM_TYPE).tobytes()

    def update(self, arms: bytes, rewards: bytes) -> None:
        pulled = np.frombuffer(arms, np.intp).copy()
        cells = pulled * len(pulled) + np.arange(len(pulled))
        self._strategy.update(Pull(pulled, cells, np.frombuffer(rewards).copy()))

    def report(self, error: BaseException | None = None) -> bytes:
        source = self._source
        remarks = (
            [self._failure(error)]
            if error
            else [*(source.remarks if source else ()), *self._dice, *self._output.remarks]
        )
        label = str(source.kind.title)[:MOST_CHARACTERS] if source else ""
        report = {"label": label, "failed": error is not None, "remarks": list(map(astuple, remarks))}
        return json.dumps(report).encode()

    def _failure(self, error: BaseException) -> Remark:
        """A choice is checked after ``choose`` has returned, so the traceback may not reach the file."""
        file, text = self._file, str(error)
        line = _last_line(file, traceback.walk_tb(error.__traceback__))
        line = line or (self._source.choose_line if self._source else None)
        match error:
            case Unplayable():
                return error.remark
            case SharedStateError():
                return Remark("shared_state", None, {"name": error.name})
            case BadArmError():
                return Remark(
                    "raised", error.line if error.file == str(file) else line, {"cause": error.problem}
                )
            case SystemExit():
                return Remark("exits", line)
            case MemoryError():
                return self._rules.out_of_memory(line)
            case SyntaxError() if error.filename == str(file):
                line, text = error.lineno, error.msg
        cause = f"{type(error).__name__}: {text[:MOST_CHARACTERS]}".removesuffix(": ")
        return Remark("read_only" if text.endswith("is read-only") else "raised", line, {"cause": cause})


def _generator(state: dict[str, Any]) -> np.random.Generator:
    bits = np.random.PCG64(state["state"]["state"])  # this seed matters only to ``spawn``
    bits.state = state  # type: ignore[assignment]
    return np.random.Generator(bits)


def _same_dice(one: Agent, other: Agent) -> list[Remark]:
    """A remark for each generator that two runs' agents have seeded alike, since its luck never evens out."""
    return [
        Remark("same_dice", None, {"name": name})
        for name, own in vars(one).items()
        if isinstance(own, GENERATORS)
        and not isinstance(own, random.SystemRandom)  # which has no state
        and isinstance(others := vars(other).get(name), GENERATORS)
        and others is not own
        and pickle.dumps(own) == pickle.dumps(others)
    ]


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


def serve(referee: Channel) -> None:
    file, rules, working, stack, seed = referee.receive()
    os.chdir(working)
    sys.argv, sys.dont_write_bytecode = [str(file)], True
    sys.path.append(str(file.parent))  # last, so that a neighbour named random.py replaces nothing
    warnings.simplefilter("ignore")
    random.seed(seed)
    np.random.seed(seed)
    _watch(stack.open("w"), rules.seconds)
    entrant = Entrant(file, rules, seed)
    while calls := referee.receive():
        try:
            for method, *arguments in calls:
                reply = getattr(entrant, method)(*arguments)
        except BaseException as error:
            reply = entrant.report(error)
        referee.send_bytes(reply)

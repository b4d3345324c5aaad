"""Playing one file. The arms, the seed and the score stay here, out of reach of the file's own process."""

import hashlib
import json
import re
import tempfile
from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from bandit_app.features.marking import child
from bandit_app.features.marking.entry import Entry, Remark, Rules
from bandit_app.text.i18n import Texts
from bandit_app.work.child import Child, ChildEnded
from bandit_core import Experiment, Strategy, simulate
from bandit_core.agent import agent_generators
from bandit_core.arrays import Ints
from bandit_core.document.bandit import Bandit
from bandit_core.strategy import Pull

GRACE_SECONDS = 20  # a file's process stops itself at its limit; this covers starting it on a busy machine
MOST_REPLY_BYTES = 1_000_000
# A fixed hash seed fixes the order of sets. One thread each keeps entries from taking each other's cores.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "MPLBACKEND": "Agg"}

_started_ahead: deque[Child] = deque()


class _Failed(Exception):
    """The file cannot go on, for the reason in its remarks."""


class _Conversation:
    """Calls to the methods of ``child.Entrant``. No reply is trusted: none is unpickled, all are checked."""

    def __init__(self, process: Child) -> None:
        self._process = process
        self._calls: list[tuple[Any, ...]] = []
        self.label = ""
        self.remarks: list[Remark] = []

    def tell(self, method: str, *arguments: object) -> None:
        """The call goes out with the next question, so that a step costs one exchange."""
        self._calls.append((method, *arguments))

    def choose(self, t: int, runs: int, arms: int) -> Ints:
        reply = self._ask("choose", t)
        if reply[:1] == child.ARMS and len(reply) == 1 + runs * child.ARM_TYPE.itemsize:
            chosen = np.frombuffer(reply, child.ARM_TYPE, offset=1)
            if chosen.max() < arms:
                return chosen.astype(np.intp)
        self._read_report(reply)
        raise _Failed

    def finish(self) -> None:
        if self._read_report(self._ask("report")):
            raise _Failed

    def _ask(self, method: str, *arguments: object) -> bytes:
        self._process.send([*self._calls, (method, *arguments)])
        self._calls.clear()
        return self._process.receive_bytes(MOST_REPLY_BYTES)

    def _read_report(self, reply: bytes) -> bool:
        """Takes the label and the remarks from it, and returns whether it reports a failure."""
        try:
            report = json.loads(reply)
            remarks = [Remark(key, line and int(line), values) for key, line, values in report["remarks"]]
            Entry("", remarks=remarks).message(Texts())  # raises unless they are real messages
            self.label, self.remarks = str(report["label"]), remarks
            return bool(report["failed"])
        except Exception:
            return True


class _Remote(Strategy):
    """Stands for the file's strategy in the engine."""

    conversation: _Conversation

    def started(self, bandit: Bandit, steps: int, seed: int, runs: range) -> Self:
        luck = [generator.bit_generator.state for generator in agent_generators(seed, runs)]
        self.conversation.tell("start", bandit.concealed(), steps, runs, luck)
        return super().started(bandit, steps, seed, runs)

    def choose(self, t: int) -> Ints:
        self._tell_context()
        return self.conversation.choose(t, self.runs, self.arms)

    def update(self, pull: Pull) -> None:
        self._tell_context()
        self.conversation.tell("update", pull.arms.tobytes(), pull.rewards.tobytes())

    def _tell_context(self) -> None:
        if self.uses_context:
            self.conversation.tell("see", self.context.tobytes())


def play(folder: Path, name: str, experiment: Experiment, rules: Rules, scratch: Path) -> Entry:
    """The entry of the file ``name`` in ``folder``. It works in an empty folder under ``scratch``."""
    file = (folder / name).absolute()
    if file.suffix.lower() != ".py":
        return Entry(name, remarks=[Remark("notebook")])
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as own:
        stack, working = Path(own, "stack.txt"), Path(own, "working")
        stack.touch()
        working.mkdir()
        try:
            with (
                _fresh_process() as process,
                process.limited(rules.seconds + GRACE_SECONDS, rules.memory_bytes),
            ):
                process.send((file, rules, working, stack, _other_seed(experiment.seed)))
                return _played(name, _Conversation(process), experiment, rules)
        except ChildEnded as ended:
            return Entry(name, remarks=[_why_stopped(file, stack, ended, rules)])


def _fresh_process() -> Child:
    """The next file's Python starts now too, in the pauses in which referee and file wait for each other."""
    while len(_started_ahead) < 2:
        _started_ahead.append(Child(child.serve, environment=ENVIRONMENT, silent=True))
    return _started_ahead.popleft()


def _played(name: str, conversation: _Conversation, experiment: Experiment, rules: Rules) -> Entry:
    remote = _Remote()
    remote.conversation, remote.uses_context = conversation, experiment.bandit.contextual
    try:
        (outcome,) = simulate(replace(experiment, strategies=(remote,)), recorders=rules.recorders).outcomes
        conversation.finish()
    except _Failed:
        return Entry(name, conversation.label, remarks=conversation.remarks or [Remark("interferes")])
    return Entry(name, conversation.label, outcome, conversation.remarks)


def _other_seed(seed: int) -> int:
    """For the file's own random numbers. The experiment's seed would let it work out the arms."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:4])


def _why_stopped(file: Path, stack_file: Path, ended: ChildEnded, rules: Rules) -> Remark:
    """The stack is as ``faulthandler`` writes it: the latest call first, and file names escaped."""
    stack = stack_file.read_bytes() if stack_file.is_file() else b""
    frame = re.search(re.escape(str(file).encode("ascii", "backslashreplace")) + rb'", line (\d{1,9})', stack)
    line = int(frame[1]) if frame else None
    if ended.cause == "memory":
        return rules.out_of_memory(line)
    if ended.cause == "time" or stack.startswith(b"Timeout"):
        return Remark("timeout", line, {"seconds": rules.seconds})
    return Remark("crashes" if ended.status < 0 else "exits", line)

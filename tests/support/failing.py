"""Work that goes wrong, or tells where it ran. It lives here so that a worker process can import it."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from bandit_app.work.pieces import ExperimentPiece


@dataclass(frozen=True)
class Failing(ExperimentPiece):
    fatal: bool
    seconds = 0

    @classmethod
    def compute(cls, pieces, progress):
        print("a plugin may print")
        return os._exit(1) if pieces[0].fatal else 1 / 0


@dataclass(frozen=True)
class Hanging(ExperimentPiece):
    """Leaves its process id in the file ``mark``, and never ends."""

    mark: Path
    seconds = 0

    @classmethod
    def compute(cls, pieces, progress):
        pieces[0].mark.with_suffix(".new").write_text(str(os.getpid()))
        pieces[0].mark.with_suffix(".new").rename(pieces[0].mark)
        while True:
            time.sleep(0.01)


@dataclass(frozen=True)
class Growing(ExperimentPiece):
    """Fills 500 MB, and waits."""

    seconds = 0

    @classmethod
    def compute(cls, pieces, progress):
        kept = b"x" * 500_000_000
        time.sleep(20)
        return [len(kept)]


@dataclass(frozen=True)
class Located(ExperimentPiece):
    """Its value is the id of the process that computed it."""

    seconds = 0

    @classmethod
    def compute(cls, pieces, progress):
        return [os.getpid()]

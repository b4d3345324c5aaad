"""Work that goes wrong. It lives here so that a worker process can import it."""

import os
from dataclasses import dataclass

from bandit_app.work.pieces import Piece


@dataclass(frozen=True)
class Failing(Piece):
    fatal: bool
    seconds = 0

    @classmethod
    def compute(cls, pieces, progress):
        print("a plugin may print")
        return os._exit(1) if pieces[0].fatal else 1 / 0

"""The scheduler of this process, which pages and routes share."""

import threading
from functools import cache

from bandit_app import settings
from bandit_app.work.scheduler import Scheduler

_starting = threading.Lock()


def scheduler() -> Scheduler:
    with _starting:
        return _started()


@cache
def _started() -> Scheduler:
    return Scheduler(settings.cache_bytes())

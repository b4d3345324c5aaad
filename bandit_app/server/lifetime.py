"""Starting and ending the server's process."""

import pkgutil
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import bandit_core
from bandit_app import exports, features, memory, tables, ui
from bandit_app.assets import files_in
from bandit_app.features.classroom import shared as classroom
from bandit_app.server import open_files
from bandit_app.server.routing import middleware
from bandit_app.text.i18n import catalogue
from bandit_app.ui import failure
from bandit_app.ui.streamlit_internals import patches
from bandit_app.work.shared import scheduler

# After each message, the sending thread waits this long for the interpreter while another visitor's page
# runs. Python's own interval is 0.005.
THREAD_SWITCH_SECONDS = 0.001

_starting = threading.Lock()


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    _start()
    try:
        yield
    finally:
        scheduler().close()
        classroom.close()


def start_from_plain_script() -> None:
    """A plain script runs no code before its first visitor, so the first visitors wait here."""
    with _starting:
        _start_without_app()


@cache
def _start_without_app() -> None:
    _start()
    patches.apply(patches.wrap_requests(middleware()), patches.replace_tracebacks(failure.show))


def _start() -> None:
    open_files.raise_limit()
    memory.return_when_freed()
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    patches.queue_runs()
    patches.apply(*(patch() for patch in patches.ALWAYS))
    _load_everything()
    memory.collect_less()


def _load_everything() -> None:
    """Visitors' threads that entered a package through different modules would each see it half loaded."""
    for package in (bandit_core, exports, tables, ui, features):
        list(pkgutil.walk_packages(package.__path__, f"{package.__name__}."))  # this imports inner packages
    catalogue()
    files_in("web")

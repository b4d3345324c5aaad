"""The server's memory, with that of its workers."""

import ctypes
import gc
import platform
from contextlib import suppress
from functools import cache

import psutil

from bandit_app import settings

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h
_RETURNED_BYTES = 500_000
_FULL_SCANS_RARER = 10


def return_when_freed() -> None:
    """Left alone, glibc keeps the space of every upload, in a separate heap for each of many threads."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _RETURNED_BYTES)
        mallopt(_M_ARENA_MAX, 1)


@cache
def collect_less() -> None:
    """For once the libraries are loaded. A scan of them, or of 200 sessions, stops every visitor for 0.2 s.

    It finds little: nearly all garbage dies young, and an ended session is freed without a scan.
    """
    gc.freeze()
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, _FULL_SCANS_RARER * old)


def bytes_in_use() -> int:
    """Libraries that the workers share with the server count once, where the system tells them apart."""
    server = psutil.Process()
    total: int = server.memory_info().rss
    for child in server.children(recursive=True):
        with suppress(psutil.Error):  # it has just ended
            size = child.memory_info()
            total += size.rss - getattr(size, "shared", 0)
    return total


def spare_bytes() -> int:
    return settings.memory_bytes() - bytes_in_use()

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


def return_when_freed() -> None:
    """Left alone, glibc keeps the space of every upload, in a separate heap for each of many threads."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _RETURNED_BYTES)
        mallopt(_M_ARENA_MAX, 1)


@cache
def collect_less() -> None:
    """For once the libraries are loaded: scanning them for garbage stops every visitor for 0.2 s."""
    gc.freeze()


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

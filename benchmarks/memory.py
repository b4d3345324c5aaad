"""A server's memory, with all its workers. Needs Linux."""

import threading
from contextlib import suppress
from typing import Self

import psutil


class Peak:
    """The proportional size counts a shared page once, as a container does. Resident sizes repeat it."""

    def __init__(self, pid: int) -> None:
        self._process, self._done = psutil.Process(pid), threading.Event()
        self._sizes: list[int] = []
        self._resident = 0

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _watch(self) -> None:
        while not self._done.wait(0.2):
            with suppress(psutil.Error):
                family = self._process, *self._process.children(recursive=True)
                sizes = [each.memory_full_info() for each in family]
                self._sizes = max(self._sizes, [size.pss for size in sizes], key=sum)
                self._resident = max(self._resident, sum(size.rss for size in sizes))

    def __str__(self) -> str:
        parts = " + ".join(f"{size / 1e6:.0f}" for size in self._sizes)
        return f"peak {sum(self._sizes) / 1e6:.0f} MB ({parts}); resident sizes {self._resident / 1e6:.0f} MB"

"""Visitors' files, packed in memory under one bound for all of them. None is written to disk."""

import time
import zlib
from threading import Lock
from weakref import WeakSet

from bandit_app.text.i18n import UserError

from .limits import MAX_BYTES, MAX_KEPT_BYTES, MAX_WAITING_BYTES, MEGABYTE

_UPLOADS: "WeakSet[Upload]" = WeakSet()  # a file goes when its session does
_LOCK = Lock()


class Upload:
    """A file that has been read is needed only for corrections, so the least recently used give way."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise UserError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
        self.size, self._read_at = len(data), 0.0
        self._packed = zlib.compress(data, 1)
        with _LOCK:
            waiting = sum(len(each._packed) for each in _UPLOADS if not each._read_at)
            if waiting + len(self._packed) > MAX_WAITING_BYTES:
                raise UserError("tables.busy")
            _UPLOADS.add(self)
            _make_room()

    def unpack(self) -> bytes:
        if not (packed := self._packed):
            raise UserError("tables.let_go")
        return zlib.decompress(packed, bufsize=self.size + 1)

    def mark_read(self) -> None:
        with _LOCK:
            self._read_at = time.monotonic()
            _make_room()

    def release(self) -> None:
        self._packed = b""

    @property
    def kept(self) -> bool:
        return bool(self._packed)


def _make_room() -> None:
    """Small files stay while large ones can go, and the one that was read last stays in any case."""
    excess = sum(len(each._packed) for each in _UPLOADS) - MAX_KEPT_BYTES
    read = sorted((each for each in _UPLOADS if each._read_at and each.kept), key=lambda each: each._read_at)
    small = [each for each in read[:-1] if len(each._packed) < MEGABYTE // 4]
    large = [each for each in read[:-1] if len(each._packed) >= MEGABYTE // 4]
    for each in large + small * (sum(len(each._packed) for each in small) > MAX_KEPT_BYTES // 4):
        if excess > 0:
            excess -= len(each._packed)
            each.release()

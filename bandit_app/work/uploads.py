"""Visitors' files, kept compressed in memory, with one limit for all of them. None is written to disk."""

import time
import zlib
from threading import Lock
from weakref import WeakSet

from bandit_app import memory
from bandit_app.tables.limits import MAX_BYTES, MEGABYTE
from bandit_app.text.i18n import UserError

# However full the server is, a reading may take this much, and so may the files that wait to be read.
# That is enough for a log of 15 MB.
LEAST_READING_BYTES = 150 * 10**6
LEAST_WAITING_BYTES = 16 * MEGABYTE
MAX_KEPT_BYTES = 32 * MEGABYTE  # all visitors' packed files, which are kept for corrections

_UPLOADS: "WeakSet[Upload]" = WeakSet()  # a file goes when its session does
_LOCK = Lock()
SMALL_BYTES = MEGABYTE // 4  # packed; such files are the last to be turned away or dropped


class Upload:
    """One file. Once read it is needed only for corrections, so it may be released to make room."""

    def __init__(self) -> None:
        self.size, self._read_at, self._packed = 0, 0.0, bytearray()

    @staticmethod
    def of(data: bytes) -> "Upload":
        packer = Packer()
        packer.write(data)
        return packer.finish()

    def unpack(self) -> bytes:
        if not (packed := self._packed):
            raise UserError("tables.let_go")
        return zlib.decompress(packed, bufsize=self.size + 1)

    def first_bytes(self) -> bytes:
        """Enough to tell what kind of file it is."""
        return zlib.decompressobj().decompress(self._packed[:1000], 100)

    def mark_read(self) -> None:
        with _LOCK:
            self._read_at = time.monotonic()
            _make_room()

    def release(self) -> None:
        self._packed = bytearray()

    @property
    def kept(self) -> bool:
        return bool(self._packed)


class Packer:
    """Compresses a file as it arrives, so that the server never holds it whole. It may run out of room."""

    def __init__(self) -> None:
        self._upload, self._compressor = Upload(), zlib.compressobj(1)
        self._refusal: UserError | None = None
        spare = memory.spare_bytes() - LEAST_READING_BYTES
        with _LOCK:
            self._room = max(_waiting_bytes() + spare, LEAST_WAITING_BYTES)
            _UPLOADS.add(self._upload)

    def write(self, data: bytes) -> None:
        self._upload.size += len(data)
        if self._upload.size > MAX_BYTES:
            self._refuse(UserError("tables.too_large", limit=MAX_BYTES // MEGABYTE))
        if not self._refusal:
            self._keep(self._compressor.compress(data))

    def finish(self) -> Upload:
        """Raises ``UserError`` for a file that was dropped."""
        if not self._refusal:
            self._keep(self._compressor.flush())
        if self._refusal:
            raise self._refusal
        return self._upload

    def _keep(self, packed: bytes) -> None:
        with _LOCK:
            self._upload._packed += packed
            if _waiting_bytes() > self._room * (2 if len(self._upload._packed) < SMALL_BYTES else 1):
                alone = len(self._upload._packed) > self._room
                self._refuse(memory_refusal(LEAST_READING_BYTES) if alone else UserError("tables.busy"))
            _make_room()

    def _refuse(self, refusal: UserError) -> None:
        self._refusal = refusal
        self._upload.release()


def memory_refusal(allowed: int) -> UserError:
    return UserError("tables.too_much_memory", memory=allowed // 10**6)


def _waiting_bytes() -> int:
    return sum(len(each._packed) for each in _UPLOADS if not each._read_at)


def _make_room() -> None:
    """Releases files that have been read, the least recently read first, until the rest fit the limit.

    Small files go only if together they take a quarter of it. The file that was read last always stays.
    """
    excess = sum(len(each._packed) for each in _UPLOADS) - MAX_KEPT_BYTES
    read = sorted((each for each in _UPLOADS if each._read_at and each.kept), key=lambda each: each._read_at)
    small = [each for each in read[:-1] if len(each._packed) < SMALL_BYTES]
    large = [each for each in read[:-1] if len(each._packed) >= SMALL_BYTES]
    for each in large + small * (sum(len(each._packed) for each in small) > MAX_KEPT_BYTES // 4):
        if excess > 0:
            excess -= len(each._packed)
            each.release()

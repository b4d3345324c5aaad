"""Who may get in: device keys, room codes, and the brake on guessing them."""

import hashlib
import math
import re
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bandit_app.text.i18n import UserError

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words, and none that looks like a digit
CODE_LENGTH = 6
HANDOVER_SECONDS = 600
FREE_GUESSES = 100  # per network address, which a whole class may share
SECONDS_PER_GUESS = 1.0


def device_of(key: object) -> str | None:
    """What the server keeps of a browser's key (see ``web/room_device.js``), if ``key`` is one."""
    valid = isinstance(key, str) and re.fullmatch("[0-9a-f]{64}", key)
    return hashlib.sha256(valid[0].encode()).hexdigest() if valid else None


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code as people type it: in any case, with spaces or a dash."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:40]).upper())


class WrongCode(UserError):
    pass


class GuessLimit:
    """After ``FREE_GUESSES`` wrong codes, an address may try one every ``SECONDS_PER_GUESS``."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._forgiven_at = TTLCache[str, float](10_000, FREE_GUESSES * SECONDS_PER_GUESS, clock)

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Counts a ``WrongCode`` from the block. Right codes wait too, or the refusal would tell them."""
        with self._lock:
            now = self._clock()
            forgiven_at = max(self._forgiven_at.get(address, now), now) + SECONDS_PER_GUESS
            if (wait := forgiven_at - now - FREE_GUESSES * SECONDS_PER_GUESS) > 0:
                raise UserError("room.too_many_guesses", seconds=math.ceil(wait))
            try:
                yield
            except WrongCode:
                self._forgiven_at[address] = forgiven_at
                raise


class Handovers:
    """Devices that wait to be given a room. The code names the device, so it is harmless on a projector."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._codes: TTLCache[str, str] = TTLCache(1000, HANDOVER_SECONDS)

    def code_for(self, device: str) -> str:
        with self._lock:
            return self._codes.setdefault(device, new_code())

    def claim(self, typed: str) -> str:
        """The device that shows this code."""
        code = read_code(typed)
        with self._lock:
            device = next((device for device, shown in self._codes.items() if shown == code), None)
            if device is None:
                raise UserError("room.no_such_device", code=code)
            del self._codes[device]
        return device

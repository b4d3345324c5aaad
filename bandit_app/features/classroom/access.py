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
from dataclasses import dataclass

from cachetools import TTLCache

from bandit_app.text.i18n import UserError

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words, and none that looks like a digit
CODE_LENGTH = 6
HANDOVER_SECONDS = 600
FREE_GUESSES = 10
SECONDS_PER_GUESS = 5.0
WRONG_CODE_SECONDS = 0.02
PLACES_PER_CONNECTION = 5  # a browser needs one in each room that it visits


def device_of(key: object) -> str | None:
    """What the server keeps of a browser's key (see ``web/room_device.js``), if ``key`` is one."""
    valid = isinstance(key, str) and re.fullmatch("[0-9a-f]{64}", key)
    return hashlib.sha256(valid[0].encode()).hexdigest() if valid else None


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code as people type it: in any case, with spaces or a dash."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:40]).upper())


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


class WrongCode(UserError):
    pass


@dataclass(eq=False)
class Connection:
    """A browser's socket. Limits go by this and by device: a whole class may share one network address."""

    places: int = 0  # that were taken through it

    def check_room_for_one_more(self) -> None:
        if self.places >= PLACES_PER_CONNECTION:
            raise UserError("room.too_many_places", limit=PLACES_PER_CONNECTION)


class GuessLimit:
    """After ``FREE_GUESSES`` wrong codes, a device or a connection may try one every ``SECONDS_PER_GUESS``.

    A program can change both for every guess. So codes are also checked one at a time, and a wrong one
    takes ``WRONG_CODE_SECONDS``. That bounds the rate of guessing and refuses nobody else.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._forgiven_at = TTLCache[object, float](10_000, FREE_GUESSES * SECONDS_PER_GUESS, clock)

    @contextmanager
    def guess(self, *guessers: str | Connection) -> Iterator[None]:
        """Counts a ``WrongCode`` from the block. Right codes wait too, or the refusal would tell them."""
        with self._lock:
            now = self._clock()
            earlier = (self._forgiven_at.get(each, now) for each in guessers)
            forgiven_at = max(now, *earlier) + SECONDS_PER_GUESS
            if (wait := forgiven_at - now - FREE_GUESSES * SECONDS_PER_GUESS) > 0:
                raise UserError("room.too_many_guesses", seconds=math.ceil(wait))
            try:
                yield
            except WrongCode:
                self._forgiven_at.update(dict.fromkeys(guessers, forgiven_at))
                time.sleep(WRONG_CODE_SECONDS)
                raise


class Handovers:
    """Devices that wait for a room, or for a place in one. A code names the device, so anyone may see it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._codes: TTLCache[str, str] = TTLCache(1000, HANDOVER_SECONDS)

    def code_for(self, device: str) -> str:
        with self._lock:
            return self._codes.setdefault(device, new_code())

    def shown_on(self, device: str) -> str | None:
        with self._lock:
            return self._codes.get(device)

    def claim(self, typed: str) -> str:
        """The device that shows this code."""
        code = read_code(typed)
        with self._lock:
            device = next((device for device, shown in self._codes.items() if shown == code), None)
            if device is None:
                raise UserError("room.no_such_device", code=code)
            del self._codes[device]
        return device

"""Visitors' recent tables, so that Back, a reload and a new tab find them. They stay in memory alone."""

from dataclasses import dataclass
from threading import Lock

from cachetools import TTLCache

from bandit_app.tables import Draft, Reading
from bandit_app.tables.limits import MEGABYTE

KEPT_SECONDS = 3600  # since the table was last on screen
MAX_BYTES = 32 * MEGABYTE  # for all visitors. Uploaded files have a bound of their own
MAX_PER_BROWSER = 40
ENTRY_BYTES, ARM_BYTES = 30_000, 500

Place = tuple[str, str | None]  # a browser's secret, and the ``arms`` or ``table`` of the address


@dataclass(frozen=True)
class Data:
    """A table and what became of it. Arms that came in a link have no ``draft``."""

    draft: Draft | None
    reading: Reading
    linkable: bool = True


@dataclass(frozen=True)
class Tables:
    fitted: Data | None = None  # None shows the link's arms, or else the example
    attempt: Draft | None = None  # it takes the fitted table's place once it has been fitted itself

    @property
    def size(self) -> int:
        """About how many bytes keeping these takes."""
        drafts = self.attempt, self.fitted and self.fitted.draft
        size = ENTRY_BYTES + sum(len(d.source) for d in drafts if d and isinstance(d.source, str))
        if fit := self.fitted and self.fitted.reading.fit:
            size += ARM_BYTES * len(fit.arms) * (1 + len(fit.segments))
            size += 3 * fit.daily.counts.nbytes if fit.daily else 0
        return size


class Shelf:
    def __init__(self) -> None:
        self._kept: TTLCache[Place, Tables] = TTLCache(
            MAX_BYTES, KEPT_SECONDS, getsizeof=lambda each: each.size
        )
        self._lock = Lock()

    def get(self, place: Place) -> Tables:
        with self._lock:
            return self._kept.get(place, Tables())

    def put(self, place: Place, tables: Tables) -> None:
        """A browser's earliest tables make room for its next. One that would crowd out others is not kept."""
        with self._lock:
            self._kept.pop(place, None)
            if tables == Tables() or tables.size > MAX_BYTES / 4:
                return
            for earliest in [each for each in self._kept if each[0] == place[0]][: 1 - MAX_PER_BROWSER]:
                self._kept.pop(earliest, None)
            self._kept[place] = tables


SHELF = Shelf()

"""One cache and three queues, shared by every visitor.

A piece is computed once however many ask for it. Requests are queued by their size, so a long study
never stands in front of a slider. A job that runs far longer than estimated starts again in the slowest
queue, and one that nobody waits for any more is dropped.
"""

import logging
import pickle
import threading
import time
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from bandit_app.text.i18n import UserError
from bandit_app.work.budget import CLICK_SECONDS, QUICK_SECONDS
from bandit_app.work.lanes import Job, Lane
from bandit_app.work.pieces import Piece
from bandit_app.work.setback import Setback
from bandit_app.work.worker import Worker

T = TypeVar("T")
log = logging.getLogger(__name__)

JOB_PIECES = 8  # few enough that a study's results appear bit by bit
KEY_BYTES = 4000  # a cache entry's objects, beyond its arrays
RESTART_SECONDS = 2  # a job that nobody waits for may run this long, since a new worker is slow to start


class Ticket(Generic[T]):
    """One visitor's view of the pieces they asked for."""

    def __init__(self, pieces: Sequence[Piece[T]], cached: dict[Piece[T], T], jobs: list[Job]) -> None:
        self._pieces, self._values, self._jobs = pieces, cached, jobs

    def wait(self, seconds: float) -> bool:
        """Whether everything has arrived, after waiting up to ``seconds``. Raises a failed job's error."""
        deadline = time.monotonic() + seconds
        done = all(job.finished.wait(max(deadline - time.monotonic(), 0)) for job in self._jobs)
        for job in self._jobs:
            if job.error:
                raise type(job.error)(job.error.key, **job.error.values)
            self._values.update(job.values)
        return done

    @property
    def values(self) -> list[T | None]:
        """In the order asked for; ``None`` for what has not arrived."""
        return [self._values.get(piece) for piece in self._pieces]

    @property
    def share(self) -> float:
        return sum(job.share * len(job.pieces) for job in self._jobs) / sum(len(j.pieces) for j in self._jobs)

    @property
    def jobs_ahead(self) -> int:
        """How many of other visitors' jobs must end before the next of these can start."""
        pending = [job for job in self._jobs if not job.finished.is_set()]
        if not pending or any(job in job.lane.running for job in pending):
            return 0
        queue = [*pending[0].lane.running, *pending[0].lane.waiting.copy()]
        return queue.index(pending[0]) if pending[0] in queue else 0


class Scheduler:
    def __init__(self, cache_bytes: int) -> None:
        self._cache: LRUCache[Piece[Any], tuple[Any, int]] = LRUCache(cache_bytes, lambda entry: entry[1])
        self._jobs: dict[Piece[Any], Job] = {}
        self._changed = threading.Condition()
        self._closed = False
        self._lanes = (
            Lane(QUICK_SECONDS, workers=2, niceness=0, patience=0),
            Lane(CLICK_SECONDS, workers=1, niceness=5, patience=0.3),
            Lane(float("inf"), workers=1, niceness=19, patience=2),
        )
        for lane in self._lanes:
            for _ in range(lane.workers):
                threading.Thread(target=self._serve, args=(lane,), daemon=True, name="simulations").start()

    @property
    def cached_bytes(self) -> float:
        return self._cache.currsize

    @property
    def idle(self) -> bool:
        """Whether no job is running or waiting that somebody wants."""
        with self._changed:
            return not any(job.watchers for lane in self._lanes for job in (*lane.running, *lane.waiting))

    def new_seconds(self, pieces: Sequence[Piece[Any]]) -> float:
        """The estimated work that asking for ``pieces`` would add."""
        with self._changed:
            return sum(p.seconds for p in set(pieces) if p not in self._cache and p not in self._jobs)

    @contextmanager
    def request(self, pieces: Sequence[Piece[T]], visitor: Hashable = None) -> Iterator[Ticket[T]]:
        """Leaving the block withdraws the request. Raises ``UserError`` if the queue has no room for it."""
        with self._changed:
            cached = {piece: self._cache[piece][0] for piece in pieces if piece in self._cache}
            jobs = self._jobs_for([piece for piece in dict.fromkeys(pieces) if piece not in cached], visitor)
            for job in jobs:
                job.watchers += 1
        try:
            yield Ticket(pieces, cached, jobs)
        finally:
            with self._changed:
                for job in jobs:
                    job.watchers -= 1
                    job.left_at = time.monotonic()

    def _jobs_for(self, missing: list[Piece[T]], visitor: Hashable) -> list[Job]:
        seconds = sum(piece.seconds for piece in missing)
        lane = next(lane for lane in self._lanes if seconds <= lane.seconds)
        groups: defaultdict[Hashable, list[Piece[Any]]] = defaultdict(list)
        for piece in missing:
            job = self._jobs.get(piece)
            if job is None or (job.lane.seconds > max(lane.seconds, CLICK_SECONDS)):
                groups[piece.group].append(piece)
        if groups:
            lane.check_room(visitor, sum(piece.seconds for group in groups.values() for piece in group))
        for group in groups.values():
            for first in range(0, len(group), JOB_PIECES):
                job = Job(group[first : first + JOB_PIECES], lane, visitor)
                self._jobs.update(dict.fromkeys(job.pieces, job))
                lane.add(job)
                self._changed.notify_all()
        return list(dict.fromkeys(self._jobs[piece] for piece in missing))

    def _serve(self, lane: Lane) -> None:
        while job := self._next_job(lane):
            worker, overstayed = lane.free_workers.pop(), False
            try:
                overstayed = self._run(job, worker)
            except UserError as error:
                job.error = error
            except Exception as error:  # such as a process that cannot start; the lane must live on
                job.error = Setback("work.failed", cause=f"{type(error).__name__}: {error}")
            with self._changed:
                lane.running.remove(job)
                lane.free_workers.append(worker)
                if overstayed:
                    job.lane, job.share = self._lanes[-1], 0.0
                    job.lane.add(job)
                    self._changed.notify_all()
                else:
                    self._forget(job)
                    job.finished.set()
        lane.free_workers.pop().stop()

    def _next_job(self, lane: Lane) -> Job | None:
        with self._changed:
            while not self._closed:
                if lane.waiting:
                    if not self._dropped(job := lane.waiting.pop(0)):
                        lane.running.append(job)
                        return job
                else:
                    self._changed.wait()
        return None

    def _run(self, job: Job, worker: Worker) -> bool:
        """Whether the job was stopped for overstaying its lane."""
        safe_until = time.monotonic() + (RESTART_SECONDS if job.seconds <= QUICK_SECONDS else 0)
        stay_until = time.monotonic() + job.lane.longest_stay

        def go_on(share: float) -> bool:
            job.share = share
            now = time.monotonic()
            return now < stay_until and (now < safe_until or not self._dropped(job))

        if (pickles := worker.compute(job.pieces, go_on)) is None:
            return time.monotonic() >= stay_until
        values = dict(zip(job.pieces, map(pickle.loads, pickles), strict=True))
        with self._changed:
            for (piece, value), data in zip(values.items(), pickles, strict=True):
                log.debug("computed %r", piece)
                size = len(data) + KEY_BYTES + 8 * len(pickle.dumps(piece))
                if size <= self._cache.maxsize:
                    self._cache[piece] = value, size
        job.values, job.share = values, 1.0
        return False

    def _dropped(self, job: Job) -> bool:
        with self._changed:
            if abandoned := job.abandoned or self._closed:
                self._forget(job)
            return abandoned

    def _forget(self, job: Job) -> None:
        for piece in job.pieces:
            if self._jobs.get(piece) is job:
                del self._jobs[piece]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

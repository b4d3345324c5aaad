"""Random numbers that belong to a run, whichever other runs are simulated beside it."""

import zlib
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bandit_core.arrays import Floats, Ints

# These sizes decide which numbers a run gets. Changing them changes every stored link's result.
BLOCK_RUNS = (100, 50, 20, 10, 5, 2, 1)
BLOCK_DRAWS = 4096

BUFFER_DRAWS = 65_536  # drawn ahead at a time; has no effect on the numbers
_GOLDEN = 0x9E3779B97F4A7C15

Distribution = Literal["random", "standard_normal", "standard_exponential"]


def block_runs(draws_per_run: int) -> int:
    return next((runs for runs in BLOCK_RUNS if runs * draws_per_run <= BLOCK_DRAWS), 1)


class Streams:
    """The random numbers of one owner (the world, or a kind of strategy) for a range of runs.

    Fixed blocks of runs have their own generators, and every draw covers whole blocks. So run i gets
    the same numbers however runs are grouped, as long as no call depends on what other runs did.
    """

    def __init__(self, seed: int, owner: str, runs: range) -> None:
        self._seed, self._owner, self._runs = seed, owner, runs

    def generators(self) -> list[np.random.Generator]:
        """A generator for each run, to use in any way."""
        return [np.random.default_rng(_seeds(self._seed, self._owner, "own", run)) for run in self._runs]

    def stream(
        self,
        purpose: str,
        distribution: Distribution,
        shape: tuple[int, ...] = (),
        dtype: DTypeLike = np.float64,
    ) -> Iterator[NDArray[Any]]:
        """Endless arrays shaped (*shape, runs), independent of those drawn for any other purpose."""
        return _stream(
            partial(_seeds, self._seed, self._owner, purpose), self._runs, distribution, shape, dtype
        )

    def sparse(self, runs: Ints, event: int | Ints) -> Floats:
        """Draws on [0, 1) for only some runs (positions in this range), such as those with a tie.

        Each is a SplitMix64 hash of the run and the event's number, so no stream moves on.
        """
        offset = np.uint64(event * _GOLDEN % 2**64) if isinstance(event, int) else _scrambled(event)
        return (_mixed(self._keys.take(runs) + offset) >> 11) * 2.0**-53

    @cached_property
    def _keys(self) -> NDArray[np.uint64]:
        key = _seeds(self._seed, self._owner, "sparse", 0).generate_state(1, np.uint64)
        return _mixed(key + _scrambled(np.arange(self._runs.start, self._runs.stop)))


def _seeds(seed: int, owner: str, purpose: str, block: int) -> np.random.SeedSequence:
    names = zlib.crc32(owner.encode()), zlib.crc32(purpose.encode())
    return np.random.SeedSequence(seed, spawn_key=(*names, block))


def _stream(
    seeds: Callable[[int], np.random.SeedSequence],
    runs: range,
    distribution: Distribution,
    shape: tuple[int, ...],
    dtype: DTypeLike,
) -> Iterator[NDArray[Any]]:
    """Not a method: a generator that held its owner would keep a finished shard's buffers alive."""
    per_run = int(np.prod(shape))
    size = block_runs(per_run)
    first, width = runs.start, len(runs)
    blocks = range(first // size, (runs.stop - 1) // size + 1)
    draws = [getattr(np.random.Generator(np.random.SFC64(seeds(b))), distribution) for b in blocks]
    most_rows = max(1, BUFFER_DRAWS // (per_run * size * len(blocks)))
    rows = 1
    while True:
        buffer = np.empty((rows, *shape, width), dtype)
        for block, draw in zip(blocks, draws, strict=True):
            left = block * size - first
            kept = draw((rows, *shape, size))[..., max(-left, 0) : width - left]
            buffer[..., max(left, 0) : left + size] = kept
        yield from buffer
        rows = min(4 * rows, most_rows)


def _scrambled(counters: Ints) -> NDArray[np.uint64]:
    return counters.astype(np.uint64) * np.uint64(_GOLDEN)


def _mixed(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    bits ^= bits >> 30
    bits *= 0xBF58476D1CE4E5B9
    bits ^= bits >> 27
    bits *= 0x94D049BB133111EB
    bits ^= bits >> 31
    return bits

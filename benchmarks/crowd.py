"""One visitor and crowds on Compare, against an earlier commit: ``python -m benchmarks.crowd [COMMIT]``.

No slider move goes to a value that anybody has used. The two servers take turns.
"""

import asyncio
import random
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import NamedTuple

import numpy as np

from bandit_app.experiments import presets
from benchmarks.earlier import serving_commit
from benchmarks.visitors import Visitor, visiting
from tests.support.server import serving

LONE_MOVES, PAUSE = 5, 30
SLIDERS = "Starting ε₀", "Exploration ε", "Starting estimate Q₀", "Bonus weight c"
SHARING_A_SEED = 40


class Crowd:
    """Visitors of one server. Each case gives its waits in seconds."""

    def __init__(self, url: str) -> None:
        self.url, self.seeds, self.chance = url, count(1), random.Random(0)
        self.errors: list[str] = []

    async def seated(
        self, stack: AsyncExitStack, size: int
    ) -> list[tuple[Visitor, Iterator[tuple[str, str]]]]:
        """Visitors who have opened the page, each with moves that nobody else makes."""
        seats = []
        for place in range(size):
            visitor = await stack.enter_async_context(visiting(self.url, self.errors))
            if place % SHARING_A_SEED == 0:
                experiment = replace(presets.DEFAULT, seed=next(self.seeds))
            await visitor.open(experiment)
            if place % SHARING_A_SEED == 0:
                moves = iter(self._far_moves(visitor))
            seats.append((visitor, moves))
        return seats

    def _far_moves(self, visitor: Visitor) -> list[tuple[str, str]]:
        """Every third stop, so that the server has foreseen none of them."""
        moves = []
        for label in SLIDERS:
            stops, start = list(visitor.sliders[label].options), int(visitor.sliders[label].default[0])
            moves += [
                (label, stop)
                for place, stop in enumerate(stops)
                if place != start and (place - start) % 3 == 0
            ]
        return self.chance.sample(moves, len(moves))

    async def lone_move(self, *, scrolled: bool = False) -> list[float]:
        async with AsyncExitStack() as stack:
            ((visitor, moves),) = await self.seated(stack, 1)
            if scrolled:
                await visitor.scroll_down()
            return [await _after(0.5, visitor.move(*next(moves))) for _ in range(LONE_MOVES)]

    async def next_stop(self) -> list[float]:
        async with AsyncExitStack() as stack:
            ((visitor, _),) = await self.seated(stack, 1)
            stops = visitor.sliders[SLIDERS[-1]].options[5 : 5 + LONE_MOVES]
            return [await _after(0.5, visitor.move(SLIDERS[-1], stop)) for stop in stops]

    async def cached_link(self) -> list[float]:
        async with AsyncExitStack() as stack:
            first, *others = [
                await stack.enter_async_context(visiting(self.url, self.errors)) for _ in range(201)
            ]
            await first.open(presets.DEFAULT)
            return [max(await asyncio.gather(*(visitor.open(presets.DEFAULT) for visitor in others)))]

    async def now_try_it(self) -> list[float]:
        async with AsyncExitStack() as stack:
            seats = await self.seated(stack, 40)
            return await asyncio.gather(*(_after(self.chance.random(), v.move(*next(m))) for v, m in seats))

    async def steady(self) -> list[float]:
        async with AsyncExitStack() as stack:
            seats = await self.seated(stack, 200)
            starts = [self.chance.uniform(0, PAUSE) for _ in seats]
            return await asyncio.gather(
                *(_after(at, v.move(*next(m))) for at, (v, m) in zip(starts, seats, strict=True))
            )


async def _after(seconds: float, action: Awaitable[float]) -> float:
    await asyncio.sleep(seconds)
    return await action


class Case(NamedTuple):
    waits: Callable[[Crowd], Awaitable[list[float]]]
    percentile: int
    turns: int  # many, since the machine's speed wanders
    in_lone_moves: bool = False  # which are then timed before and after each turn, for the same reason


CASES = {
    "a lone move, median": Case(Crowd.lone_move, 50, 8),
    "a lone move after scrolling down, median": Case(partial(Crowd.lone_move, scrolled=True), 50, 8),
    "a move to the next stop, median": Case(Crowd.next_stop, 50, 8),
    "200 open one cached link, the last": Case(Crowd.cached_link, 50, 5),
    "40 move in one second, p95": Case(Crowd.now_try_it, 95, 4),
    f"200 move once in {PAUSE} s, p95": Case(Crowd.steady, 95, 4, in_lone_moves=True),
}


async def measure(*crowds: Crowd) -> None:
    for name, case in CASES.items():
        plays = (Crowd.lone_move, case.waits, Crowd.lone_move) if case.in_lone_moves else (case.waits,)
        waits: defaultdict[object, list[float]] = defaultdict(list)
        for _, crowd, play in product(range(case.turns), crowds, plays):
            waits[crowd, play] += await play(crowd)
        now, before = figures = np.percentile([waits[c, case.waits] for c in crowds], case.percentile, axis=1)
        print(f"{name}: {now * 1e3:.0f} ms against {before * 1e3:.0f}, {now / before:.2f}×", flush=True)
        if case.in_lone_moves:
            lone = np.median([waits[crowd, Crowd.lone_move] for crowd in crowds], axis=1)
            moves = (
                f"{wait / one:.1f}× a lone move of {one * 1e3:.0f} ms"
                for wait, one in zip(figures, lone, strict=True)
            )
            print(" ", ", against ".join(moves))
    print("errors:", *(crowd.errors for crowd in crowds))


def main() -> None:
    with serving() as present, serving_commit(*sys.argv[1:]) as earlier:
        asyncio.run(measure(Crowd(present.url), Crowd(earlier.url)))


if __name__ == "__main__":
    main()

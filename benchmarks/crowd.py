"""One visitor and crowds on Compare: ``python -m benchmarks.crowd``.

No slider move goes to a value that anybody has used. A lone visitor's moves are timed before and after each
crowd, because the machine's speed wanders.
"""

import asyncio
import json
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from bandit_app.experiments import presets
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
        self.previews = Counter[int]()  # by HTTP status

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
        """Every third stop of each slider, in random order."""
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

    async def beside_drags(self) -> list[float]:
        async with AsyncExitStack() as stack:
            (bystander, moves), *draggers = await self.seated(stack, 41)
            drags = [asyncio.create_task(self._drag(visitor)) for visitor, _ in draggers]
            waits = [await _after(0.5, bystander.move(*next(moves))) for _ in range(4 * LONE_MOVES)]
            for drag in drags:
                drag.cancel()
            return waits

    async def _drag(self, visitor: Visitor) -> None:
        """Asks for frames as a browser does: three stops at a time, with a pause after a refusal."""
        offer = json.loads(visitor.components["preview_offer"][0].json)
        while True:
            key, first = self.chance.choice(list(offer["sliders"])), self.chance.randrange(20)
            stops = f"{first},{first + 1},{first + 2}"
            status = await _status_of(f"{self.url}/{offer['address']}/{key}?stops={stops}")
            self.previews[status] += 1
            await asyncio.sleep(0.3 if status == 200 else 0.5)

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


async def _status_of(url: str) -> int:
    parts = urlsplit(url)
    reader, writer = await asyncio.open_connection(parts.hostname, parts.port)
    with closing(writer):
        writer.write(f"GET {parts.path}?{parts.query} HTTP/1.0\r\n\r\n".encode())
        return int((await reader.read()).split()[1])


class Case(NamedTuple):
    waits: Callable[[Crowd], Awaitable[list[float]]]
    percentile: int
    turns: int


CASES = {
    "a move after scrolling down, median": Case(partial(Crowd.lone_move, scrolled=True), 50, 2),
    "a move beside 40 drags, p95": Case(Crowd.beside_drags, 95, 2),
    "200 open one cached link, the last": Case(Crowd.cached_link, 50, 2),
    "40 move in one second, p95": Case(Crowd.now_try_it, 95, 2),
    f"200 move once in {PAUSE} s, p95": Case(Crowd.steady, 95, 1),
}


async def measure(crowd: Crowd) -> None:
    await crowd.lone_move()  # which starts the workers
    for name, case in CASES.items():
        lone, waits = await crowd.lone_move(), []
        for _ in range(case.turns):
            waits += await case.waits(crowd)
            lone += await crowd.lone_move()
        wait, quiet = (np.percentile(each, case.percentile) for each in (waits, lone))
        print(
            f"{name}: {wait * 1e3:.0f} ms, {wait / quiet:.1f}× a lone visitor's {quiet * 1e3:.0f}", flush=True
        )
    print(f"previews by status: {dict(crowd.previews)}; errors: {crowd.errors}")


def main() -> None:
    with serving() as server:
        asyncio.run(measure(Crowd(server.url)))


if __name__ == "__main__":
    main()

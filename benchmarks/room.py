"""A room of forty on one server: ``python -m benchmarks.room``.

Every slider move goes to a value that nobody has used, so none is answered from the cache.
"""

import asyncio
import random
import sys
import tempfile
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from bandit_app import settings
from bandit_app.experiments import presets
from bandit_app.work import cost
from benchmarks.visitors import Visitor, visiting
from tests.support.server import ROOT, free_port, serving

VISITORS, PAUSE, SECONDS = 40, 10, 80
SLIDERS = "Starting ε₀", "Exploration ε", "Starting estimate Q₀", "Bonus weight c"
LOGGING_SERVER = """
import logging, streamlit.web.cli
logging.getLogger("bandit_app").addHandler(logging.StreamHandler())
logging.getLogger("bandit_app").setLevel("DEBUG")
streamlit.web.cli.main()
"""
chance = random.Random(0)


def fresh_moves(visitor: Visitor) -> list[tuple[str, str]]:
    defaults = "0.3", "0.1", "5", "2"
    stops = zip(SLIDERS, defaults, strict=True)
    moves = [
        (label, stop) for label, used in stops for stop in visitor.sliders[label].options if stop != used
    ]
    return chance.sample(moves, len(moves))


async def busy_room(room: list[Visitor]) -> list[float]:
    moves = fresh_moves(room[0])

    async def attend(visitor: Visitor) -> list[float]:
        waits = []
        await asyncio.sleep(chance.uniform(0, PAUSE))
        for _ in range(SECONDS // PAUSE):
            waits.append(await visitor.move(*moves.pop()))
            await asyncio.sleep(chance.uniform(0.5, 1.5) * PAUSE)
        return waits

    return [wait for waits in await asyncio.gather(*map(attend, room)) for wait in waits]


async def measure(url: str, log: Path) -> None:
    errors: list[str] = []
    async with AsyncExitStack() as stack:
        lone, first, second, *room = [
            await stack.enter_async_context(visiting(url, errors)) for _ in range(VISITORS + 3)
        ]
        opened = await asyncio.gather(*(visitor.open(presets.DEFAULT) for visitor in room))
        simulated = log.read_text().count("computed ")
        print(f"{VISITORS} open one link on a fresh server: {simulated} simulations, {max(opened):.1f} s")

        await lone.open(replace(presets.DEFAULT, seed=1))
        waits = []
        for move in fresh_moves(lone)[:40]:
            await asyncio.sleep(0.3)
            waits.append(await lone.move(*move))
        alone = float(np.median(waits))
        together = np.percentile(await busy_room(room), 95)
        print(f"lone median {alone * 1e3:.0f} ms; room p95 {together * 1e3:.0f} ms, {together / alone:.2f}×")

        for visitor in room:
            await visitor.open(replace(presets.DEFAULT, seed=2))
        large = replace(presets.DEFAULT, steps=100_000, runs=10_000)
        largest = replace(
            large, steps=int(0.99 * large.steps * settings.budget_seconds() / cost.seconds(large))
        )
        jobs = []
        for seed, visitor in enumerate((first, second)):
            await visitor.open(replace(largest, seed=seed))
            jobs.append(asyncio.create_task(visitor.click("Run")))
            await asyncio.sleep(1)
        loaded = np.percentile(await busy_room(room), 95)
        print(
            f"beside the largest job: p95 {loaded * 1e3:.0f} ms, {loaded / together:.2f}× the p95 without it"
        )
        print(f"its owner sees {first.progress!r}; the next sees {second.progress!r}")
        for job in jobs:
            job.cancel()
    print(f"errors: {errors}; tracebacks in the log: {log.read_text().count('Traceback')}")


def main() -> None:
    port = free_port()
    command = [sys.executable, "-c", LOGGING_SERVER, "run", str(ROOT / "app.py"), "--server.headless=true"]
    command += ["--server.address=127.0.0.1", f"--server.port={port}"]
    with tempfile.NamedTemporaryFile() as log, serving(command=command, port=port, log=log) as server:
        asyncio.run(measure(server.url, Path(log.name)))


if __name__ == "__main__":
    main()

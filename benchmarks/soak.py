"""Ten minutes of visitors who change settings, leave and are replaced: ``python -m benchmarks.soak``."""

import asyncio
import random
import tempfile
from contextlib import suppress
from dataclasses import replace

import psutil

from bandit_app.experiments import presets
from benchmarks.visitors import visiting
from tests.support.server import Server, serving

VISITORS, PAUSE, MINUTES = 40, 10, 10
PAGES = [""] * 12 + [
    "ucb1",
    "epsilon_decay",
    "thompson",
    "lesson",
    "replay",
    "play",
    "tune",
    "map",
    "your_data",
]
WORLDS = ["lesson"] * 4 + ["testbed", "noisy", "clicks", "switching"]
chance = random.Random(0)


def megabytes(server: Server) -> float:
    """Resident memory of the server and its workers. Pages that they share count more than once."""
    process, total = psutil.Process(server.pid), 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6


async def seat(url: str, errors: list[str], waits: list[float]) -> None:
    await asyncio.sleep(chance.uniform(0, PAUSE))
    while True:
        async with visiting(url, errors) as visitor:
            experiment = replace(presets.PRESETS[chance.choice(WORLDS)], seed=chance.randrange(3))
            await visitor.open(experiment, chance.choice(PAGES))
            for _ in range(chance.randint(2, 12)):
                await asyncio.sleep(chance.uniform(0.5, 1.5) * PAUSE)
                if sliders := list(visitor.sliders.values())[:6]:
                    slider = chance.choice(sliders)
                    waits.append(await visitor.move(slider.label, chance.choice(list(slider.options))))


async def measure(server: Server) -> None:
    errors: list[str] = []
    waits: list[float] = []
    async with asyncio.TaskGroup() as group:
        seats = [group.create_task(seat(server.url, errors, waits)) for _ in range(VISITORS)]
        for minute in range(1, MINUTES + 1):
            peak = 0.0
            for _ in range(30):
                await asyncio.sleep(2)
                peak = max(peak, megabytes(server))
            print(f"minute {minute}: peak {peak:.0f} MB, {len(waits)} changes", flush=True)
        for task in seats:
            task.cancel()
    # A random move of the steps or seeds can ask for too much, and refusing that is no fault.
    faults = [error for error in errors if "and the limit here is" not in error]
    print(f"refusals of work past the budget: {len(errors) - len(faults)}; errors: {faults}")


def main() -> None:
    with tempfile.TemporaryFile() as log, serving(log=log) as server:
        asyncio.run(measure(server))
        log.seek(0)
        print(f"tracebacks in the log: {log.read().count(b'Traceback')}")


if __name__ == "__main__":
    main()

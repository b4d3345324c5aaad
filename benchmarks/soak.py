"""Every hard visitor at once, beside a room of 200: ``python -m benchmarks.soak [MINUTES]``."""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import psutil

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.features.classroom import activities, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.lesson import STEPS
from bandit_app.text.i18n import Texts
from bandit_core import Experiment
from benchmarks import classroom, made_up
from benchmarks.crowd import Crowd
from benchmarks.memory import Peak
from benchmarks.phones import Phone
from benchmarks.visitors import Visitor, visiting
from tests.support.server import Server, serving

HANGING = """
import time
from bandit_core import Strategy

class Hanging(Strategy):
    kind = "hanging"

    def choose(self, t):
        time.sleep(10**6)
"""
EIGHT = list(range(2, 10))
MAP = {"version": 1, "x": {"property": "noise", "values": EIGHT}, "y": {"property": "arms", "values": EIGHT}}
Visit = Callable[[Visitor], Awaitable[object]]


def hard_visits(url: str) -> list[tuple[int, float, Visit]]:
    """How many visitors of a kind there are at a time, how long each stays, and what they do."""
    seeds, t = count(1000), Texts()

    def running(document: dict[str, object]) -> Visit:
        async def visit(visitor: Visitor) -> None:
            await visitor.open(Experiment.from_dict(document | {"seed": next(seeds)}))
            if "Run" in visitor.buttons:
                await visitor.click("Run")

        return visit

    def uploading(content: bytes) -> Visit:
        async def visit(visitor: Visitor) -> None:
            await visitor.open(None, "your_data")
            await visitor.upload(url, "table.csv", content)

        return visit

    async def downloading_seeds(visitor: Visitor) -> None:
        """Just under the limit of 15 MB."""
        strategies = [{"kind": "uniform", "label": f"🎰{n}".ljust(200, "x")} for n in range(2)]
        await running({"steps": 20, "runs": 27_000, "strategies": strategies})(visitor)
        await visitor.unfold(t("export.title"))
        assert len(await visitor.download(url, t("export.seeds.label"))) > 12 * 10**6

    def hanging(visitor: Visitor) -> Awaitable[float]:
        return visitor.open(None, e=links.pack({"seed": next(seeds), "strategies": [{"kind": "hanging"}]}))

    wide = [{"kind": "thompson", "sigma": n} for n in EIGHT[:4]] + [
        {"kind": "sliding_ucb", "c": n} for n in EIGHT[:4]
    ]
    small = replace(presets.DEFAULT, steps=100, runs=30)
    return [
        (20, 300, uploading(made_up.log(10))),
        (1, 300, uploading(made_up.log(47))),
        (1, 120, uploading(made_up.columns(1000))),
        (4, 120, running({"bandit": {"arms": 1000}, "runs": 100, "strategies": wide})),
        (8, 120, running({"steps": 100_000, "runs": 20_000, "strategies": [{"kind": "ucb1"}]})),
        (1, 10, lambda visitor: visitor.open(small, "map", map=links.pack(MAP))),
        (2, 120, hanging),
        (1, 120, downloading_seeds),
    ]


async def again_and_again(url: str, said: list[str], seconds: float, visit: Visit, browser: str) -> None:
    await asyncio.sleep(random.uniform(0, min(seconds, 60)))
    while True:
        async with visiting(url, said, browser) as visitor:
            busy = asyncio.ensure_future(visit(visitor))
            try:
                await asyncio.sleep(seconds)
            finally:
                if not busy.cancel():
                    busy.result()


async def lesson(db: Database, room: rooms.Room, phones: list[Phone]) -> None:
    for step in STEPS:
        activities.go(db, room, activities.Position.start_of(activity := f"lesson/{step}"))
        await asyncio.sleep(15)
        await asyncio.gather(*(classroom.vote(p) for p in phones if p.screen.get("activity") == activity))
        await asyncio.sleep(20)


async def measure(server: Server, db: Database, minutes: float) -> None:
    lone, said, loop = Crowd(server.url), list[str](), asyncio.get_running_loop()
    await lone.lone_move()
    quiet = [wait for _ in range(9) for wait in await lone.lone_move()]
    room, busy = rooms.start(db, "host"), list[float]()
    async with AsyncExitStack() as stack:
        phones = await classroom.seated(stack, server.url, room.code, lone.errors)
        group = await stack.enter_async_context(asyncio.TaskGroup())
        stack.callback(group.create_task(lesson(db, room, phones)).cancel)
        for kind, (visitors, seconds, visit) in enumerate(hard_visits(server.url)):
            for _ in range(visitors):
                task = group.create_task(again_and_again(server.url, said, seconds, visit, f"kind {kind}"))
                stack.callback(task.cancel)
        end = loop.time() + 60 * minutes
        while loop.time() < end:
            busy += await lone.lone_move()
    for name, percentile in (("median", 50), ("p95", 95)):
        before, during = np.percentile(quiet, percentile), np.percentile(busy, percentile)
        print(
            f"lone move, {name}: {during * 1e3:.0f} ms, {during / before:.1f}× a quiet {before * 1e3:.0f} ms"
        )
    print(f"errors for the room and the lone visitor: {lone.errors}")
    print("refusals:", *Counter(message[:90] for message in said).most_common(), sep="\n  ")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        (plugin := Path(folder, "hanging.py")).write_text(HANGING)
        environment = {"BANDIT_ARENA_DATA": folder, "BANDIT_ARENA_PLUGINS": str(plugin)}
        with (
            serving("--server.enableXsrfProtection=false", env=environment, log=log) as server,
            Peak(server.pid) as peak,
            closing(Database.open(Path(folder))) as db,
        ):
            asyncio.run(measure(server, db, float(sys.argv[1]) if sys.argv[1:] else 10))
            workers = psutil.Process(server.pid).children(recursive=True)
        _, left = psutil.wait_procs(workers, timeout=5)
        running = [each for each in left if each.status() != psutil.STATUS_ZOMBIE]
        print(f"{len(running)} of {len(workers)} workers outlive the server's SIGTERM by 5 s")
        log.seek(0)
        print(f"{peak}; tracebacks in the log: {log.read().count(b'Traceback')}")


if __name__ == "__main__":
    main()

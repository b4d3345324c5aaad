"""The hour with 400 phones and a projector in Chromium: ``python -m benchmarks.classroom``."""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from bandit_app.features.classroom import game
from benchmarks.memory import Peak
from benchmarks.phones import Phone, joined
from tests.support.browser import launch, settle
from tests.support.classroom import FEW_OPEN_FILES, go_to, shows, start_room
from tests.support.server import Server, serving

PHONES = 400
SECONDS_PER_PULL = 1.0  # on average, between an answer and the next tap
PRACTICE_SECONDS = 30


async def seated(
    stack: AsyncExitStack, url: str, code: str, errors: list[str], count: int = 200
) -> list[Phone]:
    """They all join at once, and then follow the room until ``stack`` closes."""
    seats = (joined(url, code, f"Student {number}", errors) for number in range(count))
    return await asyncio.gather(*map(stack.enter_async_context, seats))


async def play(phone: Phone) -> list[float]:
    await phone.until(lambda screen: screen["kind"] == "game")
    waits = []
    for step in range(game.PULLS):
        await asyncio.sleep(random.uniform(0.5, 1.5) * SECONDS_PER_PULL)
        waits.append(await phone.send(kind="pull", step=step, arm=random.randrange(game.ARMS)))
    return waits


async def vote(phone: Phone) -> float:
    await asyncio.sleep(random.random())
    return await phone.send(kind="vote", activity=phone.screen["activity"], choice=random.randrange(2))


async def submit(phone: Phone) -> float:
    await asyncio.sleep(random.uniform(0, PRACTICE_SECONDS))
    score = f"Q + {random.uniform(0, 3):.4f}*sqrt(ln(t+1)/N)"
    return await phone.send(kind="submit", score=score, explore="0", untried_first=True)


async def report(name: str, waits: Iterable[Awaitable[Any]]) -> None:
    median, p95 = np.percentile(await asyncio.gather(*waits), [50, 95])
    print(f"{name}: median {median:.2f} s, p95 {p95:.2f} s", flush=True)


def press(projector: Page) -> None:
    projector.locator(".st-key-room-forward button").press("Enter")


async def sees_question(phone: Phone, pressed: float) -> float:
    return await phone.until(lambda screen: screen["kind"] == "question") - pressed


async def hour(server: Server, projector: Page, host: Callable[..., Awaitable[Any]]) -> None:
    errors: list[str] = []
    code, everyone = await host(start_room, projector), f"{PHONES} / {PHONES}"
    async with AsyncExitStack() as stack:
        start = time.perf_counter()
        phones = await seated(stack, server.url, code, errors, PHONES)
        seconds = time.perf_counter() - start
        print(f"{sum('room' in each.screen for each in phones)} joined in {seconds:.1f} s", flush=True)
        await host(press, projector)
        await report("a pull, while all play", map(play, phones))
        await host(shows, projector, everyone)
        for heading in ("The class", "The least regret"):
            await host(press, projector)
            await host(shows, projector, heading)
            await host(settle, projector)
        pressed = time.perf_counter()
        pressing = host(press, projector)
        await report("from the host's key to a new question", (sees_question(p, pressed) for p in phones))
        await pressing
        await report(f"{PHONES} votes in one second", map(vote, phones))
        await host(shows, projector, everyone)
        await host(go_to, projector, "The tournament")
        await report(f"{PHONES} formulas in {PRACTICE_SECONDS} s", map(submit, phones))
        await host(shows, projector, everyone)
        start = time.perf_counter()
        await host(press, projector)
        await host(shows, projector, "Every entry is playing")
        await host(shows, projector, f"of {PHONES + 1}")
        print(f"the final took {time.perf_counter() - start:.1f} s; errors: {errors}")


def opened(stack: ExitStack, url: str) -> Page:
    projector = launch(stack.enter_context(sync_playwright())).new_page()
    projector.goto(f"{url}/host")
    return projector


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(env={"BANDIT_ARENA_DATA": folder}, ulimit=FEW_OPEN_FILES) as server,
        Peak(server.pid) as peak,
        ThreadPoolExecutor(1) as browser,  # Playwright keeps to one thread
    ):

        def host(step: Callable[..., Any], *arguments: object) -> Awaitable[Any]:
            return asyncio.wrap_future(browser.submit(step, *arguments))

        projector = browser.submit(opened, stack := ExitStack(), server.url).result()
        try:
            asyncio.run(hour(server, projector, host))
        finally:
            browser.submit(stack.close)
    print(peak)


if __name__ == "__main__":
    main()

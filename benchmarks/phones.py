"""Phones without browsers, which load the light page and ask what ``room_connection.js`` asks, as often."""

import asyncio
import json
import random
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from bandit_app.features.classroom.phone_page import REST_SECONDS


class Phone:
    def __init__(self, socket: ClientConnection, code: str, errors: list[str]) -> None:
        self._socket, self._errors, self._changed = socket, errors, asyncio.Condition()
        self._request: dict[str, Any] = {
            "device": secrets.token_hex(32),
            "room": code,
            "id": 0,
            "language": "en",
        }
        self._answered = 0
        self.screen: dict[str, Any] = {}

    async def send(self, **action: object) -> float:
        """The seconds until the answer."""
        start, number = time.perf_counter(), await self._ask(action)
        await self.until(lambda _: self._answered >= number)
        return time.perf_counter() - start

    async def _ask(self, action: dict[str, object]) -> int:
        number: int = self._request["id"] + 1
        self._request["id"] = number
        await self._socket.send(json.dumps(self._request | {"action": action or None}))
        return number

    async def listen(self) -> None:
        while True:
            message = {}
            with suppress(TimeoutError):
                async with asyncio.timeout(REST_SECONDS * random.uniform(0.75, 1.25)):
                    message = json.loads(await self._socket.recv())
            if not (reply := message.get("reply")):
                await self._ask({})
                continue
            if "screen" in reply:
                self.screen, self._request["seen"] = reply["screen"], reply["digest"]
            self._errors += [reply[fault] for fault in ("error", "trouble") if fault in reply]
            self._answered = reply["id"]
            async with self._changed:
                self._changed.notify_all()

    async def until(self, shown: Callable[[dict[str, Any]], object]) -> float:
        """The moment at which it was, by ``time.perf_counter``."""
        async with self._changed:
            await self._changed.wait_for(lambda: shown(self.screen))
        return time.perf_counter()


async def _load_page(url: str) -> None:
    """By hand, because an HTTP library would take more of the two cores than the server does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    headers = "Host: 127.0.0.1", "Accept: text/html", "Accept-Encoding: gzip", "Connection: close"
    writer.write("\r\n".join(("GET /join HTTP/1.1", *headers, "", "")).encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


@asynccontextmanager
async def joined(url: str, code: str, nickname: str, errors: list[str]) -> AsyncIterator[Phone]:
    await _load_page(url)
    address = f"{url.replace('http', 'ws', 1)}/join"
    async with connect(address, proxy=None, open_timeout=60, ping_interval=None, close_timeout=0) as socket:
        phone = Phone(socket, code, errors)
        listening = asyncio.create_task(phone.listen())
        try:
            await phone.send()
            await phone.send(kind="join", nickname=nickname)
            yield phone
        finally:
            listening.cancel()

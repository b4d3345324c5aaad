"""Phones without browsers, which ask the Join page what ``room_connection.js`` asks, and as often."""

import asyncio
import json
import random
import re
import secrets
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from bandit_app.features.classroom.phone_requests import POLL_SECONDS
from bandit_app.features.classroom.views import shortcut
from benchmarks.visitors import Visitor


class Phone:
    def __init__(self, visitor: Visitor, url: str, code: str, errors: list[str]) -> None:
        self._visitor, self._errors, self._turn = visitor, errors, asyncio.Lock()
        self._request: dict[str, Any] = {
            "device": secrets.token_hex(32),
            "room": code,
            "id": 0,
            "language": "en",
        }
        self._answered, self._port = 0.0, urlsplit(url).port
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.screen: dict[str, Any] = {}

    async def join(self, nickname: str) -> None:
        await self._visitor.open(None, "join")
        await self.send()
        await self.send(kind="join", nickname=nickname)

    async def send(self, **action: object) -> float:
        """The seconds until the answer."""
        start = time.perf_counter()
        async with self._turn:
            while not (reply := await self._ask(action)):
                pass
            if "screen" in reply:
                self.screen, self._request["seen"] = reply["screen"], reply["digest"]
            self._errors += [reply["error"]] if "error" in reply else []
            self._answered = time.perf_counter()
        return self._answered - start

    async def _ask(self, action: dict[str, object]) -> Any:
        self._request["id"] += 1
        request = self._request | {"action": action or None}
        if action.get("kind") in (None, *shortcut.QUICK_ACTIONS):
            return await self._post(json.dumps(request).encode())
        await self._visitor.trigger("room_wire", "request", request)
        return json.loads(self._visitor.components["room_wire"][0].json)["reply"]

    async def _post(self, body: bytes) -> Any:
        """By hand, because an HTTP library would take more of the two cores than the server does."""
        if not self._connection or self._connection[0].at_eof():
            self._connection = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._connection
        head = f"POST /{shortcut.ADDRESS} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        try:
            (size,) = re.findall(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
            return json.loads(await reader.readexactly(int(size)))["reply"]
        except (asyncio.IncompleteReadError, ConnectionError):  # the server closed an idle connection
            self._connection = None
            return None

    async def poll(self) -> None:
        while True:
            last = self._answered
            await asyncio.sleep(last + POLL_SECONDS * random.uniform(0.9, 1.1) - time.perf_counter())
            if last == self._answered:
                await self.send()

    async def until(self, shown: Callable[[dict[str, Any]], object]) -> float:
        start = time.perf_counter()
        while not shown(self.screen):
            await asyncio.sleep(0.05)
        return time.perf_counter() - start

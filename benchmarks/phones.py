"""Phones without browsers, which ask the Join page what ``room_connection.js`` asks, and as often."""

import asyncio
import json
import random
import secrets
import time
from collections.abc import Callable
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.WidgetStates_pb2 import WidgetState

from bandit_app.features.classroom.phone_requests import POLL_SECONDS
from benchmarks.visitors import Visitor


class Phone:
    def __init__(self, visitor: Visitor, code: str, errors: list[str]) -> None:
        self._visitor, self._errors, self._turn = visitor, errors, asyncio.Lock()
        self._request: dict[str, Any] = {"device": secrets.token_hex(32), "room": code, "id": 0}
        self._answered = 0.0
        self.screen: dict[str, Any] = {}

    async def join(self, nickname: str) -> None:
        await self._visitor.open(None, "join")
        await self.send()
        await self.send(kind="join", nickname=nickname)

    async def send(self, **action: object) -> float:
        """The seconds until the answer."""
        start = time.perf_counter()
        async with self._turn:
            self._request["id"] += 1
            wire, fragment = self._visitor.components["room_wire"]
            event = {"event": "request", "value": self._request | {"action": action or None}}
            state = WidgetState(
                id=_make_trigger_id(wire.id, "events"), json_trigger_value=json.dumps([event])
            )
            await self._visitor.rerun(state, fragment=fragment)
            reply = json.loads(self._visitor.components["room_wire"][0].json)["reply"]
            if "screen" in reply:
                self.screen, self._request["seen"] = reply["screen"], reply["digest"]
            self._errors += [reply["error"]] if "error" in reply else []
            self._answered = time.perf_counter()
        return self._answered - start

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

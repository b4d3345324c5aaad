"""The light page at ``/join``, and the socket at the same address through which its phones talk."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from bandit_app.features.classroom import rooms, shared
from bandit_app.features.classroom.access import Connection
from bandit_app.features.classroom.phone_page import light_page
from bandit_app.features.classroom.phone_requests import Answer
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.web_requests import compressing, texts_for

PATH = "/join"
MAX_REQUEST_CHARACTERS = 20_000
WATCH_SECONDS = 0.1
# A join may wait behind wrong codes, and a formula for its simulation. Neither holds up a pull or a vote.
_QUICK, _JOINS, _FORMULAS = (ThreadPoolExecutor(threads, "phones") for threads in (1, 1, 32))
_THREADS = {"join": _JOINS, "practise": _FORMULAS, "submit": _FORMULAS}


def routes() -> list[Route | WebSocketRoute]:
    return [Route(PATH, _page), WebSocketRoute(PATH, Sockets().talk)]


async def _page(request: Request) -> Response:
    return _page_in(texts_for(request))(request)


@cache
def _page_in(t: Texts) -> Callable[[Request], Response]:
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
    return compressing(light_page(t).encode, "text/html", headers)


class Sockets:
    """Answers phones, and tells those in a room to ask again when its host has done something."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, Room] = {}
        self._watcher: asyncio.Task[None] | None = None

    async def talk(self, socket: WebSocket) -> None:
        await socket.accept()
        connection, calling = Connection(), None
        try:
            while (message := await socket.receive())["type"] == "websocket.receive":
                if calling:
                    calling.cancel()
                if not (answer := await _answer(message.get("text") or "", connection)):
                    await socket.close(WS_1008_POLICY_VIOLATION)
                    break
                await socket.send_text(json.dumps({"reply": answer.reply}))
                calling = answer.room and asyncio.create_task(self._call_on_change(socket, answer.room))
        except WebSocketDisconnect:
            pass
        finally:
            if calling:
                calling.cancel()

    async def _call_on_change(self, socket: WebSocket, room: Room) -> None:
        self._waiting[changed := asyncio.Event()] = room
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            await changed.wait()
            with suppress(WebSocketDisconnect):
                await socket.send_text("{}")
        finally:
            del self._waiting[changed]

    async def _watch(self) -> None:
        """One small query serves every phone of every room."""
        while self._waiting:
            waiting = list(self._waiting.items())  # a phone that is answered meanwhile may know of later news
            with suppress(UserError):  # a phone is told of a failing disk when it next asks
                touched = await asyncio.wrap_future(_QUICK.submit(rooms.last_touched, shared.database()))
                for changed, room in waiting:
                    if touched.get(room.code) != room.touched:
                        changed.set()
            await asyncio.sleep(WATCH_SECONDS)


async def _answer(text: str, connection: Connection) -> Answer | None:
    try:
        request = json.loads(text) if len(text) <= MAX_REQUEST_CHARACTERS else None
    except (ValueError, RecursionError):
        return None
    match request:
        case {"language": str(language), "action": None | {"kind": str()} as action} if language in LANGUAGES:
            threads = _THREADS.get(action["kind"], _QUICK) if action else _QUICK
            answering = threads.submit(shared.answer, Texts(language), connection, request)
            return await asyncio.wrap_future(answering)
    return None

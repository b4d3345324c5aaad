"""Visitors without browsers: each speaks Streamlit's websocket protocol to a server on loopback."""

import asyncio
import hashlib
import json
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import urllib3
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.BidiComponent_pb2 import BidiComponent
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bandit_app import links
from bandit_app.ui.browser import COOKIE
from bandit_core import Experiment


class Visitor:
    def __init__(self, socket: ClientConnection, errors: list[str]) -> None:
        self._socket, self._errors = socket, errors
        self._query = self._page = self._page_hash = ""
        self.sliders: dict[str, Slider] = {}
        self.buttons: dict[str, str] = {}
        self.sections: dict[str, str] = {}
        self.downloads: dict[str, str] = {}
        self.components: dict[str, tuple[BidiComponent, str]] = {}  # each with its fragment
        self.progress = self._uploader = self._session = ""

    async def open(self, experiment: Experiment | None, page: str = "", **query: str) -> float:
        self._query, self._page = (
            urlencode(query | ({"e": links.encode(experiment)} if experiment else {})),
            page,
        )
        self._page_hash = ""
        return await self.rerun()

    async def move(self, label: str, stop: str) -> float:
        state = WidgetState(id=self.sliders[label].id)
        state.string_array_value.data.append(stop)
        return await self.rerun(state)

    async def click(self, label: str) -> float:
        return await self.rerun(WidgetState(id=self.buttons[label], trigger_value=True))

    async def unfold(self, label: str) -> float:
        return await self.rerun(WidgetState(id=self.sections[label], bool_value=True))

    async def trigger(self, name: str, event: str, value: object) -> float:
        """What a component's ``setTriggerValue`` does."""
        component, fragment = self.components[name]
        events = json.dumps([{"event": event, "value": value}])
        state = WidgetState(id=_make_trigger_id(component.id, "events"), json_trigger_value=events)
        return await self.rerun(state, fragment=fragment)

    async def scroll_down(self) -> None:
        """Release 1.0 has drawn the whole page already."""
        if "below_fold" in self.components:
            await self.trigger("below_fold", "reached", True)

    async def download(self, url: str, label: str) -> bytes:
        request = BackMsg()
        request.backend_operation_request.session_id = self._session
        request.backend_operation_request.deferred_file.file_id = self.downloads[label]
        await self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            if message.HasField("backend_operation_response"):
                address = url + message.backend_operation_response.deferred_file.url
                return (await asyncio.to_thread(urllib3.request, "GET", address, timeout=120)).data

    async def upload(self, url: str, name: str, content: bytes) -> float:
        """The server must run without XSRF protection, whose cookie only a browser has."""
        file = secrets.token_hex(8)
        address = f"{url}/_stcore/upload_file/{self._session}/{file}"
        fields = {"file": (name, content)}
        await asyncio.to_thread(urllib3.request, "PUT", address, fields=fields, timeout=120)
        state = WidgetState(id=self._uploader)
        state.file_uploader_state_value.uploaded_file_info.add(name=name, size=len(content), file_id=file)
        return await self.rerun(state)

    async def rerun(self, *changed: WidgetState, fragment: str = "") -> float:
        """The seconds until the page has arrived whole."""
        start = time.perf_counter()
        await self.send(*changed, fragment=fragment)
        await self.answer()
        return time.perf_counter() - start

    async def send(self, *changed: WidgetState, fragment: str = "") -> None:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self._query, self._page
        request.rerun_script.widget_states.widgets.extend(changed)
        request.rerun_script.fragment_id, request.rerun_script.page_script_hash = fragment, self._page_hash
        await self._socket.send(request.SerializeToString())

    async def answer(self) -> None:
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif session := message.new_session.initialize.session_id:
                self._session = session
            elif message.HasField("delta"):
                if (section := message.delta.add_block.expandable).id:
                    self.sections[section.label] = section.id
                self._notice(message.delta.new_element, message.delta.fragment_id)
            elif (
                message.HasField("script_finished")
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                return

    def _notice(self, element: Element, fragment: str) -> None:
        match element.WhichOneof("type"):
            case "slider":
                self.sliders[element.slider.label] = element.slider
            case "button":
                self.buttons[element.button.label] = element.button.id
            case "download_button":
                self.downloads[element.download_button.label] = element.download_button.deferred_file_id
            case "bidi_component":
                self.components[element.bidi_component.component_name] = element.bidi_component, fragment
            case "file_uploader":
                self._uploader = element.file_uploader.id
            case "progress":
                self.progress = element.progress.text
            case "exception":
                self._errors.append(element.exception.message)
            case "alert" if element.alert.format == Alert.ERROR:
                self._errors.append(element.alert.body)


@asynccontextmanager
async def visiting(url: str, errors: list[str], browser: str = "") -> AsyncIterator[Visitor]:
    """Visitors with the same ``browser`` are tabs of one person."""
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    identity = hashlib.sha256(browser.encode()).hexdigest()[:32] if browser else secrets.token_hex(16)
    async with connect(
        address,
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        proxy=None,
        additional_headers={"Cookie": f"{COOKIE}={identity}"},
        open_timeout=60,
        ping_interval=None,
        close_timeout=0,
    ) as socket:
        yield Visitor(socket, errors)

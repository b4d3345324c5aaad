"""Visitors without browsers: each speaks Streamlit's websocket protocol to a server on loopback."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bandit_app import links
from bandit_core import Experiment


class Visitor:
    def __init__(self, socket: ClientConnection, errors: list[str]) -> None:
        self._socket, self._errors = socket, errors
        self._query = self._page = ""
        self.sliders: dict[str, Slider] = {}
        self.buttons: dict[str, str] = {}
        self.progress = ""

    async def open(self, experiment: Experiment, page: str = "") -> float:
        self._query, self._page = f"e={links.encode(experiment)}", page
        return await self._rerun()

    async def move(self, label: str, stop: str) -> float:
        state = WidgetState(id=self.sliders[label].id)
        state.string_array_value.data.append(stop)
        return await self._rerun(state)

    async def click(self, label: str) -> float:
        return await self._rerun(WidgetState(id=self.buttons[label], trigger_value=True))

    async def _rerun(self, *changed: WidgetState) -> float:
        """The seconds until the page has arrived whole."""
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self._query, self._page
        request.rerun_script.widget_states.widgets.extend(changed)
        self.sliders, start = {}, time.perf_counter()
        await self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            elif message.HasField("delta"):
                self._notice(message.delta.new_element)
            elif (
                message.HasField("script_finished")
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - start

    def _notice(self, element: Element) -> None:
        match element.WhichOneof("type"):
            case "slider":
                self.sliders[element.slider.label] = element.slider
            case "button":
                self.buttons[element.button.label] = element.button.id
            case "progress":
                self.progress = element.progress.text
            case "exception":
                self._errors.append(element.exception.message)
            case "alert" if element.alert.format == Alert.ERROR:
                self._errors.append(element.alert.body)


@asynccontextmanager
async def visiting(url: str, errors: list[str]) -> AsyncIterator[Visitor]:
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    async with connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None) as socket:
        yield Visitor(socket, errors)

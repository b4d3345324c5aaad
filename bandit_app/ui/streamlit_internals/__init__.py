"""All that the dashboard uses of Streamlit beyond its public interface is in this package.

``tests/ui/test_streamlit_internals.py`` fails when a Streamlit release drops any of it.
"""

import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Self

from starlette import formparsers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import config, net_util, runtime
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils import script_requests
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequest, ScriptRequests
from streamlit.web import cli

from bandit_app.work.uploads import Packer, Upload

# Style sheets and scripts write ``:--sidebar`` for the element whose test id is listed under "sidebar".
TEST_IDS = {
    "alert": "stAlertContainer",
    "app": "stApp",
    "block": "stVerticalBlock",
    "caption": "stCaptionContainer",
    "dropzone": "stFileUploaderDropzone",
    "dropzone-hint": "stFileUploaderDropzoneInstructions",
    "dropzone-input": "stFileUploaderDropzoneInput",
    "element": "stElementContainer",
    "error-tooltip": "stTooltipErrorContent",
    "failed-upload": "stFileChipIconError",
    "header": "stHeader",
    "heading-anchor": "stHeaderActionElements",
    "input-hint": "InputInstructions",
    "label": "stWidgetLabel",
    "main": "stMain",
    "markdown": "stMarkdownContainer",
    "more-pages": "stSidebarNavViewButton",
    "page": "stMainBlockContainer",
    "popover": "stPopoverBody",
    "popover-button": "stPopoverButton",
    "progress": "stProgress",
    "sidebar": "stSidebar",
    "sidebar-content": "stSidebarUserContent",
    "sidebar-header": "stSidebarHeader",
    "status": "stStatusWidget",
    "text-input": "stTextInput",
    "wrapper": "stLayoutWrapper",
}
# The same for states, as an attribute and its value.
STATES = {
    "connected": ("data-test-connection-state", "CONNECTED"),
    "idle": ("data-test-script-state", "notRunning"),
    "stale": ("data-stale", "true"),
    "stopping": ("data-test-script-state", "stopRequested"),
}

_ATTRIBUTES = {name: ("data-testid", test_id) for name, test_id in TEST_IDS.items()} | STATES


class _Arriving(bytes):
    """Takes the place of an upload's temporary file, and then of the bytes that Streamlit reads from it."""

    def __init__(self) -> None:
        self.packer = Packer()
        self.write = self.packer.write

    def read(self, _size: int) -> Self:
        return self

    def seek(self, _offset: int) -> None: ...

    def close(self) -> None: ...


vars(formparsers)["SpooledTemporaryFile"] = lambda max_size: _Arriving()


def with_selectors(source: str) -> str:
    """A style sheet or script, with each ``:--name`` replaced by the selector of Streamlit's element."""
    return re.sub(r":--([a-z-]+)", lambda found: "[{}={}]".format(*_ATTRIBUTES[found[1]]), source)


def take_upload(file_id: str) -> Upload:
    """Streamlit would keep the file until the session ends. Raises ``UserError`` for one that had no room."""
    context = get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    (file,) = context.uploaded_file_mgr.get_files(context.session_id, [file_id])
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)
    return file.data.packer.finish() if isinstance(file.data, _Arriving) else Upload.of(file.data)


def forget_widget(key: str) -> None:
    """Streamlit would keep its callback and its options until the session ends."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        if widget_id := state.get_widget_id_from_key(key):
            state._new_widget_state.widget_metadata.pop(widget_id, None)
            state._key_id_mapper.delete(key)


@cache
def deliver_every_action() -> None:
    """Makes Streamlit run the callbacks of every tap and edit, one after another and to their end.

    Left alone, it loses an action when the next one follows within milliseconds, in three ways.
    """
    # It abandons a run for a new thread. This is not in config.toml, which Community Cloud overrides.
    config.set_option("runner.fastReruns", False)

    # It interrupts a callback wherever that touches the session state.
    interruption = ScriptRequests.on_scriptrunner_yield

    def interruption_after_callbacks(requests: ScriptRequests) -> ScriptRequest | None:
        context = get_script_run_ctx(suppress_warning=True)
        return interruption(requests) if context is None or context.has_script_started else None

    # It merges a waiting edit with a page switch by dropping the edit.
    merge = script_requests._coalesce_widget_states

    def merge_keeping_edits(old: WidgetStates | None, new: WidgetStates | None) -> WidgetStates | None:
        merged = merge(old, new)
        if old and merged:
            present = {widget.id for widget in merged.widgets}
            merged.widgets.extend([widget for widget in old.widgets if widget.id not in present])
        return merged

    ScriptRequests.on_scriptrunner_yield = interruption_after_callbacks  # type: ignore[method-assign,assignment]
    vars(script_requests)["_coalesce_widget_states"] = merge_keeping_edits


def allow_interruption() -> None:
    """Ends this run here if a newer one is waiting."""
    if context := get_script_run_ctx():
        context.yield_check()


def add_route(path: str, respond: Callable[[Request], Awaitable[Response]], method: str = "GET") -> None:
    """Has the running web server answer ``path`` with ``respond``, ahead of Streamlit's own routes."""
    context = get_script_run_ctx()
    client = runtime.get_instance().get_client(context.session_id) if context else None
    if websocket := vars(client).get("_websocket") if client else None:
        whole = "/".join(filter(None, [config.get_option("server.baseUrlPath").strip("/"), path]))
        websocket.app.router.routes.insert(0, Route(f"/{whole}", respond, methods=[method]))


def run_server(arguments: list[str]) -> None:
    """``streamlit run``, without the web request by which Streamlit looks up this machine's address."""
    vars(net_util)["get_external_ip"] = lambda: None
    cli.main(["run", *arguments], prog_name="streamlit", standalone_mode=False)

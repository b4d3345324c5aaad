"""Changes to Streamlit, made once when the server starts.

Each function says what visitors lose without it, and returns what it replaces. ``tests/ui/test_patches.py``
shows that loss, so a patch can go when a new Streamlit fails that half of its test.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from starlette import formparsers
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config, error_util, net_util
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.media_file_manager import MediaFileManager, MediaFileMetadata
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils import script_requests
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequest, ScriptRequests

from bandit_app.ui.streamlit_internals.freeing import ArrivingFile

DOWNLOAD_GRACE_SECONDS = 10  # enough for a slow connection, and too short for many large files to pile up


class Replacement(NamedTuple):
    owner: object
    name: str
    value: object


Patch = list[Replacement]


def apply(*patches: Patch) -> None:
    for patch in patches:
        for owner, name, value in patch:
            getattr(owner, name)  # a name that Streamlit has dropped must stop the start
            setattr(owner, name, value)


def queue_runs() -> None:
    """Of two quick taps one is lost: Streamlit starts the second run in a new thread, beside the first.

    This is a setting, but Community Cloud overrides it in ``config.toml``.
    """
    config.set_option("runner.fastReruns", False)


def finish_callbacks() -> Patch:
    """A tap is lost when the next follows at once: its callback is cut off where it touches the session."""
    interruption = ScriptRequests.on_scriptrunner_yield

    def interruption_after_callbacks(requests: ScriptRequests) -> ScriptRequest | None:
        context = get_script_run_ctx(suppress_warning=True)
        return interruption(requests) if context is None or context.has_script_started else None

    return [Replacement(ScriptRequests, "on_scriptrunner_yield", interruption_after_callbacks)]


def keep_waiting_edits() -> Patch:
    """An edit is lost when it still waits for its run and the visitor switches to another page."""
    merge = script_requests._coalesce_widget_states

    def merge_keeping_edits(old: WidgetStates | None, new: WidgetStates | None) -> WidgetStates | None:
        merged = merge(old, new)
        if old and merged:
            present = {widget.id for widget in merged.widgets}
            merged.widgets.extend([widget for widget in old.widgets if widget.id not in present])
        return merged

    return [Replacement(script_requests, "_coalesce_widget_states", merge_keeping_edits)]


def delay_removal_of_downloads() -> Patch:
    """A download fails when the visitor's next run, or any two visitors' runs, end before it is fetched.

    Streamlit asks again after every run for each removal that is put off here.
    """
    forget, mark = MediaFileManager._drop_deferred_id, MediaFileMetadata.mark_for_delete
    buttons: dict[str, float] = {}
    files = WeakKeyDictionary[MediaFileMetadata, float]()

    def is_over(since: float) -> bool:
        return time.monotonic() - since >= DOWNLOAD_GRACE_SECONDS

    def forget_button_later(manager: MediaFileManager, file_id: str) -> None:
        if is_over(buttons.setdefault(file_id, time.monotonic())):
            del buttons[file_id]
            forget(manager, file_id)

    def mark_file_later(file: MediaFileMetadata) -> None:
        if is_over(files.setdefault(file, time.monotonic())):
            mark(file)

    return [
        Replacement(MediaFileManager, "_drop_deferred_id", forget_button_later),
        Replacement(MediaFileMetadata, "mark_for_delete", mark_file_later),
    ]


def pack_uploads_on_arrival() -> Patch:
    """Uploads are written to disk and then held whole, so a few at once exhaust a small server's memory."""
    return [Replacement(formparsers, "SpooledTemporaryFile", lambda max_size: ArrivingFile())]


def skip_address_lookup() -> Patch:
    """A connection from another site makes the server ask a web service for its address, and all wait."""
    return [Replacement(net_util, "get_external_ip", lambda: None)]


ALWAYS = (
    finish_callbacks,
    keep_waiting_edits,
    delay_removal_of_downloads,
    pack_uploads_on_arrival,
    skip_address_lookup,
)


def wrap_requests(middleware: Sequence[Middleware]) -> Patch:
    """A plain script has no middleware, so older phones get a blank page."""
    unwrapped = Starlette.__call__
    stacks: dict[Starlette, ASGIApp] = {}

    async def wrapped(app: Starlette, scope: Scope, receive: Receive, send: Send) -> None:
        if app not in stacks:
            stacks[app] = partial(unwrapped, app)
            for kind, arguments, options in reversed(middleware):
                stacks[app] = kind(stacks[app], *arguments, **options)
        await stacks[app](scope, receive, send)

    return [Replacement(Starlette, "__call__", wrapped)]


def replace_tracebacks(show: Callable[[BaseException], object]) -> Patch:
    """A plain script has no handler for errors, so a host that forces tracebacks on shows them to all."""
    return [Replacement(error_util, "show_uncaught_app_exception", show)]

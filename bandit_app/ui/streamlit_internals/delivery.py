"""When a run's messages leave for the browser: together, and then at once."""

import gc
import socket
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial, wraps
from typing import Any
from weakref import WeakKeyDictionary

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, ScriptRunnerEvent

HOLD_SECONDS = 0.3
SWITCH_SECONDS = 0.001  # Python's own is 0.005
MORE_FOLLOWS = (
    ScriptRunnerEvent.SCRIPT_STARTED,
    ScriptRunnerEvent.ENQUEUE_FORWARD_MSG,
    ScriptRunnerEvent.SCRIPT_STOPPED_FOR_RERUN,
)


@cache
def send_without_delay() -> None:
    """Removes two waits between a finished run and its browser."""
    # After each message, the sending thread waits for the interpreter lock while another visitor's page runs.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Nagle's algorithm holds the end of every answer back for about 40 ms. Streamlit offers no way to its
    # listening socket, whose setting later connections inherit.
    for found in gc.get_objects():
        if type(found) is socket.socket:
            with suppress(OSError):  # it is closed, or not TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


@cache
def answer_in_one_piece() -> None:
    """Holds a run's messages until it ends, or for ``HOLD_SECONDS``.

    Streamlit would send them every 5 ms, and the browser would render and paint each half-finished page.
    They wait outside its queue, which is emptied whenever any other visitor has an answer.
    """
    waiting = WeakKeyDictionary[AppSession, deque[Callable[[], None]]]()
    create_runner = AppSession._create_scriptrunner

    def release(session: AppSession) -> None:
        held, send = waiting.get(session), session._message_enqueued_callback
        if not held:
            return
        session._message_enqueued_callback = None  # one call for all of them
        try:
            while held:
                held.popleft()()
        finally:
            session._message_enqueued_callback = send
        if send:
            send()

    @wraps(AppSession._on_scriptrunner_event)  # which keeps it alive: runs under way refer to it weakly
    def hold(session: AppSession, sender: ScriptRunner, event: ScriptRunnerEvent, **details: Any) -> None:
        held = waiting.setdefault(session, deque())
        held.append(
            handle := partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
        )

        def release_if_held() -> None:
            if held and held[0] is handle:
                release(session)

        def start_timer() -> None:
            session._event_loop.call_later(HOLD_SECONDS, release_if_held)

        if event not in MORE_FOLLOWS:
            session._call_soon_on_event_loop(partial(release, session))
        elif len(held) == 1:
            session._call_soon_on_event_loop(start_timer)

    def create_runner_after_release(session: AppSession, rerun: RerunData) -> None:
        release(session)  # Streamlit ignores what a replaced runner has said
        create_runner(session, rerun)

    AppSession._on_scriptrunner_event = hold  # type: ignore[method-assign,assignment]
    AppSession._create_scriptrunner = create_runner_after_release  # type: ignore[method-assign,assignment]

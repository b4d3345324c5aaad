"""A run's messages leave together, in order, and none is lost."""

import socket
from unittest.mock import Mock

import pytest
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event

from bandit_app.ui.streamlit_internals import delivery

START, MESSAGE, END = Event.SCRIPT_STARTED, Event.ENQUEUE_FORWARD_MSG, Event.SCRIPT_STOPPED_WITH_SUCCESS


class Connection:
    """A session whose event loop runs when the test says so. ``sent`` has the events of each delivery."""

    def __init__(self):
        delivery.answer_in_one_piece()
        self.due, self.timers, self.queue, self.sent = [], [], [], []
        self.session = session = Mock(**{"_script_event_loop.is_closed.return_value": False})
        session._call_soon_on_event_loop = self.due.append
        session._event_loop = Mock(call_later=self._call_later)
        session._handle_scriptrunner_event_on_event_loop.side_effect = self._handle
        session._message_enqueued_callback = self._send

    def _call_later(self, seconds, call):
        assert seconds == delivery.HOLD_SECONDS
        self.timers.append(call)

    def _handle(self, _runner, event):
        self.queue.append(event)
        if send := self.session._message_enqueued_callback:
            send()

    def _send(self):
        self.sent.append(self.queue)
        self.queue = []

    def emit(self, *events):
        for event in events:
            AppSession._on_scriptrunner_event(self.session, None, event)
        return self

    def run_loop(self):
        while self.due:
            self.due.pop(0)()


@pytest.mark.parametrize("run", [[START, MESSAGE], [START, MESSAGE, Event.SCRIPT_STOPPED_FOR_RERUN, START]])
def test_nothing_is_in_the_queue_that_other_visitors_empty_until_the_run_ends(run):
    connection = Connection()
    connection.emit(*run).run_loop()
    assert connection.queue == connection.sent == []
    connection.emit(END).run_loop()
    assert connection.sent == [[*run, END]]


def test_a_long_run_is_sent_in_instalments():
    connection = Connection()
    for part in ([START], [MESSAGE, MESSAGE], [MESSAGE]):
        connection.emit(*part).run_loop()
        connection.timers.pop()()
        assert (connection.sent.pop(), connection.timers) == (part, [])


def test_a_finished_runs_timer_does_not_cut_the_next_run():
    connection = Connection()
    connection.emit(START, END).run_loop()
    connection.emit(START, MESSAGE).run_loop()
    connection.timers[0]()
    assert connection.sent == [[START, END]]


def test_a_finished_run_is_sent_before_its_runner_is_replaced(monkeypatch):
    connection = Connection().emit(START, MESSAGE, END)
    sent_by_then = []
    monkeypatch.setattr(
        app_session, "ScriptRunner", lambda **_: sent_by_then.extend(connection.sent) or Mock()
    )
    AppSession._create_scriptrunner(connection.session, RerunData())
    assert sent_by_then == [[START, MESSAGE, END]]


def test_later_connections_to_a_listening_socket_send_without_delay():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        delivery.send_without_delay.__wrapped__()
        with socket.create_connection(listening.getsockname()), listening.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

"""After a slider move, the browser gets only the elements that changed."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from weakref import WeakKeyDictionary

from streamlit import runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession

RUN_MARKS = ("new_session", "session_status_changed", "script_finished")
ALWAYS_SENT = ("page_info_changed", "script_finished")


@dataclass
class SentPage:
    """What one connection's browser shows, as long as each of its requests gets one whole answer.

    Streamlit sends every element again under a new run's name, and the browser renders them all, twice.
    An answer without the start of a run amends the run that is on screen instead. Only a slider move is
    answered so: after a page link, Back or Rerun, the browser waits for that start.
    """

    requests: int = 0  # since the last answer
    run: str = ""
    hashes: dict[Hashable, str] = field(default_factory=dict)  # by place

    def to_send(self, answer: list[ForwardMsg]) -> list[ForwardMsg]:
        before, self.hashes = self.hashes, _hashes(answer) if self.requests == 1 else {}
        self.requests = 0
        if self.hashes and self.hashes.keys() == before.keys():
            new = [m for m in answer if _kind(m) in ALWAYS_SENT or before.get(_place(m), m.hash) != m.hash]
            elements = [m.delta.new_element for m in new if _kind(m) not in ALWAYS_SENT]
            kinds = {element.WhichOneof("type") for element in elements}  # None for a block or a page setting
            if "slider" in kinds and None not in kinds:
                new[-1].metadata.run.script_run_id = self.run
                return new
        self.run = answer[0].metadata.run.script_run_id
        return answer


def _kind(message: ForwardMsg) -> str | None:
    return message.WhichOneof("type")


def _place(message: ForwardMsg) -> Hashable:
    """A slider that was replaced, not moved, is in another place."""
    return _kind(message), *message.metadata.delta_path, message.delta.new_element.slider.id


def _hashes(answer: list[ForwardMsg]) -> dict[Hashable, str]:
    """Empty unless this is one run of the whole page, from start to end, that fills each place once."""
    match answer:
        case [start, *_, end, _status] if (
            _kind(start) == "new_session"
            and _kind(end) == "script_finished"
            and end.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            and start.metadata.run == end.metadata.run
        ):
            content = [message for message in answer if _kind(message) not in RUN_MARKS + ALWAYS_SENT]
            hashes = {_place(message): message.hash for message in content}
            return hashes if len(hashes) == len(content) and all(hashes.values()) else {}
    return {}


@cache
def send_only_changes() -> None:
    pages = WeakKeyDictionary[object, SentPage]()
    request_rerun, flush = AppSession.request_rerun, AppSession.flush_browser_queue

    def page_of(session: AppSession) -> SentPage:
        client = runtime.get_instance().get_client(session.id)
        return pages.setdefault(client, SentPage()) if client else SentPage()

    def counted_request(session: AppSession, client_state: ClientState | None) -> None:
        page_of(session).requests += 1
        request_rerun(session, client_state)

    def flush_changes(session: AppSession) -> list[ForwardMsg]:
        answer = flush(session)
        return answer and page_of(session).to_send(answer)

    AppSession.request_rerun = counted_request  # type: ignore[method-assign,assignment]
    AppSession.flush_browser_queue = flush_changes  # type: ignore[method-assign,assignment]

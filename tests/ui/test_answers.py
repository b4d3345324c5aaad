"""After a slider move the browser gets only what changed, and ends with the page that a reload gives."""

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed

from bandit_app import links
from bandit_app.ui.streamlit_internals.answers import SentPage
from tests.support.apps import experiment
from tests.support.browser import navigate, nudge, settle, verdict


def at(*path, **delta):
    return ForwardMsg(delta=delta, metadata={"delta_path": path})


def text(body, *path):
    return at(*path, new_element={"markdown": {"body": body}})


def run(name, stop=0, *, slider="c", title="Compare", border=False, more=(), end="FINISHED_SUCCESSFULLY"):
    mark = {"run": {"script_run_id": name}}
    content = [
        ForwardMsg(page_config_changed={"title": title}),
        at(0, 0, add_block={"flex_container": {"border": border}}),
        at(0, 0, 0, new_element={"slider": {"id": slider, "default": [stop]}}),
        text("The same", 0, 1),
        text(f"Stop {stop}", 0, 2),
        *more,
    ]
    for message in content:
        populate_hash_if_needed(message)
    return [
        ForwardMsg(new_session={}, metadata=mark),
        ForwardMsg(session_status_changed={"script_is_running": True}),
        *content,
        ForwardMsg(script_finished=end, metadata=mark),
        ForwardMsg(session_status_changed={}),
    ]


def sent(page, answer, requests=1):
    page.requests = requests
    return page.to_send(answer)


def test_slider_moves_amend_the_run_on_screen():
    page = SentPage()
    assert sent(page, run("first")) == run("first")
    for stop in (1, 2, 0):
        address = ForwardMsg(page_info_changed={"query_string": f"stop={stop}"})
        slider, result, query, end = sent(page, run(f"move {stop}", stop, more=[address]))
        assert slider.delta.new_element.slider.default == [stop]
        assert (result.delta.new_element.markdown.body, query) == (f"Stop {stop}", address)
        assert end.metadata.run.script_run_id == "first"


NO_PLAIN_MOVES = {
    "a new slider": (run("b", 1, slider="other"), 1),
    "another page setting": (run("b", 1, title="Bandingkan"), 1),
    "a changed container": (run("b", 1, border=True), 1),
    "another element": (run("b", 1, more=[text("A warning", 0, 3)]), 1),
    "a place filled twice": (run("b", 1, more=[text("Instead", 0, 0), text("Again", 0, 0)]), 1),
    "two requests": (run("b", 1), 2),
    "a start alone": (run("b", 1)[:-2], 1),
    "an end alone": (run("b", 1)[2:], 1),
    "an interrupted run": (run("b", 1, end="FINISHED_EARLY_FOR_RERUN"), 1),
    "a run after an interrupted one": (run("a")[:2] + run("b", 1), 1),
    "a fragment": (run("b", 1, end="FINISHED_FRAGMENT_RUN_SUCCESSFULLY"), 1),
    "a reply to a download": ([ForwardMsg(backend_operation_response={})], 0),
}


@pytest.mark.parametrize(("answer", "requests"), NO_PLAIN_MOVES.values(), ids=NO_PLAIN_MOVES)
def test_anything_else_is_sent_whole_and_so_is_the_next_move(answer, requests):
    page = SentPage()
    sent(page, run("first"))
    assert sent(page, list(answer), requests) == answer
    assert sent(page, run("last", 2)) == run("last", 2)


def test_a_run_without_a_move_is_sent_whole_and_is_the_one_to_amend():
    page = SentPage()
    sent(page, run("first"))
    assert sent(page, run("again")) == run("again")
    assert sent(page, run("move", 1))[-1].metadata.run.script_run_id == "again"


@pytest.mark.browser
def test_an_amended_page_is_the_one_that_a_reload_gives_and_its_links_work(server, visit):
    page, frames = visit("about:blank", settled=False), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(data)))
    page.goto(f"{server}/?e={links.encode(experiment('epsilon_decay', 'ucb1', steps=200, runs=60))}")
    settle(page)

    def shown():
        lines = "plots => plots.map((plot) => plot.data.map(({ y }) => y))"
        return page.locator("body").inner_text(), page.locator(".js-plotly-plot").evaluate_all(lines)

    def move_until_amended():
        """A busy machine may take too long for one answer, which then goes in parts."""
        for _ in range(10):
            frames.clear()
            nudge(page, "Bonus weight c")
            if not any(ForwardMsg.FromString(frame).HasField("new_session") for frame in frames):
                break
        assert 0 < len(frames) < 12

    move_until_amended()
    amended = shown()
    page.reload()
    settle(page)
    assert shown() == amended
    move_until_amended()
    moved = verdict(page)
    navigate(page, "Lesson")
    settle(page)
    page.go_back()
    settle(page)
    assert verdict(page) == moved

"""Each test runs with its patch and without. When Streamlit no longer shows the loss, delete the patch."""

import asyncio
import gc
import tracemalloc
from pathlib import PurePosixPath
from unittest.mock import MagicMock

import pytest
import urllib3
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from bandit_app.ui.streamlit_internals import patches
from benchmarks.visitors import visiting
from tests.support.server import run_apart, serving

MB = 10**6
with_and_without = pytest.mark.parametrize("patched", [True, False], ids=["patched", "unpatched"])


@pytest.fixture
def apply(monkeypatch, patched):
    def applied(patch):
        for replacement in patch if patched else ():
            monkeypatch.setattr(*replacement)

    return applied


COUNTER = """
import time
import streamlit as st
from bandit_app.ui.streamlit_internals import patches

patches.apply(patches.finish_callbacks()) if not st.session_state else None
if {patched}:
    patches.queue_runs()
count = st.session_state.setdefault("count", [0])

def add():
    before = count[0]
    time.sleep(0.5)
    count[0] = before + 1

st.button("One", on_click=add)
st.button("Two", on_click=add)
st.progress(0, str(count[0]))
"""


@pytest.mark.slow
@with_and_without
def test_two_quick_taps_both_count(patched, tmp_path):
    (script := tmp_path / "counter.py").write_text(COUNTER.format(patched=patched))

    async def tap_twice(url):
        async with visiting(url, []) as visitor:
            await visitor.open(None)
            for label in ("One", "Two"):
                await visitor.send(WidgetState(id=visitor.buttons[label], trigger_value=True))
                await asyncio.sleep(0.1)
            await visitor.answer()
            return visitor.progress

    with serving(script=script) as server:
        assert run_apart(tap_twice(server.url)) == ("2" if patched else "1")


@with_and_without
def test_a_callback_runs_to_its_end_though_the_next_action_has_arrived(patched, apply):
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        def pressed():
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            st.session_state["finished"] = True

        st.button("Press", on_click=pressed)

    apply(patches.finish_callbacks())
    app = AppTest.from_function(script, default_timeout=120).run()
    assert ("finished" in app.button[0].click().run().session_state) == patched


@with_and_without
def test_a_waiting_edit_survives_a_page_switch(patched, apply):
    apply(patches.keep_waiting_edits())
    requests = ScriptRequests()
    for widget in ("on the old page", "in the toolbar"):
        states = WidgetStates(widgets=[WidgetState(id=widget, string_value="typed")])
        requests.request_rerun(RerunData(widget_states=states))
    delivered = {widget.id for widget in requests.on_scriptrunner_ready().rerun_data.widget_states.widgets}
    assert ("on the old page" in delivered) == patched


@with_and_without
def test_a_button_and_its_file_last_through_other_runs_and_are_freed_later(patched, apply, monkeypatch):
    apply(patches.delay_removal_of_downloads())
    manager = MediaFileManager(storage := MemoryMediaFileStorage("/media"))

    def runs_end(grace):
        monkeypatch.setattr(patches, "DOWNLOAD_GRACE_SECONDS", grace)
        for _ in range(3):
            manager.clear_session_refs()
            manager.remove_orphaned_files()

    button = manager.add_deferred(lambda: b"regret", "text/csv", "place", "result.csv")
    name = PurePosixPath(manager.execute_deferred(button)).name
    runs_end(grace=3600)
    if patched:
        assert storage.get_file(name).content == b"regret"
        assert manager.execute_deferred(button)
        runs_end(grace=0)
    with pytest.raises(MediaFileStorageError):
        storage.get_file(name)
    with pytest.raises(MediaFileStorageError):
        manager.execute_deferred(button)


@with_and_without
def test_an_upload_of_20_mb_is_never_held_whole(patched, apply):
    async def body():
        yield b'--edge\r\nContent-Disposition: form-data; name="file"; filename="log.csv"\r\n\r\n'
        for _ in range(200):
            yield b"A,1\n" * 25_000
        yield b"\r\n--edge--\r\n"

    async def receive():
        headers = Headers({"Content-Type": "multipart/form-data; boundary=edge"})
        form = await MultiPartParser(headers, body()).parse()
        await form["file"].read()  # as Streamlit does
        await form.close()

    apply(patches.pack_uploads_on_arrival())
    tracemalloc.start()
    run_apart(receive())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5 * MB if patched else peak >= 20 * MB


@with_and_without
def test_a_foreign_origin_is_refused_without_a_call_to_the_web(patched, apply, monkeypatch):
    monkeypatch.setattr(net_util, "get_external_ip", lookup := MagicMock(return_value=None))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    apply(patches.skip_address_lookup())
    assert not is_url_from_allowed_origins("http://foreign.example")
    assert lookup.called != patched


@with_and_without
def test_replaced_controls_do_not_pile_up_in_a_session(patched):
    def script(patched):
        import weakref

        import streamlit as st

        from bandit_app.ui.streamlit_internals.freeing import forget_widget

        callbacks = st.session_state.setdefault("callbacks", weakref.WeakSet())
        st.session_state["run"] = run = st.session_state.get("run", 0) + 1
        callbacks.add(callback := lambda: None)
        st.slider("c", key=f"c-{run}", on_change=callback)
        if patched:
            forget_widget(f"c-{run - 2}")

    app = AppTest.from_function(script, args=(patched,), default_timeout=120)
    for _ in range(12):
        app.run()
    gc.collect()
    assert (len(app.session_state["callbacks"]) < 6) == patched


@pytest.mark.slow
def test_without_its_two_patches_a_plain_script_has_no_polyfills_and_shows_tracebacks(tmp_path):
    """``tests/server/test_entry_points.py`` is the other half."""
    (script := tmp_path / "failing.py").write_text("raise RuntimeError('a private detail')")
    errors = []

    async def open_page(url):
        async with visiting(url, errors) as visitor:
            await visitor.open(None)

    with serving("--client.showErrorDetails=full", script=script) as server:
        run_apart(open_page(server.url))
        assert b"toArray" not in urllib3.request("GET", server.url, headers={"Accept": "text/html"}).data
    assert errors == ["a private detail"]

import re
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path

import pytest
from starlette import formparsers
from streamlit import config, net_util
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests
from streamlit.testing.v1 import AppTest

from bandit_app.assets import files_in, web_file
from bandit_app.ui import streamlit_internals as internals
from tests.support.server import ROOT

SOURCES = [
    *(path for folder in ("bandit_app", "pages") for path in (ROOT / folder).rglob("*.py")),
    *files_in("web").values(),
]
PUBLIC_MODULES = ("components.v1", "components.v2", "delta_generator", "errors", "navigation.page")


@cache
def frontend_strings():
    scripts = Path(str(files("streamlit") / "static")).rglob("*.js")
    text = "".join(script.read_text(encoding="utf-8") for script in scripts)
    return set(re.findall(r"""(?<=["'`])[\w-]+(?=["'`])""", text))


@pytest.mark.parametrize("name", [*internals.TEST_IDS.values(), *chain(*internals.STATES.values())])
def test_streamlits_pages_still_have_each_name(name):
    assert name in frontend_strings()


def test_what_is_replaced_still_exists():
    assert "def get_external_ip(" in Path(net_util.__file__).read_text(encoding="utf-8")
    replaced = Path(app_session.__file__).read_text(encoding="utf-8")
    assert "on_event.connect(self._on_scriptrunner_event)" in replaced
    assert "self._browser_queue.enqueue(msg)\n        if self._message_enqueued_callback:" in replaced
    assert "SpooledTemporaryFile(max_size=" in Path(formparsers.__file__).read_text(encoding="utf-8")


def test_a_waiting_edit_survives_a_page_switch():
    internals.deliver_every_action()
    requests = ScriptRequests()
    for widget in ("on the old page", "in the toolbar"):
        states = WidgetStates(widgets=[WidgetState(id=widget, string_value="typed")])
        requests.request_rerun(RerunData(widget_states=states))
    assert len(requests.on_scriptrunner_ready().rerun_data.widget_states.widgets) == 2
    assert not config.get_option("runner.fastReruns")


def test_a_callback_runs_to_its_end_though_the_next_action_has_arrived():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        def pressed():
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            st.session_state["finished"] = True

        st.button("Press", on_click=pressed)

    internals.deliver_every_action()
    app = AppTest.from_function(script, default_timeout=120).run()
    assert app.button[0].click().run().session_state["finished"]


def test_no_other_file_names_streamlits_insides():
    private = r"data-testid|data-stale|data-baseweb|st-emotion|\bst\._|(?:from|import) streamlit\.([\w.]+)"
    for path in set(SOURCES) - set(Path(internals.__file__).parent.iterdir()):
        for found in re.finditer(private, path.read_text(encoding="utf-8")):
            assert found[1] in PUBLIC_MODULES, f"{path.name} uses {found[0]}"


def test_the_listed_selectors_are_those_in_use():
    used = {
        name for path in SOURCES for name in re.findall(r":--([a-z-]+)", path.read_text(encoding="utf-8"))
    }
    assert used - {"name"} == {*internals.TEST_IDS, *internals.STATES}
    assert internals.with_selectors(web_file("page.css")).count("[data-testid=stSidebar]") > 0

"""All that the dashboard uses of Streamlit beyond its public interface.

``tests/ui/test_streamlit_internals.py`` fails when a Streamlit release drops any of it.
"""

import re

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web import cli

# Style sheets and scripts write ``:--sidebar`` for the element whose test id is listed under "sidebar".
TEST_IDS = {
    "alert": "stAlertContainer",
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
STATES = {"stale": ("data-stale", "true")}

_ATTRIBUTES = {name: ("data-testid", test_id) for name, test_id in TEST_IDS.items()} | STATES

# Streamlit's web server would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2**30


def with_selectors(source: str) -> str:
    """A style sheet or script, with each ``:--name`` replaced by the selector of Streamlit's element."""
    return re.sub(r":--([a-z-]+)", lambda found: "[{}={}]".format(*_ATTRIBUTES[found[1]]), source)


def forget_upload(file_id: str) -> None:
    """Streamlit would keep the bytes until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def run_server(arguments: list[str]) -> None:
    """``streamlit run``, without the web request by which Streamlit looks up this machine's address."""
    vars(net_util)["get_external_ip"] = lambda: None
    cli.main(["run", *arguments], prog_name="streamlit", standalone_mode=False)

"""The names by which style sheets and scripts find Streamlit's elements."""

import re

# Style sheets and scripts write ``:--sidebar`` for the element whose test id is listed under "sidebar".
TEST_IDS = {
    "alert": "stAlertContainer",
    "app": "stApp",
    "block": "stVerticalBlock",
    "button": "stButton",
    "caption": "stCaptionContainer",
    "dialog": "stDialog",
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


def with_selectors(source: str) -> str:
    """A style sheet or script, with each ``:--name`` replaced by the selector of Streamlit's element."""
    return re.sub(r":--([a-z-]+)", lambda found: "[{}={}]".format(*_ATTRIBUTES[found[1]]), source)

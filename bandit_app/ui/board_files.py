"""Serves the boards' scripts and the installed Plotly from this server: no CDN.

As files they travel once. A component's own script is sent again with every change.
"""

import zlib
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.routing import Route
from streamlit.components.v1 import declare_component

from bandit_app.assets import files_in
from bandit_app.charts.board import SCRIPTS
from bandit_app.web_requests import compressing

# An address holds its file's checksum, so a browser never has to ask whether the file has changed.
KEEP_FOREVER = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}

# In the order in which they must run.
PREVIEW_SCRIPTS = (
    *("board_bytes.js", "preview_axes.js", "preview_frames.js"),
    *("preview_screen.js", "preview.js", "preview_sweep.js"),
)

_routed: dict[Path, str] = {}  # empty under the plain script


def _files() -> list[Path]:
    plotly = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
    return [plotly, *(files_in("web")[name] for name in SCRIPTS)]


def routes() -> list[Route]:
    """Once these are made, ``addresses`` points to them."""
    for file in (*_files(), *(files_in("web")[name] for name in PREVIEW_SCRIPTS)):
        _routed[file] = f"scripts/{zlib.crc32(file.read_bytes()):x}/{file.name}"
    return [
        Route(f"/{address}", compressing(file.read_bytes, "text/javascript", KEEP_FOREVER))
        for file, address in _routed.items()
    ]


@st.cache_resource(show_spinner=False)
def addresses() -> list[str]:
    """Relative to the page."""
    return [_routed.get(file) or _as_component(file) for file in _files()]


def preview_addresses() -> list[str]:
    """Empty without routes, which previews need."""
    return [_routed[files_in("web")[name]] for name in PREVIEW_SCRIPTS] if _routed else []


def _as_component(file: Path) -> str:
    """Streamlit compresses a component's file anew for every request, and lets no browser keep it."""
    component = declare_component(file.parent.name, path=str(file.parent))
    return f"component/{component.name}/{file.name}"

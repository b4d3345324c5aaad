"""Serves the boards' scripts and the installed Plotly from this server: no CDN.

As files they travel once. A component's own script is sent again with every change.
"""

import gzip
import zlib
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from streamlit.components.v1 import declare_component

from bandit_app.assets import files_in
from bandit_app.charts.board import SCRIPTS
from bandit_app.ui.streamlit_internals import add_route

# An address ends with its file's checksum, so a browser never has to ask whether the file has changed.
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


@st.cache_resource(show_spinner=False)
def addresses() -> list[str]:
    """Relative to the page."""
    plotly = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
    return [_serve("plotly", plotly), *(_serve("board", files_in("web")[name]) for name in SCRIPTS)]


def _serve(component: str, file: Path) -> str:
    """Streamlit would compress a component's file anew for every request, and let no browser keep it."""
    content = file.read_bytes()
    compressed = gzip.compress(content, compresslevel=6)

    async def respond(request: Request) -> Response:
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(compressed, 200, FOR_GOOD | {"Content-Encoding": "gzip"}, "text/javascript")
        return FileResponse(file, 200, FOR_GOOD, "text/javascript")

    path = f"component/{declare_component(component, path=str(file.parent)).name}/{file.name}"
    add_route(path, respond)
    return f"{path}?v={zlib.crc32(content):x}"

"""Adds polyfills to Streamlit's page, and one line for a browser that they cannot help."""

from collections.abc import Collection
from html import escape

from starlette.datastructures import MutableHeaders
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bandit_app.assets import web_file
from bandit_app.server.page_requests import page_request
from bandit_app.text.i18n import Texts
from bandit_app.web_requests import texts_for

# With these, Streamlit would answer with a compressed page, a part of it, or no page at all.
_UNWANTED_HEADERS = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class OldBrowserSupport:
    def __init__(self, app: ASGIApp, own_paths: Collection[str]) -> None:
        self._app, self._own_paths = app, own_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = page_request(scope)
        if request is None or scope["path"] in self._own_paths:
            await self._app(scope, receive, send)
            return
        page: bytearray | None = None

        async def send_amended(message: Message) -> None:
            nonlocal page
            if message["type"] == "http.response.start" and _starts_a_page(message):
                page = bytearray()
            elif page is None:
                await send(message)
            else:
                page += message["body"]
                if not message.get("more_body"):
                    amended = page.decode().replace("</title>", f"</title>{_scripts(texts_for(request))}", 1)
                    await HTMLResponse(amended, headers={"Cache-Control": "no-cache"})(scope, receive, send)

        headers = [header for header in scope["headers"] if header[0] not in _UNWANTED_HEADERS]
        await self._app({**scope, "headers": headers}, receive, send_amended)


def _starts_a_page(start: Message) -> bool:
    return start["status"] == 200 and "text/html" in MutableHeaders(scope=start).get("Content-Type", "")


def _scripts(t: Texts) -> str:
    """Two scripts, because a browser that is too old cannot even parse the second."""
    check = f'<script data-too-old="{escape(t("server.too_old"))}">{web_file("too_old.js")}</script>'
    return f"{check}<script>{web_file('polyfills.js')}</script>"

"""Recognising a browser's request for a page, as opposed to a script, a socket or data."""

import streamlit as st
from starlette.requests import Request
from starlette.types import Scope


def base_path() -> str:
    """What every path of this server starts with: nothing, or a slash and ``server.baseUrlPath``."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def page_request(scope: Scope) -> Request | None:
    """The request, if a browser is opening a page with it. Downloads are asked for in the same way."""
    downloads = f"{base_path()}/media/"
    if scope["type"] != "http" or scope["method"] != "GET" or scope["path"].startswith(downloads):
        return None
    request = Request(scope)
    return request if "text/html" in request.headers.get("Accept", "") else None

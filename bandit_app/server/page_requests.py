"""Recognising a browser's request for a page, as opposed to a script, a socket or data."""

from starlette.requests import Request
from starlette.types import Scope

from bandit_app.text.i18n import Texts, wished_texts


def page_request(scope: Scope) -> Request | None:
    """The request, if a browser is opening a page with it. Downloads are asked for in the same way."""
    if scope["type"] != "http" or scope["method"] != "GET" or "/media/" in scope["path"]:
        return None
    request = Request(scope)
    return request if "text/html" in request.headers.get("Accept", "") else None


def texts_for(request: Request) -> Texts:
    """In the language that the link asks for, or else the browser's first."""
    return wished_texts(request.query_params.get("lang", ""), request.headers.get("Accept-Language", ""))

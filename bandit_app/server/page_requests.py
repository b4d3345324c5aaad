"""Recognising a browser's request for a page, as opposed to a script, a socket or data."""

from starlette.requests import Request
from starlette.types import Scope

from bandit_app.text.i18n import LANGUAGES, Texts


def page_request(scope: Scope) -> Request | None:
    """The request, if a browser is opening a page with it. Downloads are asked for in the same way."""
    if scope["type"] != "http" or scope["method"] != "GET" or "/media/" in scope["path"]:
        return None
    request = Request(scope)
    return request if "text/html" in request.headers.get("Accept", "") else None


def texts_for(request: Request) -> Texts:
    """In the language that the link asks for, or else the browser's first."""
    wishes = request.query_params.get("lang", ""), request.headers.get("Accept-Language", "")
    return Texts(next((wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES), "en"))

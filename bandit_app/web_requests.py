"""What the dashboard's own routes share: the language that a request wants, and a compressed answer."""

import gzip
from collections.abc import Callable, Mapping
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from bandit_app.text.i18n import Texts, wished_texts


def texts_for(request: Request) -> Texts:
    """In the language that the link asks for, or else the browser's first."""
    return wished_texts(request.query_params.get("lang", ""), request.headers.get("Accept-Language", ""))


def compressing(
    read: Callable[[], bytes], media_type: str, headers: Mapping[str, str]
) -> Callable[[Request], Response]:
    """An endpoint for content that never changes. It is compressed once, and only that form is kept."""
    compressed = cache(lambda: gzip.compress(read(), compresslevel=6))

    def respond(request: Request) -> Response:
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(compressed(), 200, {**headers, "Content-Encoding": "gzip"}, media_type)
        return Response(read(), 200, headers, media_type)

    return respond

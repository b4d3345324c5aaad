"""The limit on open files, which every connection and every Streamlit session counts against."""

import math
import sys
from collections.abc import Collection
from contextlib import suppress
from html import escape

import psutil
from cachetools import TTLCache
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from bandit_app.server.page_requests import page_request
from bandit_app.text.i18n import Texts
from bandit_app.web_requests import texts_for

WANTED_LIMITS = 65_536, 10_240, 4096  # macOS refuses large ones, even where it reports no hard limit
RESERVED_FILES = 48  # for workers, the rooms' database, and the connections that are being refused
# What a page opens after it has been sent. The dashboard: five more connections for its scripts, a socket,
# and three files for its session. The phones' own page: one more connection.
DASHBOARD_FILES, OWN_PAGE_FILES = 9, 1
LOADING_SECONDS = 5
RETRY_SECONDS = 15

if sys.platform == "win32":  # sockets do not count as files there

    def raise_limit() -> None: ...

    def spare_files() -> float:
        return math.inf

else:
    import resource

    def raise_limit() -> None:
        """As far as the system lets a program. The usual 256 or 1,024 do not hold a class."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED_LIMITS:
            with suppress(ValueError, OSError):
                limit = min(wanted, _number(hard))
                if limit > _number(soft):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (int(limit), hard))
                return

    def spare_files() -> float:
        try:
            in_use: int = psutil.Process().num_fds()
        except OSError:  # counting them takes one
            return 0
        return _number(resource.getrlimit(resource.RLIMIT_NOFILE)[0]) - in_use

    def _number(limit: int) -> float:
        return math.inf if limit == resource.RLIM_INFINITY else limit


class RefuseWhenFull:
    """Turns a newcomer away while there are files left to say why, and to serve those who are in."""

    def __init__(self, app: ASGIApp, own_paths: Collection[str]) -> None:
        self._app, self._own_paths = app, own_paths
        # The files promised to each page that is still loading. The cache's size is their sum.
        self._loading: TTLCache[object, int] = TTLCache(math.inf, LOADING_SECONDS, getsizeof=int)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if request := page_request(scope):
            needed = OWN_PAGE_FILES if scope["path"] in self._own_paths else DASHBOARD_FILES
            if spare_files() - self._loading.currsize - needed >= RESERVED_FILES:
                self._loading[object()] = needed
            else:
                respond = _refusal(texts_for(request))
        await respond(scope, receive, send)


def _refusal(t: Texts) -> HTMLResponse:
    page = (
        f'<!DOCTYPE html><html lang="{t.language}"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="refresh" content="{RETRY_SECONDS}"><link rel="icon" href="data:,">'
        '<title>Bandit Arena</title><body style="margin: 2rem; font: 1.1rem/1.5 sans-serif">'
        f"<p>{escape(t('server.full', seconds=RETRY_SECONDS))}<p><small>{escape(t('server.full_remedy'))}"
    )
    return HTMLResponse(page, 503, {"Retry-After": str(RETRY_SECONDS), "Connection": "close"})

"""The dashboard's own routes, and the middleware around them and Streamlit's."""

from collections.abc import Collection
from functools import cache

from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from bandit_app.features.classroom import routes as classroom
from bandit_app.previews.route import Previewer
from bandit_app.server.old_browsers import OldBrowserSupport
from bandit_app.server.open_files import RefuseWhenFull
from bandit_app.server.page_requests import base_path
from bandit_app.ui import board_files
from bandit_app.ui.turns import taking_turns

OwnRoute = Route | WebSocketRoute


@cache
def routes() -> list[OwnRoute]:
    """Streamlit puts only its own routes under ``server.baseUrlPath``."""
    own: list[OwnRoute] = [*board_files.routes(), Previewer(taking_turns).route(), *classroom.routes()]
    return [_under(base_path(), route) for route in own]


def _under(base: str, route: OwnRoute) -> OwnRoute:
    if isinstance(route, WebSocketRoute):
        return WebSocketRoute(base + route.path, route.endpoint)
    return Route(base + route.path, route.endpoint, methods=route.methods)


def middleware(own_routes: Collection[OwnRoute] = ()) -> list[Middleware]:
    own_paths = {route.path for route in own_routes}
    return [Middleware(RefuseWhenFull, own_paths), Middleware(OldBrowserSupport, own_paths)]

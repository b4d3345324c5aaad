"""What the web server does around the pages: routes, middleware, start-up and shut-down."""

from bandit_app.server.lifetime import lifespan, start_from_plain_script
from bandit_app.server.routing import middleware, routes

__all__ = ["lifespan", "middleware", "routes", "start_from_plain_script"]

"""The part of a page below the first screen, built only for visitors who scroll to it or print it."""

import secrets

from bandit_app.ui import session
from bandit_app.ui.components import mount


class Reached(set[str]):
    """The pages that the visitor has scrolled down."""


def is_reached() -> bool:
    """Until then this keeps its room. From then on it stays, so its charts keep their views and zoom."""
    reached = session.part(Reached)
    if (page := session.visit().page) in reached:
        return True
    run = secrets.token_hex(4)  # new data starts the script again, in case its request was lost
    data = {"run": run, "unprinted": session.texts()("shell.not_printed")}
    mount(("below_fold.js",), data, "below-fold", "reached", lambda _: reached.add(page))
    return False

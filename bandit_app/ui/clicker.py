"""Walking through screens in front of a room, by taps or with a presenter's clicker."""

from bandit_app.text.i18n import Texts
from bandit_app.ui import session
from bandit_app.ui.components import mount


def clicker(t: Texts, screen: str, *, forward: str, back: str = "") -> None:
    """In projector mode, Page Down and Page Up press the buttons inside ``forward`` and ``back``.

    Both are keys of a button or of its container. A double tap on ``forward`` counts once, and that button
    keeps the focus from one ``screen`` to the next.
    """
    data = {
        "screen": screen,
        "forward": forward,
        "keys": {"PageDown": forward, "PageUp": back} if session.visit().projector else {},
        "hint": t("clicker.click_first"),
    }
    mount(("clicker.js",), data, "clicker")

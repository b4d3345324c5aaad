"""Walking through screens in front of a room, by taps or with a presenter's clicker."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from bandit_app.text.i18n import Texts
from bandit_app.ui import session
from bandit_app.ui.components import mount


@dataclass
class _Presses:
    """The browser reports a running total, so that no press is lost when reports overtake each other."""

    counter: str = field(default_factory=lambda: secrets.token_hex(4))  # a new session counts from 0
    followed: int = 0  # Page Down less Page Up


def clicker(
    t: Texts, screen: str, *, forward: str, back: str = "", move: Callable[[int], object] | None = None
) -> None:
    """In projector mode, Page Down and Page Up press the buttons inside ``forward`` and ``back``.

    Both are keys of a button or of its container. A double tap on ``forward`` counts once, and that button
    keeps the focus from one ``screen`` to the next. With ``move``, the keys call that with a number of
    screens instead, and so every press counts, however quickly it follows the last.
    """
    presses = session.part(_Presses)

    def pressed(report: object) -> None:
        match report:
            case {"counter": presses.counter, "total": int(total)} if move and total != presses.followed:
                by, presses.followed = total - presses.followed, total
                move(by)

    data = {
        "screen": screen,
        "forward": forward,
        "keys": {"PageDown": forward, "PageUp": back} if session.visit().projector else {},
        "counter": presses.counter if move else None,
        "hint": t("clicker.click_first"),
    }
    mount(("clicker.js",), data, "clicker", "pressed", pressed)

"""The room as its host's page holds it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import streamlit as st

from bandit_app.features.classroom import participants, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.leaderboards import Placed
from bandit_app.features.classroom.projector import Leader
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import browser, widgets
from bandit_app.ui.components import mount

REFRESH_SECONDS = 1
REFUSAL = "room-refusal"


@dataclass(frozen=True)
class Hosting:
    t: Texts
    db: Database
    room: Room

    @cached_property
    def site(self) -> str:
        return browser.site_address()

    def action(self, change: Callable[..., object], *values: object, **named: object) -> Callable[[], None]:
        """A button's callback for ``change(db, room, …)``. The page shows its refusal, if there is one."""
        act = partial(self._while_hosted, partial(change, self.db, self.room, *values, **named))
        return partial(widgets.attempt, act, REFUSAL)

    def _while_hosted(self, change: Callable[[], object]) -> None:
        if (hosted := rooms.hosted_by(self.db, self.room.host)) and hosted.code == self.room.code:
            change()

    def names(self) -> dict[int, str]:
        """As the projector shows them, by participant and in order of arrival."""
        present = participants.present(self.db, self.room)
        return {each.id: each.name(self.t, hidden=self.room.names_hidden) for each in present}

    def leaders(self, placed: list[Placed], decimals: int) -> list[Leader]:
        t, names = self.t, self.names()
        return [
            Leader(t.number(place), names[who], t.number(score, decimals))
            for place, who, score in placed
            if who in names
        ]


def live_html(draw: Callable[[], str]) -> None:
    """Keeps HTML up to date. A page may hold any number, each in a container of its own."""
    st.fragment(_html, run_every=REFRESH_SECONDS)(draw)


def _html(draw: Callable[[], str]) -> None:
    try:
        st.html(draw())
    except UserError as error:  # the page's frame does not run around a fragment
        widgets.show_error(error)


def slide_html(html: str, key: str) -> None:
    """For HTML from ``projector`` that may hold mathematics."""
    mount(("room_slide.js",), {"html": html}, key)


def show_refusal() -> None:
    """That of the latest ``Hosting.action``, in the first place that asks."""
    widgets.show_refusal(REFUSAL)

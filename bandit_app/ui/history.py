"""The address bar and the browser's history: one entry for an action, and Back opens what an entry holds.

Streamlit can only add entries, and adds two for a page switch. So ``web/history.js`` writes the address in
its place, and reports Back and Forward. The address that comes with any other message may be older than
the session's settings, and is ignored. The script also keeps the other pages' parameters through a reload.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from bandit_app.assets import page_script
from bandit_app.ui import browser, live, session
from bandit_app.ui.components import mount
from bandit_app.visit import Params, address
from bandit_app.visit.pages import PAGES

SCRIPTS = ("history.js", "interruptions.js", "sidebar.js", "taps.js")
MOST_RECALLED = 200  # pages, and steps of a lesson


class Arrival(NamedTuple):
    """An address to open."""

    page: str | None  # None for the page that is about to run
    query: Params
    returns: int


@dataclass
class Tab:
    """What the server knows of the visitor's browser tab."""

    key: str = field(default_factory=lambda: f"history-{secrets.token_hex(4)}")
    seen: set[int] = field(default_factory=set)  # a hash of every query that was opened or published
    returns: int = 0  # the tab counts presses of Back and Forward; this is the last one that was followed
    told: Params | None = None  # the last query that went to a page which frames the app
    runs: int = 0
    amendments: int = 0  # in this run
    amendment_slot: DeltaGenerator | None = None  # while the page runs
    has_recalled: bool = False


def _hash(query: Params) -> int:
    return hash(frozenset(query.items()))


def _arrival(tab: Tab) -> Arrival | None:
    match session.widget_value(tab.key, {}).get("returned"):
        case {"count": int(count), "page": str(page), "query": str(query)} if count != tab.returns:
            return Arrival(page or session.HOME, dict(parse_qsl(query, keep_blank_values=True)), count)
    incoming = st.query_params.to_dict()  # a page switch comes with none
    is_link = not tab.seen or (incoming and _hash(incoming) not in tab.seen)
    return Arrival(None, incoming, tab.returns) if is_link else None


def _recall(tab: Tab) -> None:
    kept = session.widget_value(tab.key, {}).get("kept")
    if isinstance(kept, dict) and len(kept) <= MOST_RECALLED and not tab.has_recalled:
        of_pages = {page: params for page, params in kept.items() if page.partition("/")[0] in PAGES}
        session.visit().recall({page: address.as_params(params) or {} for page, params in of_pages.items()})
        tab.has_recalled = True


def current_page(navigation: Callable[[], StreamlitPage]) -> StreamlitPage:
    """The page to run, after following a link, Back or Forward. ``navigation`` needs their language.

    An arrival is ticked off last, so that the next run follows it if this one is interrupted.
    """
    tab, visit = session.part(Tab), session.visit()
    arrival = _arrival(tab)
    if arrival:
        address.open_display(visit, arrival.query)
    page = navigation()
    stem = page.url_path or session.HOME
    if arrival:
        address.open_screen(visit, arrival.page or stem, arrival.query)
        tab.returns = arrival.returns
        tab.seen.add(_hash(arrival.query))
    _recall(tab)
    if visit.destination not in (None, stem):
        st.switch_page(page_script(visit.destination))
    visit.arrive(stem)
    return page


@contextmanager
def published() -> Iterator[None]:
    """Puts the settings in the address bar. The page runs inside the block, and may amend them."""
    tab = session.part(Tab)
    tab.runs, tab.amendments = tab.runs + 1, 0
    with st.container(key="history"):
        if _publish(tab, tab.key, "stopped"):
            live.stop()
        browser.check_guesses()
        tab.amendment_slot = st.empty()
    try:
        yield
    finally:
        tab.amendment_slot = None


def amend_params(**values: object) -> None:
    """Like ``session.set_params`` for what the page worked out itself: it makes no entry, needs no rerun."""
    tab, before = session.part(Tab), dict(session.params())
    session.visit().amend_params(None, values)
    if tab.amendment_slot and session.params() != before:
        tab.amendments += 1
        with tab.amendment_slot:
            _publish(tab, f"amendment-{tab.amendments}")


def _publish(tab: Tab, key: str, trigger: str | None = None) -> object:
    visit = session.visit()
    query, fits = address.written(visit), address.fits(visit)
    tab.seen.add(_hash(query))
    if not fits:
        visit.unlinked = visit.experiment
    # A link that is damaged, or longer than any that is written, stays as it came until the first action.
    stays = visit.action is None and (visit.link_error is not None or not fits)
    # A host that frames the app shows these. In the first run the script is not yet there to catch the entry.
    # A message can bring the right query though the host has since been told another, as after Back.
    if tab.runs > 1 and not stays and not query == tab.told == st.query_params.to_dict():
        st.query_params.from_dict(query)
        tab.told = query
    data = {
        "tab": tab.key,
        "reports": key == tab.key,
        "order": (tab.runs, tab.amendments),
        "returns": tab.returns,
        "action": visit.action,
        "page": "" if visit.page == session.HOME else visit.page,
        "query": None if stays else urlencode(query),
        "here": visit.page,
        "pages": visit.page_params,
        "offline": session.texts()("shell.offline"),
    }
    return mount(SCRIPTS, data, key, trigger)

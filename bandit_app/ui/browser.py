"""What only the visitor's browser knows: which browser it is, and at which address it finds the dashboard.

The server guesses both, and ``web/browser.js`` answers only to correct it, because an answer costs a run.
"""

import re
import secrets
from dataclasses import asdict, dataclass, field
from urllib.parse import urljoin

import streamlit as st

from bandit_app import settings, sharing
from bandit_app.ui import session
from bandit_app.ui.components import mount

COOKIE = "bandit_arena_browser"
_IDENTITY = re.compile("[0-9a-f]{32}")
_SITE = re.compile(r"https?://\S{1,500}/")


def _guessed_identity() -> str:
    kept = str(st.context.cookies.get(COOKIE))
    return kept if _IDENTITY.fullmatch(kept) else secrets.token_hex(16)


def _guessed_site() -> str:
    # Only the origin of this is right: Streamlit cuts the page name "play" out of /replay.
    origin = urljoin(st.context.url or "http://localhost", "/")
    return sharing.site_address(origin + st.get_option("server.baseUrlPath").strip("/"))


@dataclass
class _Browser:
    identity: str = field(default_factory=_guessed_identity)  # random, and the same in all of its tabs
    site: str = field(default_factory=_guessed_site)

    def correct(self, report: object) -> None:
        match report:
            case {"identity": str(identity), "site": str(site)}:
                self.identity = identity if _IDENTITY.fullmatch(identity) else self.identity
                self.site = site if _SITE.fullmatch(site) else self.site


def _browser() -> _Browser:
    return session.part(_Browser)


def check_guesses() -> None:
    browser = _browser()
    mount(("browser.js",), asdict(browser) | {"cookie": COOKIE}, "browser-check", "report", browser.correct)


def identity() -> str:
    return _browser().identity


def site_address() -> str:
    """Where the dashboard's front page is for other people, ending in a slash."""
    return sharing.site_address(settings.public_url() or _browser().site)

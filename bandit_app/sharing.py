"""Links that other people can open, and their QR codes."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno

MAX_QR_CHARACTERS = 1000  # beyond this the squares are too fine to scan from a seat


def site_address(browser_url: str, page: str, public_url: str = "") -> str:
    """Where the dashboard's front page is, ending in a slash. Community Cloud frames it under ``/~/+/``."""
    if public_url:
        return (public_url if "://" in public_url else f"http://{public_url}").rstrip("/") + "/"
    address = browser_url.replace("/~/+", "").rstrip("/")
    return (address.removesuffix(f"/{page}") if page and urlsplit(address).path else address) + "/"


def share_link(site: str, page: str, query: Mapping[str, str]) -> str:
    """Projector mode is left out: the link is for the phones in the room."""
    return f"{site}{page}?{urlencode({name: value for name, value in query.items() if name != 'projector'})}"


def reaches_others(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return host != "localhost" and not host.endswith(".localhost")
    return not (ip.is_loopback or ip.is_unspecified)


def qr_code(link: str) -> str:
    """A PNG as a data URI, black on white whatever the theme, to be scaled up without smoothing."""
    return segno.make(link, error="l", micro=False).png_data_uri(scale=4, border=4)

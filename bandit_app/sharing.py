"""Links that other people can open, and their QR codes."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno

MAX_QR_CHARACTERS = 1000  # beyond this the squares are too fine to scan from a seat


def site_address(written: str) -> str:
    """The address of the dashboard's front page, with a scheme and ending in a slash."""
    return (written if "://" in written else f"http://{written}").rstrip("/") + "/"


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

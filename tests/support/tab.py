"""A browser tab as a hurried visitor on a slow connection has it."""

import time
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from bandit_app import links

PATIENCE = 60_000  # milliseconds
# Chromium's emulated latency does not apply to an open socket.
LATE_MESSAGES = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        setTimeout(() => this.readyState === WebSocket.OPEN && send.call(this, data), 200);
    };
    undefined;  // or Playwright would call the function above
}"""


class Address(NamedTuple):
    page: str
    query: dict


def address(page):
    parts = urlsplit(page.url)
    return Address(parts.path.rpartition("/")[2], dict(parse_qsl(parts.query)))


def experiment_in(page):
    return links.decode(address(page).query["e"])


def entries(page):
    return page.evaluate("history.length")


def press(page, label):
    page.get_by_role("button", name=label).click(timeout=PATIENCE)


def wait_until(page, holds):
    deadline = time.monotonic() + PATIENCE / 1000
    while not holds():
        assert time.monotonic() < deadline, f"still at {page.url}"
        page.wait_for_timeout(50)


def throttle(page):
    """A slow phone: 200 ms and 6 Mbit/s."""
    page.add_init_script(LATE_MESSAGES)
    page.evaluate(LATE_MESSAGES)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    speed = {"downloadThroughput": 750_000, "uploadThroughput": 750_000}
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 200} | speed)
    return network

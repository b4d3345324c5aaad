"""Counting what a browser downloads."""

from collections import Counter

from playwright.sync_api import Page

from tests.support.browser import settle


def downloaded(page: Page, url: str) -> Counter[str]:
    """The bytes that cross the network while ``url`` opens, as "files" and as "websocket" messages."""
    counted: Counter[str] = Counter()
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda file: counted.update(files=file["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",  # in base64
        lambda frame: counted.update(websocket=len(frame["response"]["payloadData"]) * 3 // 4),
    )
    network.send("Network.enable")
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .trace", timeout=120_000)
    settle(page)
    network.detach()
    return counted

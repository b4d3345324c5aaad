"""What a phone costs the Wi-Fi: ``python -m benchmarks.phone_bytes``.

Chromium reaches the server through a relay, which counts every byte above TCP in both directions.
"""

import selectors
import socket
import socketserver
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import launch
from tests.support.classroom import join_room, start_room
from tests.support.server import serving

PHONES = 200
WAITING_SECONDS = 45


@contextmanager
def counting(url: str, sizes: list[int]) -> Iterator[str]:
    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            server = socket.create_connection(("127.0.0.1", urlsplit(url).port))
            with server, selectors.DefaultSelector() as ends, suppress(ConnectionError):
                ends.register(server, selectors.EVENT_READ, (server, self.request))
                ends.register(self.request, selectors.EVENT_READ, (self.request, server))
                while True:
                    source, target = ends.select()[0][0].data
                    if not (data := source.recv(1 << 16)):
                        return
                    sizes.append(len(data))
                    target.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_address[1]}"
        relay.shutdown()


def measure(browser: Browser, url: str) -> None:
    sizes: list[int] = []
    with counting(url, sizes) as relay, browser.new_page() as projector, browser.new_page() as phone:
        projector.goto(f"{url}/host")
        phone.goto(f"{relay}/join?room={start_room(projector)}")
        join_room(phone, "Otter")
        phone.wait_for_timeout(3000)
        joining = sum(sizes)
        phone.wait_for_timeout(1000 * WAITING_SECONDS)
        hour = (sum(sizes) - joining) * 3600 / WAITING_SECONDS
    print(f"{joining / 1e3:,.0f} kB to join and {hour / 1e3:,.0f} kB an hour to follow the room")
    print(f"{PHONES} phones take {PHONES * joining / 1e6:,.1f} MB and {PHONES * hour / 1e6:,.1f} MB")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(env={"BANDIT_ARENA_DATA": folder}) as server,
        sync_playwright() as playwright,
    ):
        measure(launch(playwright), server.url)


if __name__ == "__main__":
    main()

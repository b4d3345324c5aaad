"""``--host 0.0.0.0`` over plain HTTP, between two network namespaces that touch no real network."""

import os
import subprocess
import sys
import time

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.classroom import forward, join_room, shows, start_room
from tests.support.command import COMMAND
from tests.support.programs import program
from tests.support.server import ROOT

SERVER, BROWSER = "10.77.0.1", "10.77.0.2"


@pytest.mark.browser
def test_a_phone_on_another_network_joins_and_votes():
    for name in ("chromium", "ip", "nsenter"):
        program(name)
    alone = [program("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        pytest.skip("this user may not make network namespaces")
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    command = [*alone, sys.executable, __file__]
    done = subprocess.run(
        command, env=environment | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr


def _configure(namespace, device, address):
    lines = f"addr add {address}/24 dev {device}\nlink set {device} up\nlink set lo up\n"
    subprocess.run(
        ["nsenter", f"--net=/proc/{namespace}/ns/net", "ip", "-batch", "-"], input=lines.encode(), check=True
    )


def _visit():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        projector, phone = browser.new_page(), browser.new_page()
        for _ in range(600):
            if not subprocess.run(
                ["timeout", "1", "bash", "-c", f": </dev/tcp/{SERVER}/8501"], capture_output=True
            ).returncode:
                break
            time.sleep(0.1)
        projector.goto(f"http://{SERVER}:8501/host")
        assert projector.evaluate("!isSecureContext && !crypto.subtle && !navigator.clipboard")
        code = start_room(projector)
        shows(projector, f"{SERVER}:8501/join", ".ba-room-address")
        assert "cannot reach" not in projector.inner_text("body")
        phone.goto(f"http://{SERVER}:8501/join?room={code}")
        join_room(phone, "Otter")
        for _ in range(4):  # past the game
            forward(projector)
        phone.locator(".ba-phone-choices button").first.click()
        shows(projector, "1 / 1")


if __name__ == "__main__":  # in the browser's namespace
    wait_for_network = ["sh", "-c", 'echo; read go; exec "$@"', "sh"]
    serve = ["unshare", "--net", *wait_for_network, *COMMAND, "--host", "0.0.0.0", "--no-browser"]
    with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            pair = f"ip link add name near type veth peer name far netns {server.pid}"
            subprocess.run(pair.split(), check=True)
            _configure(os.getpid(), "near", BROWSER)
            _configure(server.pid, "far", SERVER)
            server.stdin.write(b"\n")
            server.stdin.flush()
            _visit()
        finally:
            server.kill()

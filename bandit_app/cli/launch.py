"""Starting the dashboard."""

import errno
import os
import runpy
import socket
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress

from bandit_app import settings, sharing
from bandit_app.assets import site_folder
from bandit_app.cli.streams import write
from bandit_app.text.i18n import Texts, UserError

WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and where this machine then finds the server
NOWHERE = "192.0.2.1"  # reserved for documentation


def execute(t: Texts, options: Namespace) -> None:
    settings.budget_seconds()  # a bad setting should stop the start, not the first visitor
    settings.cache_bytes()
    os.environ.setdefault(settings.MEMORY_VARIABLE, "2500")  # one's own machine has more than a free host
    settings.memory_bytes()
    check_address(options.host, options.port)
    threading.Thread(target=_announce, args=(t, options), daemon=True).start()
    _serve(options.host, options.port)


def check_address(host: str, port: int) -> None:
    """Streamlit would answer a bad address with a traceback."""
    if not host.strip():  # it would mean every interface
        raise UserError("cli.bad_host", host=host)
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # the port of a server that has just stopped is free
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except PermissionError:
        raise UserError("cli.port_forbidden", port=str(port)) from None
    except (OSError, TypeError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise UserError("cli.port_busy", port=str(port), other=str(port % 65535 + 1)) from None
        raise UserError("cli.bad_host", host=host) from None


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others can reach, the default route's first."""
    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((NOWHERE, 9))  # this only picks a route: nothing is sent
        found.append(probe.getsockname()[0])
    with suppress(OSError, UnicodeError):  # a hotspot without internet has no default route
        found += socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in dict.fromkeys(found) if sharing.reaches_others(f"//{address}")]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def welcome(t: Texts, host: str, port: int) -> tuple[str, list[str]]:
    """The address to open, and the lines to print. Share links repeat the address that is opened."""
    local = url_of(WILDCARDS.get(host, host), port)
    room = [url_of(address, port) for address in network_addresses()] if host in WILDCARDS else []
    lines = [t("cli.running", url=local), *(t("cli.room", url=url) for url in room)]
    if not room and not sharing.reaches_others(local):
        lines.append(t("cli.no_network" if host in WILDCARDS else "cli.only_here"))
    return next(iter(room), local), [*lines, t("cli.stop")]


def _announce(t: Texts, options: Namespace) -> None:
    while not _listening(WILDCARDS.get(options.host, options.host), options.port):
        time.sleep(0.1)
    url, lines = welcome(t, options.host, options.port)
    write("\n".join(lines) + "\n")
    if not options.no_browser:
        webbrowser.open(url)


def _listening(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), timeout=1):
        return True
    return False


def _serve(host: str, port: int) -> None:
    """``streamlit run app.py``, in this process."""
    flags = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        "logger.hideWelcomeMessage": "true",
    }
    script = str(site_folder() / "app.py")
    sys.argv = ["streamlit", "run", script, *(f"--{name}={value}" for name, value in flags.items())]
    runpy.run_module("streamlit", run_name="__main__")

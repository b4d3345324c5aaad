"""A real dashboard process on loopback."""

import asyncio
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Coroutine, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from benchmarks.visitors import visiting

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
APP, PLAIN_SCRIPT = ROOT / "app.py", ROOT / "deploy" / "plain_script.py"


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@cache
def usual_port() -> int:
    """For a server that ends with its test. On a new port, a browser would compile every script again."""
    return free_port()


@contextmanager
def serving(
    *options: str,
    script: Path = APP,
    command: Sequence[str] = (),
    port: int = 0,
    base_path: str = "",
    env: Mapping[str, str] | None = None,
    log: IO[bytes] | int = subprocess.DEVNULL,
    ulimit: str = "",
) -> Iterator[Server]:
    """Runs ``streamlit run script options``, or else ``command``, which must listen on ``port``.

    ``ulimit`` holds options for that command, such as ``-Sn 256``.
    """
    port = port or usual_port()
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", port)), "another server has this port: pass a free_port()"
    streamlit = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
    streamlit += ["--server.address=127.0.0.1", f"--server.port={port}", f"--server.baseUrlPath={base_path}"]
    url = f"http://127.0.0.1:{port}/{base_path}".rstrip("/")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    environment = os.environ | dict(env or {})
    limited = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh"] if ulimit else []
    whole = [*limited, *(command or [*streamlit, *options])]
    with subprocess.Popen(whole, env=environment, stdout=log, stderr=log) as process:
        try:
            for _ in range(600):
                assert process.poll() is None, "the server ended while starting"
                with suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=5):
                    break
                time.sleep(0.1)
            yield Server(url, process.pid)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


def run_apart(work: Coroutine[Any, Any, T]) -> T:
    """``asyncio.run`` in a thread of its own, because Playwright keeps a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def wake(url: str) -> None:
    """Opens one session, as a lecturer does before class. The plain script serves old browsers after that."""

    async def open_page() -> None:
        async with visiting(url, []) as visitor:
            await visitor.open(None, "host")

    run_apart(open_page())

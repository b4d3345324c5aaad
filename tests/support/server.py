"""A real dashboard process on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

ROOT = Path(__file__).parents[2]


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    *options: str,
    script: Path = ROOT / "app.py",
    command: Sequence[str] = (),
    port: int = 0,
    base_path: str = "",
    env: Mapping[str, str] | None = None,
    log: IO[bytes] | int = subprocess.DEVNULL,
) -> Iterator[Server]:
    """Runs ``streamlit run script options``, or else ``command``, which must listen on ``port``."""
    port = port or free_port()
    streamlit = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
    streamlit += ["--server.address=127.0.0.1", f"--server.port={port}", f"--server.baseUrlPath={base_path}"]
    url = f"http://127.0.0.1:{port}/{base_path}".rstrip("/")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    environment = os.environ | dict(env or {})
    with subprocess.Popen(
        command or [*streamlit, *options], env=environment, stdout=log, stderr=log
    ) as process:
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

import platform
import subprocess
import sys

import pytest

from bandit_app import memory

MB = 10**6
UPLOADS = """
from bandit_app import memory

memory.return_when_freed()
before, pins = memory.bytes_in_use(), []
b"x" * 20_000_000  # freeing this teaches an untuned glibc to keep blocks of up to its size
files = [b"x" * 10_000_000 for _ in range(10) if pins.append(b"x" * 200_000) is None]
pins.append(files.pop())
del files
print(memory.bytes_in_use() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
def test_the_space_of_freed_uploads_goes_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", UPLOADS])) < 30 * MB


def test_a_worker_counts_as_the_servers_memory():
    before = memory.bytes_in_use()
    command = sys.executable, "-c", "held = b'x' * 200_000_000; print(flush=True); input()"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        assert 150 * MB < memory.bytes_in_use() - before < 250 * MB
        worker.communicate(b"\n")

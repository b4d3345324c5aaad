"""Peak memory of importing made-up CSV files near the size limit, each in a fresh process.

Needs Linux. Run: python -m benchmarks.import_memory
"""

import re
import subprocess
import sys
from pathlib import Path

from bandit_app.tables import Draft, understand


def status(name: str) -> int:
    """A figure of this process in MB."""
    return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


def made_up_files() -> dict[str, str]:
    log = (f"{n},{('control', 'green')[n % 2]},FALSE,{n * 0.618034 % 90:.6f}\n" for n in range(1_650_000))
    return {
        "four-column log": "user_id,variant,converted,reward\n" + "".join(log),
        "12 million rows like A,1": "arm,reward\n" + "A,1\nB,0\nA,0\nB,1\n" * 3_100_000,
    }


def measure(label: str) -> None:
    data = sys.stdin.buffer.read()
    before = status("VmRSS")
    assert understand(Draft(data)).fit
    print(f"{label}: file {len(data) >> 20} MB, process {before} MB before, peak {status('VmHWM')} MB")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(sys.argv[1])
    else:
        for label, text in made_up_files().items():
            subprocess.run([sys.executable, __file__, label], input=text.encode(), check=True)

"""The process that understands one draft for the dashboard, under a cap on its memory."""

import os
import pickle
import sys

from .draft import understand
from .workbook_process import cap_memory


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    memory, draft = pickle.load(sys.stdin.buffer)
    cap_memory(memory)
    pickle.dump(understand(draft, memory), sys.stdout.buffer)


if __name__ == "__main__":
    main()

"""The process that understands one draft for the dashboard, out of other visitors' way."""

import os
import pickle
import sys

from .draft import understand


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    memory, draft = pickle.load(sys.stdin.buffer)
    pickle.dump(understand(draft, memory), sys.stdout.buffer)


if __name__ == "__main__":
    main()

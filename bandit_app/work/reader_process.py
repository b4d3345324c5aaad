"""The process that understands one draft for the dashboard, out of other visitors' way."""

import os
import pickle
import sys

from bandit_app.tables.draft import understand


class _WithoutPandas:
    """Arrow loads pandas if it can, which takes 40 MB and half a second to no use."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def main() -> None:
    sys.meta_path.insert(0, _WithoutPandas())
    if hasattr(os, "nice"):
        os.nice(10)
    draft = pickle.load(sys.stdin.buffer)
    pickle.dump(understand(draft), sys.stdout.buffer)


if __name__ == "__main__":
    main()

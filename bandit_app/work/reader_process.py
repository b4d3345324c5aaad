"""What the process that reads one table runs."""

import sys

from bandit_app.tables.draft import understand
from bandit_app.work.child import Channel


class _WithoutPandas:
    """Arrow loads pandas if it can, which takes 40 MB and half a second to no use."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def serve(server: Channel) -> None:
    """Answers a draft with its reading, or with ``None`` if the system refuses the memory."""
    sys.meta_path.insert(0, _WithoutPandas())
    try:
        server.send(understand(server.receive()))
    except MemoryError:
        server.send(None)

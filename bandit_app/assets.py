"""The files that are not Python. A package keeps its own in its ``messages/`` and ``web/`` folders."""

from functools import cache
from pathlib import Path


@cache
def files_in(folder: str) -> dict[str, Path]:
    """The files of every ``folder`` in the app, by name. A name stands for one file in the whole tree."""
    found: dict[str, Path] = {}
    for path in sorted(Path(__file__).parent.glob(f"**/{folder}/[!.]*")):
        if found.setdefault(path.name, path) != path:
            raise RuntimeError(f"{path} and {found[path.name]} have the same name")
    return found


@cache
def web_file(name: str) -> str:
    return files_in("web")[name].read_text(encoding="utf-8")


@cache
def site_folder() -> Path:
    """Where ``app.py`` and ``pages/`` are: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / "site" if (package / "site").exists() else package.parent


def page_script(page: str) -> Path:
    return site_folder() / "pages" / f"{page}.py"

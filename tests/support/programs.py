"""Programs that some tests need. `.ci/run` installs them all."""

import os
import shutil

import pytest


def program(*names: str) -> str:
    """The path of the first that is installed. Without one the test skips, or fails in CI."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"no {names[0]} on PATH")

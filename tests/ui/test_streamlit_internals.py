import re
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path

import pytest

from bandit_app.assets import files_in, web_file
from bandit_app.ui.streamlit_internals import selectors
from tests.support.server import ROOT

SOURCES = [
    *(path for folder in ("bandit_app", "pages", "deploy") for path in (ROOT / folder).rglob("*.py")),
    *files_in("web").values(),
]
PUBLIC_MODULES = ("components.v1", "components.v2", "delta_generator", "errors", "navigation.page")


@cache
def frontend_strings():
    scripts = Path(str(files("streamlit") / "static")).rglob("*.js")
    text = "".join(script.read_text(encoding="utf-8") for script in scripts)
    return set(re.findall(r"""(?<=["'`])[\w-]+(?=["'`])""", text))


@pytest.mark.parametrize("name", [*selectors.TEST_IDS.values(), *chain(*selectors.STATES.values())])
def test_streamlits_pages_still_have_each_name(name):
    assert name in frontend_strings()


def test_no_other_file_names_streamlits_insides():
    private = r"data-testid|data-stale|data-baseweb|st-emotion|\bst\._|(?:from|import) streamlit\.([\w.]+)"
    for path in set(SOURCES) - set(Path(selectors.__file__).parent.iterdir()):
        for found in re.finditer(private, path.read_text(encoding="utf-8")):
            assert found[1] in PUBLIC_MODULES, f"{path.name} uses {found[0]}"


def test_the_listed_selectors_are_those_in_use():
    used = {
        name for path in SOURCES for name in re.findall(r":--([a-z-]+)", path.read_text(encoding="utf-8"))
    }
    assert used - {"name"} == {*selectors.TEST_IDS, *selectors.STATES}
    assert selectors.with_selectors(web_file("page.css")).count("[data-testid=stSidebar]") > 0

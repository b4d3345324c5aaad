import re

import pytest

from bandit_app.experiments.documents import read_experiment
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_readmes_example_names_a_winner(capsys):
    exec(block(ROOT / "README.md", "python"))
    assert capsys.readouterr().out == "1\n"


def test_the_example_document_opens():
    assert read_experiment(block(ROOT / "docs" / "experiments.md", "json").encode()).bandit.names == (
        "Old",
        "New",
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_page_is_listed_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target

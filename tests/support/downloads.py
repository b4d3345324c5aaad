"""Downloading files in the browser, and opening them."""

import csv
from xml.etree import ElementTree

from tests.support.tab import PATIENCE

SVG = "{http://www.w3.org/2000/svg}"


def download(page, button, folder):
    """Presses ``button``, a locator or a name, and returns the file that it gave."""
    with page.expect_download(timeout=PATIENCE) as started:
        (page.get_by_role("button", name=button).first if isinstance(button, str) else button).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def chart_file(card, kind, folder):
    """``kind`` is PNG, SVG or CSV."""
    card.locator(".ba-download summary").click()
    return download(card.page, card.get_by_role("button", name=f"({kind})").first, folder)


def svg_texts(path):
    return ["".join(text.itertext()) for text in ElementTree.parse(path).iter(f"{SVG}text")]


def csv_rows(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))

"""Running pages without a browser."""

import json
import re
import zlib
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from bandit_app import links
from bandit_app.assets import page_script
from bandit_app.ui import below_fold
from bandit_app.visit import Visit
from bandit_core import Experiment
from tests.support.server import ROOT


def experiment(*strategies, steps=60, runs=40, seed=0, **bandit):
    """A small experiment. A strategy is a kind or a document."""
    listed = [{"kind": entry} if isinstance(entry, str) else entry for entry in strategies]
    return Experiment.from_dict(
        {"bandit": bandit, "steps": steps, "runs": runs, "seed": seed, "strategies": listed}
    )


def open_app(page="compare", shown=None, whole=True, **query):
    """``whole`` is for a visitor who has scrolled down and opened the sidebar's sections."""
    app = AppTest.from_file(str(ROOT / "tests" / "support" / "dashboard_script.py"), default_timeout=120)
    app.query_params.update(query | ({"e": links.encode(shown)} if shown else {}))
    if whole:
        app.session_state["visit"] = visit = Visit()
        visit.part(below_fold.Reached).add("compare")
        app.session_state["bandit-section"] = app.session_state["size-section"] = True
    if page != "compare":
        switch_page(app, page)
    app.run()
    assert not app.exception
    return app


def switch_page(app, page):
    return app.switch_page(str(page_script(page)))


def current(app):
    return app.session_state["visit"].experiment


def plain(markdown):
    """Markdown from ``escape_markdown`` as it reads on screen."""
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


def labelled(widgets, label, position=0):
    return [widget for widget in widgets if plain(widget.label) == label][position]


def decoded(encoded):
    """As ``board_bytes.js`` does it."""
    board = json.loads(zlib.decompress(encoded))
    arrays = board.pop("arrays")
    for trace in (trace for panel in board["panels"] for _, view in panel["views"] for trace in view["data"]):
        trace.update({key: arrays[trace[key]] for key in "xy" if isinstance(trace.get(key), int)})
    return board


def _component_data(app):
    parts = [part.proto for part in app.get("bidi_component")]
    return [
        (part.component_name, json.loads(part.json) if part.json else decoded(part.bytes)) for part in parts
    ]


def boards(app):
    """What the page's own browser-side components were given."""
    unseen = (
        "history",
        "browser",
        "preview_offer",
        "preview_sweep_button",
        "formula_aids",
        "reveal",
        "browser_secret",
    )
    return [data for name, data in _component_data(app) if name not in unseen]


def address(app):
    """The parameters in the address bar."""
    return dict(parse_qsl([data for name, data in _component_data(app) if name == "history"][-1]["query"]))

"""The route's answers for offers that real pages made."""

import asyncio
import gc
import json
from contextlib import nullcontext

import pytest
from starlette.requests import Request

from bandit_app.previews import route
from bandit_app.previews.offers import OFFERS
from bandit_app.ui import board_files
from bandit_app.work import shared
from tests.support.apps import boards, decoded, experiment, open_app
from tests.support.failing import Hanging
from tests.support.server import run_apart

pytestmark = pytest.mark.slow

SMALL = experiment("ucb1", "epsilon_decay", seed=2626)


@pytest.fixture(autouse=True)
def _with_routes(monkeypatch):
    monkeypatch.setattr(board_files, "preview_addresses", lambda: ["preview.js"])
    monkeypatch.setattr(route, "LONGEST_SECONDS", 120)


def offer_of(app):
    parts = (part.proto for part in app.get("bidi_component"))
    return json.loads(next(part.json for part in parts if part.component_name == "preview_offer"))


def request(offer, key, stops):
    parts = {"token": offer["address"].rpartition("/")[2], "key": key}
    return Request({"type": "http", "path_params": parts, "query_string": f"stops={stops}".encode()})


def ask(offer, key, stops):
    return run_apart(route.Previewer(nullcontext).respond(request(offer, key, stops)))


def drawn(board):
    return {name: board[name] for name in ("panels", "legend", "caption", "verdict", "projector")}


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("compare", {"projector": "1"}),
        ("ucb1", {"lang": "id"}),
        ("lesson", {"step": "optimism", "show": "answer"}),
    ],
)
def test_every_sliders_frame_is_what_the_page_shows_after_that_move(page, query):
    app = open_app(page, SMALL, **query)
    for place in range(len(app.select_slider)):
        offer, slider = offer_of(app), app.select_slider[place]
        stop = abs(offer["sliders"][slider.key] - 1)
        frame = decoded(ask(offer, slider.key, stop).body)
        slider.set_value(slider.options[stop]).run()
        assert drawn(frame) == drawn(next(board for board in boards(app) if "panels" in board)), slider.label
        assert frame["preview"]["scene"] == offer_of(app)["scene"] != offer["scene"]


def test_a_heavy_stop_has_no_frame_and_starts_no_work():
    app = open_app(shown=SMALL)
    steps = next(slider for slider in app.select_slider if slider.key.startswith("steps"))
    answer = ask(offer_of(app), steps.key, f"{len(steps.options) - 1},0")
    assert answer.headers["Frame-Sizes"] == f"0,{len(answer.body)}" != "0,0"
    assert shared.scheduler().idle


def test_previews_give_way_to_work_that_somebody_waits_for(tmp_path):
    app = open_app(shown=SMALL)
    offer, key = offer_of(app), app.select_slider[0].key
    with shared.scheduler().request([Hanging(experiment("ucb1", steps=10**6), tmp_path / "pid")]):
        assert ask(offer, key, 77).status_code == 204
        assert ask(offer, key, offer["sliders"][key]).status_code == 200  # it needs no worker
    assert ask(offer, key, 77).status_code == 200


def test_one_browser_gets_two_requests_at_once(monkeypatch):
    monkeypatch.setattr(route, "PATIENCE_SECONDS", 120)
    app, previewer = open_app(shown=SMALL), route.Previewer(nullcontext)
    asked = [request(offer_of(app), app.select_slider[0].key, stop) for stop in range(4)]

    async def at_once():
        return await asyncio.gather(*map(previewer.respond, asked))

    assert [answer.status_code for answer in run_apart(at_once())] == [200, 200, 204, 204]


def test_bad_requests_are_refused_and_old_offers_are_freed():
    app = open_app(shown=SMALL)
    offer, key = offer_of(app), app.select_slider[0].key
    assert {ask(offer, key, stops).status_code for stops in ("", "-1", "101", "x", "1,2,3,4")} == {400}
    assert ask(offer, "unknown", 1).status_code == 404
    for _ in range(3):
        app.run()
    gc.collect()
    assert offer["address"].rpartition("/")[2] not in OFFERS

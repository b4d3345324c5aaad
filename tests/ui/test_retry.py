"""A worker that is killed costs the visitor one click."""

import pytest

from bandit_app.features.classroom import rooms, shared, standings
from bandit_app.features.classroom.views import host
from bandit_app.work.child import Child
from tests.support.apps import boards, experiment, labelled, open_app, plain
from tests.support.classroom import Class

pytestmark = pytest.mark.slow


@pytest.fixture
def killing(monkeypatch):
    """Until it is undone, every worker is killed as it gets a job."""
    monkeypatch.setattr(Child, "send", lambda child, _: child._process.kill())
    return monkeypatch


def try_again(app, killing):
    assert "ended early" in plain(app.error[0].value)
    killing.undo()
    labelled(app.button, "Try again").click().run()
    assert not app.error and not app.exception


def test_compare(killing):
    app = open_app(shown=experiment("ucb1", "uniform", seed=90210))
    try_again(app, killing)
    assert any("panels" in board for board in boards(app))


def test_a_tournaments_final(killing):
    app, db = open_app("host"), shared.database()
    room = Class(db, rooms.start(db, "a device").code)
    room.go("tournament", "ranking")
    app.session_state["visit"].part(host._Browser).device = "a device"
    try_again(app.run(), killing)
    assert room.room.final_seed is not None and not standings.are_due(db, room.room)


def test_a_table(killing):
    app = open_app("your_data")
    app.text_area[0].input("arm,reward\n" + "A,1\nB,0\n" * 5000).run()
    try_again(app, killing)

from types import SimpleNamespace

import pytest

from bandit_app.text.i18n import UserError
from bandit_app.work.lanes import Job, Lane


@pytest.fixture
def lane():
    return Lane(float("inf"), workers=1, niceness=0, patience=0)


def ask(lane, visitor, seconds=1):
    lane.check_room(visitor, seconds)
    lane.add(job := Job([SimpleNamespace(seconds=seconds)], lane, visitor, watchers=1))
    return job


def test_visitors_take_turns(lane):
    for visitor in "aaaa":
        ask(lane, visitor)
    lane.running.append(lane.waiting.pop(0))
    for visitor in "bbc":
        ask(lane, visitor)
    assert "".join(job.visitor for job in lane.waiting) == "bcabaa"


def test_one_visitors_tabs_cannot_fill_the_queue(lane):
    first, _ = ask(lane, "a", 290), ask(lane, "a", 290)
    with pytest.raises(UserError, match="Your other tabs are already waiting for about 580 s"):
        ask(lane, "a", 290)
    ask(lane, "b", 290)
    first.watchers = 0
    assert ask(lane, "a", 290) in lane.waiting


def test_the_whole_queue_is_bounded(lane):
    for visitor in "abcde":
        ask(lane, visitor, 290)
    with pytest.raises(UserError, match="about 1,450 s of long jobs"):
        ask(lane, "f", 290)
    assert ask(lane, "f", 10) is lane.waiting[-1]

import threading

import pytest

from bandit_app.ui import turns


@pytest.mark.parametrize("how", ["ending", "giving way", "overstaying"])
def test_the_next_run_starts_only_once_this_one_lets_it(how, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 0.2 if how == "overstaying" else 600)
    started = threading.Event()
    with turns.taking_turns():
        threading.Thread(target=turns.taking_turns()(started.set), daemon=True).start()
        if how != "overstaying":
            assert not started.wait(0.05)
        if how == "giving way":
            turns.give_way()
        assert how == "ending" or started.wait(60)
    assert started.wait(60)

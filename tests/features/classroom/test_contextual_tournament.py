"""A lesson's tournament where visitors differ. All names are made up."""

import pytest

from bandit_app.features.classroom import tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.lesson.document import read_lesson
from bandit_core import simulate
from tests.support.classroom import Class
from tests.support.worlds import BANDITS


@pytest.mark.parametrize("bandit", [BANDITS["segments"], {"arms": 20, "features": 20}])
def test_formulas_are_ranked_by_their_regret_against_each_visitors_best_arm(bandit):
    steps = [{"activity": "tournament", "bandit": bandit}]
    room = Class(Database(), lesson=read_lesson({"title": "Visitors", "steps": steps}))
    phone = room.join("Otter")
    room.go("tournament")
    phone.enter("-Q")
    room.go("tournament", "ranking")
    room.update_standings()
    last = tournament.standings(room.db, room.room)[-1]
    replayed = simulate(last.experiment(room.room, "Otter"), recorders=())
    assert last.participant and replayed.experiment.bandit.contextual
    assert last.regret == pytest.approx(replayed.regrets[0].mean)

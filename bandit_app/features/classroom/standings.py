"""The final's runs are stored, and the standings of whoever is in the room are worked out from them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bandit_app.features.classroom import rooms, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.tournament import BASELINES, Simulate
from bandit_core.arrays import Floats
from bandit_core.stats.ranking import Ranking

STORED_NUMBER = "<f8"
STORED_BASELINES = [json.dumps(baseline.to_dict()) for baseline in BASELINES]


class Runs(NamedTuple):
    regrets: Floats
    lock_in_risk: float


def are_due(db: Database, room: Room) -> bool:
    """Whether entries are closed and the standings lack someone, or count someone who was removed."""
    ranked = {row[0] for row in db.rows("SELECT participant FROM standings WHERE room = ?", room.code)}
    field = {None, *(entry.participant for entry in tournament.entries(db, room))}
    return room.final_seed is not None and ranked != field


def rank(db: Database, room: Room, simulate: Simulate) -> None:
    """Plays those who have not played the final's seeds yet, and replaces the standings."""
    entered = tournament.entries(db, room)
    field = [*STORED_BASELINES, *(entry.stored_strategy for entry in entered)]
    regrets, risks = zip(*_runs(db, room, field, simulate), strict=True)
    ranking = Ranking.of(regrets, tournament.final_experiment(room, *BASELINES), risks)
    owners = [*(None for _ in BASELINES), *(entry.participant for entry in entered)]
    practice = [*_practice_of_baselines(db, room, simulate), *(entry.practice for entry in entered)]
    typical = [entry == ranking.typical_winner for entry in range(len(field))]
    places = zip(
        ranking.places.tolist(),
        ranking.best_places.tolist(),
        ranking.worst_places.tolist(),
        typical,
        strict=True,
    )
    with db.transaction():
        if not _is_same_final(db, room) or tournament.entries(db, room) != entered:
            return  # another tab of the host has changed the field
        db.change("DELETE FROM standings WHERE room = ?", room.code)
        for owner, strategy, practice_regret, regret, place in zip(
            owners, field, practice, ranking.regrets, places, strict=True
        ):
            db.change(
                "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(room.code, owner, strategy, practice_regret, regret.mean, *(regret.interval or ()), *place),
            )
        rooms.touch(db, room.code)


def _runs(db: Database, room: Room, field: Sequence[str], simulate: Simulate) -> list[Runs]:
    """Those of each stored strategy in ``field``."""
    rows = db.rows("SELECT * FROM final_runs WHERE room = ? AND seed = ?", room.code, room.final_seed)
    known = {
        row["strategy"]: Runs(np.frombuffer(row["regrets"], STORED_NUMBER), row["lock_in_risk"])
        for row in rows
    }
    missing = [each for each in dict.fromkeys(field) if each not in known]
    experiments = (tournament.final_experiment(room, tournament.read_strategy(each)) for each in missing)
    outcomes = simulate([piece for each in experiments for piece in tournament.totals(each)])
    with db.transaction():
        for strategy, outcome in zip(missing, outcomes, strict=True):
            runs = known[strategy] = Runs(
                outcome.regret.astype(STORED_NUMBER), float(outcome.lock_in_risk.mean())
            )
            db.change(
                "INSERT OR IGNORE INTO final_runs SELECT code, ?, ?, ?, ? FROM rooms WHERE code = ?",
                *(room.final_seed, strategy, runs.regrets.tobytes(), runs.lock_in_risk, room.code),
            )
    return [known[strategy] for strategy in field]


def _practice_of_baselines(db: Database, room: Room, simulate: Simulate) -> list[float]:
    if known := tournament.practice_baselines(db, room):
        return [regret for _, regret in known]
    outcomes = simulate(tournament.totals(tournament.practice_experiment(room, *BASELINES)))
    return [float(outcome.regret.mean()) for outcome in outcomes]


def _is_same_final(db: Database, room: Room) -> bool:
    return bool(db.value("SELECT final_seed = ? FROM rooms WHERE code = ?", room.final_seed, room.code))


def reopen_entries(db: Database, room: Room) -> None:
    """For another round, whose final draws new seeds. Until then this one can be brought back."""
    with db.transaction():
        if _is_same_final(db, room):
            rooms.update(db, room, final_seed=None, last_final_seed=room.final_seed)
            db.change("DELETE FROM standings WHERE room = ?", room.code)
            db.change("DELETE FROM final_runs WHERE room = ? AND seed != ?", room.code, room.final_seed)


def bring_back(db: Database, room: Room) -> None:
    """Closes the entries again, with the seeds of the final that was set aside."""
    with db.transaction():
        if (current := rooms.find(db, room.code)) and current.final_seed is None:
            rooms.update(db, room, final_seed=current.last_final_seed)

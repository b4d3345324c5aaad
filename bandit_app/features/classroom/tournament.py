"""The tournament: formulas are tried on a few practice seeds, and ranked on many that nobody has seen."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.pieces import Simulation
from bandit_core import Experiment, Strategy
from bandit_core.document.bandit import Bandit
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.strategies.epsilon_decay import EpsilonDecay
from bandit_core.strategies.formula import Formula
from bandit_core.strategies.ucb1 import UCB1

BANDIT = Bandit()  # ten Gaussian arms, drawn anew for every seed, unless the lesson gives a bandit
STEPS = 500
PRACTICE_RUNS = 20
FINAL_RUNS = 400
BASELINES = UCB1(), EpsilonDecay()
MAX_ATTEMPTS = 200  # per participant
MAX_ENTRY_SECONDS = 1.0  # estimated, in the final

Simulate = Callable[[Sequence[Simulation]], Sequence[Outcome]]


class Attempt(NamedTuple):
    """A row of ``attempts``."""

    id: int
    participant: int
    stored_strategy: str
    practice: float
    submitted: bool

    @property
    def strategy(self) -> Strategy:
        return read_strategy(self.stored_strategy)


@dataclass(frozen=True)
class Standing:
    """A row of ``standings``."""

    room: str
    participant: int | None
    stored_strategy: str
    practice: float
    regret: float
    low: float
    high: float
    place: int
    best_place: int
    worst_place: int
    typical_winner: bool

    @cached_property
    def strategy(self) -> Strategy:
        return read_strategy(self.stored_strategy)

    def experiment(self, room: Room, name: str) -> Experiment:
        """The entry beside the baselines, on the final's seeds."""
        return final_experiment(room, self.strategy.changed(label=name), *BASELINES)

    def places(self, t: Texts) -> str:
        """Such as "2–5": the places that the seeds leave possible."""
        return "–".join(map(t.number, sorted({self.best_place, self.worst_place})))


@lru_cache(1024)
def read_strategy(stored: str) -> Strategy:
    return Experiment.from_dict({"strategies": [json.loads(stored)]}).strategies[0]


def formula_text(t: Texts, strategy: Strategy) -> str:
    """A formula in one line, or a baseline's settings."""
    if not isinstance(strategy, Formula):
        return ", ".join(names.setting_text(t, strategy, name) for name in list(strategy.settings)[:2])
    explores = strategy.explore != Formula().explore
    return t("room.formula_with_explore", **strategy.settings) if explores else strategy.score


def bandit_of(room: Room) -> Bandit:
    return room.lesson.bandit_of("tournament") or BANDIT


def practice_experiment(room: Room, *strategies: Strategy) -> Experiment:
    return Experiment(strategies, bandit_of(room), STEPS, PRACTICE_RUNS, room.practice_seed)


def final_experiment(room: Room, *strategies: Strategy) -> Experiment:
    assert room.final_seed is not None
    return Experiment(strategies, bandit_of(room), STEPS, FINAL_RUNS, room.final_seed)


def totals(experiment: Experiment) -> list[Simulation]:
    return Simulation.each(experiment, TOTALS_ONLY)


def practise(
    db: Database, room: Room, participant: Participant, formula: Formula, simulate: Simulate, *, submit: bool
) -> None:
    """Scores ``formula`` on the practice seeds. With ``submit`` it replaces the participant's entry."""
    if room.final_seed is not None:
        raise UserError("room.entries_closed")
    if totals(Experiment((formula,), bandit_of(room), STEPS, FINAL_RUNS))[0].seconds > MAX_ENTRY_SECONDS:
        raise UserError("room.slow_formula")
    stored, earlier = json.dumps(formula.to_dict()), attempts(db, participant)
    if len(earlier) >= MAX_ATTEMPTS and all(attempt.stored_strategy != stored for attempt in earlier):
        raise UserError("room.too_many_attempts", limit=MAX_ATTEMPTS)
    outcomes = simulate(totals(practice_experiment(room, formula, *BASELINES)))
    own, *baselines = (float(outcome.regret.mean()) for outcome in outcomes)
    with db.transaction():
        if not db.change(
            "UPDATE rooms SET practice_baselines = ?1 WHERE code = ?2 AND final_seed IS NULL"
            " AND EXISTS (SELECT * FROM participants WHERE id = ?3)",
            *(json.dumps(baselines), room.code, participant.id),
        ):
            raise UserError("room.entries_closed")
        entry = next((a.stored_strategy for a in attempts(db, participant) if a.submitted), None)
        db.change(
            "INSERT OR REPLACE INTO attempts (participant, strategy, practice) VALUES (?, ?, ?)",
            *(participant.id, stored, own),
        )
        db.change(
            "UPDATE attempts SET submitted = strategy IS ? WHERE participant = ?",
            *(stored if submit else entry, participant.id),
        )


def attempts(db: Database, participant: Participant) -> list[Attempt]:
    """The latest first."""
    rows = db.rows("SELECT * FROM attempts WHERE participant = ? ORDER BY id DESC", participant.id)
    return [Attempt(*row) for row in rows]


def entries(db: Database, room: Room) -> list[Attempt]:
    """The best in practice first."""
    rows = db.rows(
        "SELECT a.* FROM attempts a JOIN participants p ON p.id = participant"
        " WHERE room = ? AND submitted AND NOT removed ORDER BY practice, a.id",
        room.code,
    )
    return [Attempt(*row) for row in rows]


def practice_baselines(db: Database, room: Room) -> list[tuple[Strategy, float]]:
    """Empty until someone has practised."""
    stored = db.value("SELECT practice_baselines FROM rooms WHERE code = ?", room.code)
    return list(zip(BASELINES, json.loads(stored or "[]"), strict=False))


def batches(pieces: Sequence[Simulation], seconds: float) -> Iterator[list[Simulation]]:
    """In order, each estimated at no more than ``seconds``."""
    batch: list[Simulation] = []
    for piece in pieces:
        if batch and sum(each.seconds for each in batch) + piece.seconds > seconds:
            yield batch
            batch = []
        batch.append(piece)
    if batch:
        yield batch


def standings(db: Database, room: Room) -> list[Standing]:
    """The best first. Empty until the final has been played."""
    rows = db.rows(
        "SELECT s.* FROM standings s LEFT JOIN participants ON id = participant"
        " WHERE s.room = ? AND removed IS NOT 1 ORDER BY place, s.rowid",
        room.code,
    )
    return [Standing(*row) for row in rows]


def standing_of(db: Database, participant: Participant) -> tuple[Standing | None, int]:
    """With the size of the field, which is 0 until the final has been played."""
    row = db.row("SELECT * FROM standings WHERE participant = ?", participant.id)
    field = db.value("SELECT count(*) FROM standings WHERE room = ?", participant.room)
    return Standing(*row) if row else None, field

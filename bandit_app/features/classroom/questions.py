"""Predictions. A question is stored in every language, so a phone needs nothing but its row."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment


class Wording(NamedTuple):
    """Plain text, but for ``**bold**`` in ``idea``, which no visitor writes."""

    title: str
    idea: str
    question: str
    choices: list[str]


@dataclass(frozen=True)
class Question:
    """A row of ``questions``."""

    id: int
    room: str
    activity: str
    stored_experiment: str | None
    stored_wording: str
    answer: int | None
    stored_finding: str | None

    @property
    def experiment(self) -> Experiment:
        return Experiment.from_dict(json.loads(self.stored_experiment or ""))

    def wording(self, t: Texts) -> Wording:
        return Wording(**json.loads(self.stored_wording)[t.language])

    def finding(self, t: Texts) -> Sentence:
        return Sentence(*json.loads(self.stored_finding or "")[t.language])


def _in_every_language(write: Callable[[Texts], object]) -> str:
    return json.dumps({language: write(Texts(language)) for language in LANGUAGES})


def ask(
    db: Database, room: Room, activity: str, word: Callable[[Texts], Wording], about: Experiment | None = None
) -> None:
    """A question that was asked before keeps its wording and its votes."""
    db.change(
        "INSERT OR IGNORE INTO questions (room, activity, experiment, wording) VALUES (?, ?, ?, ?)",
        room.code,
        activity,
        about and json.dumps(about.to_dict()),
        _in_every_language(lambda t: word(t)._asdict()),
    )


def find(db: Database, room: Room, activity: str) -> Question | None:
    row = db.row("SELECT * FROM questions WHERE room = ? AND activity = ?", room.code, activity)
    return Question(*row) if row else None


def asked(db: Database, room: Room) -> list[Question]:
    return [
        Question(*row) for row in db.rows("SELECT * FROM questions WHERE room = ? ORDER BY id", room.code)
    ]


def reveal(db: Database, question: Question, answer: int, finding: Callable[[Texts], Sentence]) -> None:
    db.change(
        "UPDATE questions SET answer = ?, finding = ? WHERE id = ? AND answer IS NULL",
        *(answer, _in_every_language(finding), question.id),
    )


def reopen(db: Database, question: Question) -> None:
    db.change("UPDATE questions SET answer = NULL, finding = NULL WHERE id = ?", question.id)


def vote(db: Database, participant: Participant, question: Question, choice: int) -> None:
    """A later vote replaces an earlier one, until the reveal."""
    if 0 <= choice < len(question.wording(Texts()).choices):
        db.change(
            "INSERT OR REPLACE INTO votes SELECT q.id, p.id, ? FROM questions q JOIN participants p"
            " USING (room) WHERE q.id = ? AND p.id = ? AND answer IS NULL",
            *(choice, question.id, participant.id),
        )


def choice_of(db: Database, participant: Participant, question: Question) -> int | None:
    choice: int | None = db.value(
        "SELECT choice FROM votes WHERE participant = ? AND question = ?", participant.id, question.id
    )
    return choice


def choices(db: Database, question: Question) -> dict[int, int]:
    """By participant, for those who are in the room."""
    rows = db.rows(
        "SELECT id, choice FROM votes JOIN participants ON id = participant"
        " WHERE question = ? AND NOT removed",
        question.id,
    )
    return {row["id"]: row["choice"] for row in rows}


def tally(db: Database, question: Question) -> list[int]:
    """The votes for each choice."""
    counts = Counter(choices(db, question).values())
    return [counts[choice] for choice in range(len(question.wording(Texts()).choices))]


def record(db: Database, participant: Participant) -> tuple[int, int]:
    """How many of a participant's revealed predictions were right, and how many they made."""
    [(right, made)] = db.rows(
        "SELECT total(choice = answer), count(answer) FROM votes JOIN questions ON id = question"
        " WHERE participant = ?",
        participant.id,
    )
    return int(right), made

"""Predictions. A question is stored in every language, so a phone needs nothing but its row."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import Rich, written
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.text.verdict import Sentence

NO_ANSWER = -1  # after the reveal of a poll, or of a step that asks nothing


class Marked(NamedTuple):
    """HTML with emphasis and mathematics."""

    idea: str
    question: str
    choices: list[str]


class Wording(NamedTuple):
    """Plain text. Schema 1 stored no ``html``, and marked ``**bold**`` in ``idea``."""

    title: str
    idea: str
    question: str
    choices: list[str]
    html: Marked | None = None

    @classmethod
    def of(cls, title: str, idea: Rich, question: Rich, choices: list[Rich]) -> "Wording":
        marked = Marked(idea.html, question.html, [choice.html for choice in choices])
        return cls(title, idea.plain, question.plain, [choice.plain for choice in choices], marked)

    @property
    def marked(self) -> Marked:
        if self.html:
            return Marked(*self.html)
        return Marked(written(self.idea).html, escape(self.question), list(map(escape, self.choices)))


@dataclass(frozen=True)
class Question:
    """A row of ``questions``. Every step that the room has reached has one, even if it asks nothing."""

    id: int
    room: str
    activity: str
    stored_experiment: str | None
    stored_wording: str
    answer: int | None
    stored_finding: str | None
    stored_step: str | None
    precedes: str
    second_vote: bool

    @property
    def entry(self) -> dict[str, Any]:
        """The document of a step that was asked in class."""
        if self.stored_step:
            return dict(json.loads(self.stored_step))
        return {"experiment": json.loads(self.stored_experiment or ""), "question": {"kind": "winner"}}

    def wording(self, t: Texts) -> Wording:
        return Wording(**json.loads(self.stored_wording)[t.language])

    def finding(self, t: Texts) -> Sentence:
        return Sentence(*json.loads(self.stored_finding or "")[t.language])


def _in_every_language(write: Callable[[Texts], object]) -> str:
    return json.dumps({language: write(Texts(language)) for language in LANGUAGES})


def ask(
    db: Database,
    room: Room,
    activity: str,
    word: Callable[[Texts], Wording],
    entry: dict[str, Any] | None = None,
    precedes: str = "",
) -> None:
    """A question that was asked before keeps its wording and its votes. The last two are for a new step."""
    db.change(
        "INSERT OR IGNORE INTO questions (room, activity, wording, step, precedes) VALUES (?, ?, ?, ?, ?)",
        *(room.code, activity, _in_every_language(lambda t: word(t)._asdict())),
        *(entry and json.dumps(entry), precedes),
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


def start_second_vote(db: Database, question: Question) -> None:
    """Only once, and only while the vote is open."""
    if question.second_vote or question.answer is not None:
        return
    if not choices(db, question):
        raise UserError("room.no_first_vote")
    db.change("UPDATE questions SET second_vote = 1 WHERE id = ?", question.id)
    db.change("INSERT INTO first_votes SELECT * FROM votes WHERE question = ?", question.id)
    db.change("DELETE FROM votes WHERE question = ?", question.id)


def choices(db: Database, question: Question, *, first: bool = False) -> dict[int, int]:
    """By participant, for those who are in the room. ``first`` asks for the vote that a second replaced."""
    rows = db.rows(
        f"SELECT id, choice FROM {'first_votes' if first else 'votes'} JOIN participants ON id = participant"
        " WHERE question = ? AND NOT removed",
        question.id,
    )
    return {row["id"]: row["choice"] for row in rows}


def tally(db: Database, question: Question, *, first: bool = False) -> list[int]:
    """The votes for each choice."""
    counts = Counter(choices(db, question, first=first).values())
    return [counts[choice] for choice in range(len(question.wording(Texts()).choices))]


def tallies(db: Database, question: Question) -> list[list[int]]:
    """Of its one vote, or of the first and the second."""
    return [tally(db, question, first=True)] * question.second_vote + [tally(db, question)]


def record(db: Database, participant: Participant) -> tuple[int, int]:
    """How many of a participant's revealed predictions were right, and how many they made."""
    [(right, made)] = db.rows(
        "SELECT total(choice = answer), count(answer) FROM votes JOIN questions ON id = question"
        " WHERE participant = ? AND answer != ?",
        *(participant.id, NO_ANSWER),
    )
    return int(right), made

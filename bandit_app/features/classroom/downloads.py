"""A room's results as CSV. Columns and numbers are the same in any language; ``player`` joins the tables."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bandit_app.exports.spreadsheets import csv_text, inert
from bandit_app.features.classroom import leaderboards, participants, questions, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import Texts

WHO = "player", "nickname"


def _who(participant: Participant) -> list[object]:
    return [participant.number, inert(participant.nickname or "")]


def votes_csv(t: Texts, db: Database, room: Room) -> str:
    """A row per vote. ``right`` is empty until the question's reveal, and for a poll."""
    rows, present = [], participants.present(db, room)
    for question in questions.asked(db, room):
        wording, is_marked = question.wording(t), question.answer not in (None, questions.NO_ANSWER)
        for activity, first in ((f"{question.activity}/first", True), (question.activity, False)):
            choices = questions.choices(db, question, first=first)
            for participant in present:
                if (choice := choices.get(participant.id)) is not None:
                    right = int(choice == question.answer) if is_marked else None
                    texts = map(inert, (wording.question, wording.choices[choice]))
                    rows.append([*_who(participant), activity, *texts, right])
    return csv_text([*WHO, "activity", "question", "choice", "right"], rows)


def scores_csv(t: Texts, db: Database, room: Room) -> str:
    """A row per participant."""
    game = {placed.participant: placed.place for placed in leaderboards.game(db, room)}
    final = {placed.participant: (placed.score, placed.place) for placed in leaderboards.final(db, room)}
    rows = (
        [
            *_who(each),
            *(
                len(each.pulls),
                round(sum(reward for _, reward in each.pulls), 4),
                each.regret,
                game.get(each.id),
            ),
            *questions.record(db, each),
            *final.get(each.id, (None, None)),
        ]
        for each in participants.present(db, room)
    )
    played = "game_pulls", "game_reward", "game_regret", "game_place"
    return csv_text([*WHO, *played, "predictions_right", "predictions", "final_regret", "final_place"], rows)


def formulas_csv(t: Texts, db: Database, room: Room) -> str:
    """A row per entry. The final's columns are empty until it has been played."""
    present = {participant.id: participant for participant in participants.present(db, room)}
    standings = {standing.participant: standing for standing in tournament.standings(db, room)}
    final = "regret", "low", "high", "place", "best_place", "worst_place"
    rows = []
    for entry in tournament.entries(db, room):
        owner, settings = present[entry.participant], entry.strategy.settings
        formula = inert(settings["score"]), inert(settings["explore"]), int(settings["untried_first"])
        results = (getattr(standings.get(owner.id), column, None) for column in final)
        rows.append([*_who(owner), *formula, len(tournament.attempts(db, owner)), entry.practice, *results])
    entered = "score", "explore", "untried_first", "attempts", "practice_regret"
    return csv_text([*WHO, *entered, *(f"final_{column}" for column in final)], rows)


TABLES = {"votes": votes_csv, "scores": scores_csv, "formulas": formulas_csv}


def file_name(room: Room, table: str) -> str:
    return f"room-{room.code}-{table}.csv"


def file_of(t: Texts, db: Database, room: Room, table: str) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte order mark."""
    return TABLES[table](t, db, room).encode("utf-8-sig")


def archive(t: Texts, db: Database, room: Room) -> bytes:
    """Every table in a ZIP file. It holds no time, so the same results give the same bytes."""
    with ZipFile(packed := io.BytesIO(), "w") as files:
        for table in TABLES:
            files.writestr(ZipInfo(file_name(room, table)), file_of(t, db, room, table), ZIP_DEFLATED)
    return packed.getvalue()

"""Answering a phone. Each request names its device and room, so a restarted server needs no session.

A phone sends an action again until it is answered, so every action here is safe to repeat.
"""

import json
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bandit_app.features.classroom import game, participants, questions, rooms, tournament
from bandit_app.features.classroom.access import (
    Connection,
    GuessLimit,
    Handovers,
    WrongCode,
    device_of,
    read_code,
    spaced,
)
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import NoNewPlace, Participant
from bandit_app.features.classroom.phone_screens import Json, PhoneScreens
from bandit_app.features.classroom.rooms import Room
from bandit_app.text import names
from bandit_app.text.formulas import field_mistake
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.pieces import Simulation
from bandit_core import ExperimentError
from bandit_core.engine.outcome import Outcome
from bandit_core.formula.mistakes import FormulaError
from bandit_core.strategies.formula import Formula


def lost_room_notice(t: Texts, db: Database, store: object, ended: str = "room.ended") -> str:
    """Why a browser is no longer in the room that it entered while the database was ``store``."""
    if not store:
        return ""
    return t(ended, days=rooms.KEPT_DAYS) if store == db.identity else t("room.wiped")


class Answer(NamedTuple):
    reply: Json
    room: Room | None  # that the phone is in, as it was before the reply was written


@dataclass(frozen=True)
class PhoneRequests:
    t: Texts
    db: Database
    guesses: GuessLimit
    moves: Handovers
    simulate: Callable[[Hashable, Sequence[Simulation]], Sequence[Outcome]]  # for a visitor
    connection: Connection

    def answer(self, request: object) -> Answer | None:
        """The reply leaves the screen out if the phone has ``seen`` it. What no phone sends gets none."""
        match request:
            case {"id": int(number), "device": key, "room": str(typed), **rest} if device := device_of(key):
                return self._answer(number, read_code(typed), device, rest)
        return None

    def _answer(self, number: int, code: str, device: str, request: Mapping[object, object]) -> Answer:
        reply = Json(id=number)
        try:
            reply |= self._act(code, device, request.get("action"))
        except FormulaError as mistake:
            reply["mistake"] = field_mistake(self.t, mistake) | {"field": mistake.field}
        except (UserError, ExperimentError) as error:
            reply["error"] = names.error_text(self.t, error)
        member = self._member(code, device)
        if not member:  # to an outsider an open room looks like none: only joining, which is slowed, tells
            screen = self._outside(code, device, request.get("store"))
        elif member[1].removed:
            screen = {"kind": "join", "notice": self.t("room.removed")}
        else:
            screen = PhoneScreens(self.t, self.db, *member).current() | {"store": self.db.identity}
        if (digest := zlib.crc32(json.dumps(screen).encode())) != request.get("seen"):
            reply |= {"screen": screen, "digest": digest}
        return Answer(reply, member[0] if member else None)

    def _outside(self, code: str, device: str, store: object) -> Json:
        moved = store and participants.has_moved(self.db, code, device)
        notice = self.t("room.moved") if moved else lost_room_notice(self.t, self.db, store)
        move_code = self.moves.shown_on(device)
        return {"kind": "join", "notice": notice, "move_code": move_code and spaced(move_code)}

    def _member(self, code: str, device: str) -> tuple[Room, Participant] | None:
        room = rooms.find(self.db, code)
        you = room and participants.find(self.db, code, device)
        return (room, you) if room and you else None

    def _act(self, code: str, device: str, action: object) -> Json:
        """Returns what the reply gains."""
        match action:
            case {"kind": "join", "nickname": str(nickname)}:
                self._join(code, device, nickname)
            case dict() if (member := self._member(code, device)) and not member[1].removed:
                screens = PhoneScreens(self.t, self.db, *member)
                if action == {"kind": "explore"} and screens.current().get("explorable"):
                    return {"address": screens.address()}
                self._take_part(*member, action)
        return {}

    def _join(self, code: str, device: str, nickname: str) -> None:
        if not code:
            raise UserError("room.no_code")
        rooms.expire(self.db)
        with self.guesses.guess(device, self.connection):
            if not (room := rooms.find(self.db, code)):
                raise WrongCode("room.no_such_room", code=code)
        if not participants.find(self.db, code, device):
            self.connection.check_room_for_one_more()
            try:
                participants.join(self.db, room, device, nickname)
            except NoNewPlace:
                self.moves.code_for(device)
                raise
            self.connection.places += 1

    def _take_part(self, room: Room, you: Participant, action: Json) -> None:
        match action:
            case {"kind": "rename", "nickname": str(nickname)}:
                participants.rename(self.db, you, nickname)
            case {"kind": "move", "code": str(code)}:
                participants.move(self.db, you, self.moves.claim(code))
            case {"kind": "pull", "step": int(step), "arm": int(arm)}:
                game.pull(self.db, room, you, int(step), int(arm))
            case {"kind": "vote", "activity": str(activity), "choice": int(choice)}:
                if activity == room.activity and (question := questions.find(self.db, room, activity)):
                    questions.vote(self.db, you, question, choice)
            case {
                "kind": "practise" | "submit" as kind,
                "score": str(score),
                "explore": str(explore),
                "untried_first": bool(untried_first),
            }:
                formula = Formula(score=score, explore=explore.strip() or "0", untried_first=untried_first)
                simulate = partial(self.simulate, you.device)
                tournament.practise(self.db, room, you, formula, simulate, submit=kind == "submit")

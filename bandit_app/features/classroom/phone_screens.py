"""What a participant's phone shows, as data for ``web/room_screens.js``. Nothing here precedes its reveal."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import numpy as np

from bandit_app import links
from bandit_app.features.classroom import activities, game, questions, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import Rich
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError

Json = dict[str, Any]

SHOWN_ATTEMPTS = 5


def message(heading: str, text: str = "", **more: object) -> Json:
    return {"kind": "message", "heading": heading, "text": text, **more}


@dataclass(frozen=True)
class PhoneScreens:
    t: Texts
    db: Database
    room: Room
    you: Participant

    def current(self) -> Json:
        draw = {
            activities.LOBBY: self._lobby,
            activities.GAME: self._game,
            activities.TOURNAMENT: self._tournament,
            activities.FINISH: self._finish,
        }.get(self.room.activity, self._question)
        who = {"who": self.you.both_names(self.t), "nameless": not self.you.nickname}
        return draw() | who | {"room": self.room.code}

    def address(self) -> str:
        """The full page behind an ``explorable`` screen, relative to the phone's own."""
        question = questions.find(self.db, self.room, self.room.activity)
        if question:
            guess = questions.choice_of(self.db, self.you, question)
            return self._link(
                "lesson", **activities.answer_link(self.db, self.room, question.activity), guess=guess
            )
        standing, _ = tournament.standing_of(self.db, self.you)
        assert standing
        return self._link("", e=links.encode(standing.experiment(self.room, self.you.name(self.t))))

    def _link(self, page: str, **values: object) -> str:
        given = {name: value for name, value in values.items() if value is not None}
        if len(query := urlencode(given | {"lang": self.t.language, "embed": "true"})) > links.MAX_QUERY:
            raise UserError("phone.explore.too_large")
        return f"./{page}?{query}"

    def _lobby(self) -> Json:
        return message(self.t("phone.lobby.heading", name=self.you.name(self.t)), self.t("phone.lobby.text"))

    def _game(self) -> Json:
        t, pulls = self.t, self.you.pulls
        if self.room.game_revealed:
            return self._game_result()
        if len(pulls) < game.PULLS:
            played = {"moves": [arm for arm, _ in pulls], "paid": [paid for _, paid in pulls]}
            return {"kind": "game", "board": self._board(), **played}
        reward = t.number(sum(paid for _, paid in pulls), game.decimals(self.room))
        return message(t("phone.game.done", reward=reward), t("phone.game.wait"))

    def _board(self) -> Json:
        return {
            "arms": [self.t("charts.arm", number=arm + 1) for arm in range(game.arms(self.room))],
            "bernoulli": game.experiment_of(self.room).bandit.bernoulli,
            "decimals": game.decimals(self.room),
        }

    def _game_result(self) -> Json:
        t, you = self.t, self.you
        if you.regret is None:  # they learn nothing of their arms, because the host may let the game go on
            return message(t("phone.game.over"), t("phone.game.unfinished"))
        means = game.own_means(self.room, you)
        counts = np.bincount([arm for arm, _ in you.pulls], minlength=len(means)).tolist()
        table = [[t(f"play.column.{column}") for column in ("arm", "mean", "pulls")]]
        for rank, arm in enumerate(np.argsort(-means).tolist()):
            name = t("charts.arm", number=arm + 1) + ("" if rank else " ★")
            table.append(
                [name, t.number(means[arm], max(game.decimals(self.room), 2)), t.number(counts[arm])]
            )
        return message(
            self._game_place(), t("phone.game.regret", regret=t.number(you.regret, 1)), table=table
        )

    def _game_place(self) -> str:
        place, field = game.place(self.db, self.you)
        return self.t("phone.place", place=place, field=field)

    def _question(self) -> Json:
        t, db = self.t, self.db
        question = questions.find(db, self.room, self.room.activity)
        assert question
        chosen = questions.choice_of(db, self.you, question)
        wording = question.wording(t)
        asked = wording._asdict() | {
            "html": wording.marked._asdict(),
            "activity": question.activity,
            "chosen": chosen,
            "second_vote": bool(question.second_vote),
        }
        if question.answer is None:
            return asked | {"kind": "question" if wording.choices else "text"}
        step = activities.step_of(db, self.room, question.activity)
        assert step
        explanation = Rich() if step.demo else step.takeaway(t)  # otherwise it is on the full page
        shown = asked | {
            "kind": "answer",
            "answer": question.answer,
            "finding": question.finding(t).headline,
            "explanation": {"plain": explanation.plain, "html": explanation.html},
            "explorable": bool(step.demo),
        }
        if question.answer == questions.NO_ANSWER:
            return shown
        mark = "none" if chosen is None else "right" if chosen == question.answer else "wrong"
        right, made = questions.record(db, self.you)
        record = t("phone.record", right=right, made=made) if made else ""
        return shown | {"mark": mark, "heading": t(f"phone.mark.{mark}"), "record": record}

    def _tournament(self) -> Json:
        return self._entry() if self.room.final_seed is None else self._final()

    def _entry(self) -> Json:
        t, attempts = self.t, tournament.attempts(self.db, self.you)
        shown = [attempt for n, attempt in enumerate(attempts) if n < SHOWN_ATTEMPTS or attempt.submitted]
        baselines = [
            t("phone.entry.baseline", name=names.title(t, strategy), regret=t.number(regret, 1))
            for strategy, regret in tournament.practice_baselines(self.db, self.room)
        ]
        return {
            "kind": "entry",
            "baselines": " · ".join(baselines),
            "attempts": [
                {
                    "settings": (formula := attempt.strategy).settings,
                    "text": tournament.formula_text(t, formula),
                    "regret": t.number(attempt.practice, 1),
                    "submitted": bool(attempt.submitted),
                }
                for attempt in shown
            ],
        }

    def _final(self) -> Json:
        t = self.t
        standing, field = tournament.standing_of(self.db, self.you)
        if not field:
            return message(t("room.entries_closed"), t("phone.final.running", runs=tournament.FINAL_RUNS))
        if not standing:
            return message(t("room.entries_closed"), t("phone.final.no_entry"))
        table = [
            [t("room.column.seeds"), t("play.column.regret")],
            [t("room.column.practice"), t.number(standing.practice, 1)],
            [t("room.column.final"), t.number(standing.regret, 1)],
        ]
        certain = standing.best_place == standing.worst_place
        text = t("phone.final.certain" if certain else "phone.final.range", places=standing.places(t))
        formula = tournament.formula_text(t, standing.strategy)
        place = t("phone.place", place=standing.place, field=field)
        return message(place, text, table=table, formula=formula, explorable=True)

    def _finish(self) -> Json:
        t, you = self.t, self.you
        right, made = questions.record(self.db, you)
        standing, field = tournament.standing_of(self.db, you)
        results = {
            "game": self.room.game_revealed and you.regret is not None and self._game_place(),
            "predictions": made and t("phone.right_of", right=right, made=made),
            "tournament": standing and t("phone.place", place=standing.place, field=field),
        }
        rows = [[t(f"room.part.{part}"), result] for part, result in results.items() if result]
        return message(t("phone.finish", name=you.name(t)), table=rows and [["", ""], *rows])

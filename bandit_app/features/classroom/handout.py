"""One page for the class to keep. It holds no name, and no answer that the room has not been shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from bandit_app import links, sharing
from bandit_app.charts.board import board
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.standings import cell, table
from bandit_app.exports.page import board_html, html_page, note, section
from bandit_app.features.classroom import activities, game, participants, questions, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.final_results import Final
from bandit_app.features.classroom.game_results import ClassGame
from bandit_app.features.classroom.questions import Question
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import Demo, Step, first_screen
from bandit_app.text.i18n import Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_app.work.budget import check_budget
from bandit_app.work.pieces import Piece, Simulation
from bandit_core import Result


def _said(sentence: Sentence) -> str:
    return f'<p class="verdict"><b>{escape(sentence.headline)}</b> {escape(sentence.evidence)}</p>'


@dataclass(frozen=True)
class Handout:
    t: Texts
    db: Database
    room: Room
    site: str
    simulate: Callable[[Sequence[Piece[Any]]], Sequence[Any]]

    def page(self) -> str:
        t, room = self.t, self.room
        sections = [
            section(activities.title(t, room, activity), *self._parts(activity))
            for activity in activities.in_order(self.db, room)[1:-1]
        ]
        present = t("host.present", count=participants.count(self.db, room))
        sentence = Sentence(room.lesson.title(t), present)
        return html_page(t, t("host.handout.title"), sentence, sections, "room_handout.css")

    def _parts(self, activity: str) -> list[str]:
        try:
            if step := activities.step_of(self.db, self.room, activity):
                return self._step(activity, step)
            shown = self._game() if activity == activities.GAME else self._tournament()
        except UserError as error:  # of a simulation; the other steps are worth having
            return [note(error.text(self.t))]
        return shown or [note(self.t("host.handout.not_played"))]

    def _step(self, activity: str, step: Step) -> list[str]:
        t, question = self.t, questions.find(self.db, self.room, activity)
        wording = question.wording(t) if question else activities.wording(self.room, activity, step, t)
        parts = [f"<p>{wording.marked.idea}</p>"]
        if wording.choices:
            parts.append(f"<h3>{wording.marked.question}</h3>")
            parts.append(self._votes(question, wording.marked.choices))
        if not question or question.answer is None:
            has_more = len(activities.slides_of(self.db, self.room, activity)) > 1
            return parts + [note(t("host.handout.not_revealed"))] * has_more
        for demo, cured in ((step.demo, False), (step.cure, True)):
            if demo:
                parts += self._evidence(step, demo)
            if demo or not cured:
                parts.append(f"<p>{step.takeaway(t, cured=cured).html}</p>")
        return [*parts, self._link(activity)] if step.demo else parts

    def _votes(self, question: Question | None, choices: Sequence[str]) -> str:
        t, tallies = self.t, questions.tallies(self.db, question) if question else []
        right = question and question.answer
        rows = [
            [
                f'<th scope="row">{choice}{" ✓" * (position == right)}</th>',
                *(
                    cell(f"{t.number(n[position])} ({t.percent(n[position] / max(sum(n), 1))})")
                    for n in tallies
                ),
            ]
            for position, choice in enumerate(choices)
        ]
        votes = ["first", "second"] if len(tallies) == 2 else ["only"] * len(tallies)
        return table([t("host.handout.choice"), *(t(f"room.vote.{vote}") for vote in votes)], rows)

    def _evidence(self, step: Step, demo: Demo) -> list[str]:
        screen, experiment = first_screen(self.t, step, demo), demo.experiment(self.t, step.usual)
        check_budget(pieces := screen.pieces(experiment))
        picture = screen.picture(experiment, self.simulate(pieces))
        drawn = board(
            self.t, picture.panels, picture.legend, caption=picture.caption, verdict=picture.verdict
        )
        return [_said(picture.verdict), board_html(drawn), note(picture.caption)]

    def _link(self, activity: str) -> str:
        query = activities.answer_link(self.db, self.room, activity) | {"lang": self.t.language}
        if len(link := sharing.share_link(self.site, "lesson", query)) > links.MAX_QUERY:
            return note(self.t("phone.explore.too_large"))
        return f'<p><a href="{escape(link)}">{escape(self.t("host.handout.explore"))}</a></p>'

    def _game(self) -> list[str]:
        finished = [each for each in participants.present(self.db, self.room) if each.regret is not None]
        if not (self.room.game_revealed and finished):
            return []
        experiment = game.experiment_of(self.room)
        result = Result(experiment, tuple(self.simulate(Simulation.each(experiment))))
        played = ClassGame(self.room, finished, Comparison.of(self.t, result))
        panels = [played.regret_chart(), played.exploration_chart()]
        drawn = board(self.t, panels, played.styles, caption=played.strategies.caption)
        return [_said(played.sentence()), board_html(drawn)]

    def _tournament(self) -> list[str]:
        numbers = {
            each.id: each.name(self.t, hidden=True) for each in participants.present(self.db, self.room)
        }
        final = Final(self.t, tournament.standings(self.db, self.room), numbers)
        return [_said(final.sentence()), final.ranking()] if final.entries else []

"""The order of the hour. The room is at one slide of one activity, and phones follow it there."""

from functools import partial
from typing import NamedTuple

from bandit_app.charts.comparison import Comparison
from bandit_app.features.classroom import questions, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.questions import Wording
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import STEPS, Step, WhoWins
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment, Result

LOBBY, GAME, LESSON, ASKED, TOURNAMENT, FINISH = "lobby", "game", "lesson", "asked", "tournament", "finish"
MAX_ASKED = 50
# By kind of activity. Going beyond the first slide is the reveal.
SLIDES = {
    LOBBY: ("lobby",),
    GAME: ("playing", "class", "leaderboard"),
    LESSON: ("question", "votes", "answer"),
    ASKED: ("question", "votes", "answer"),
    TOURNAMENT: ("entries", "ranking", "practice"),
    FINISH: ("finish",),
}


class Position(NamedTuple):
    activity: str  # a kind; for a question also which: "lesson/ucb", "asked/1"
    slide: str

    @classmethod
    def start_of(cls, activity: str) -> "Position":
        return cls(activity, slides_of(activity)[0])


def kind_of(activity: str) -> str:
    return activity.partition("/")[0]


def step_of(activity: str) -> Step | None:
    kind, _, name = activity.partition("/")
    return STEPS[name] if kind == LESSON else None


def slides_of(activity: str) -> tuple[str, ...]:
    step = step_of(activity)
    return SLIDES[kind_of(activity)] + (("cure",) if step and step.cure else ())


def _asked(db: Database, room: Room) -> list[questions.Question]:
    return [question for question in questions.asked(db, room) if kind_of(question.activity) == ASKED]


def in_order(db: Database, room: Room) -> list[str]:
    lesson = (f"{LESSON}/{name}" for name in STEPS)
    return [LOBBY, GAME, *lesson, *(question.activity for question in _asked(db, room)), TOURNAMENT, FINISH]


def title(t: Texts, activity: str) -> str:
    kind, _, name = activity.partition("/")
    if kind == LESSON:
        return f"{list(STEPS).index(name) + 1}/{len(STEPS)} · {t(f'lesson.{name}.title')}"
    return t(f"room.activity.{kind}", number=name)


def is_revealed(db: Database, room: Room, activity: str) -> bool:
    if question := questions.find(db, room, activity):
        return question.answer is not None
    return {GAME: bool(room.game_revealed), TOURNAMENT: room.final_seed is not None}.get(activity, False)


def neighbours(db: Database, room: Room) -> tuple[Position | None, Position | None]:
    """Where Back and Next lead. Back never reveals an activity that was skipped."""
    order = in_order(db, room)
    index, slides = order.index(room.activity), slides_of(room.activity)
    path = [Position(room.activity, slide) for slide in slides]
    before = after = None
    if index:
        previous = order[index - 1]
        before = Position(previous, slides_of(previous)[-1 if is_revealed(db, room, previous) else 0])
    if index + 1 < len(order):
        after = Position.start_of(order[index + 1])
    here = slides.index(room.slide)
    return [before, *path][here], [*path, after][here + 1]


def go(db: Database, room: Room, position: Position) -> None:
    """Moves the room. A question's reveal is left to the page, which has the simulation's result."""
    activity, reveals = position.activity, position != Position.start_of(position.activity)
    with db.transaction():
        if not (current := rooms.hosted_by(db, room.host)) or current.code != room.code:
            return
        changes: dict[str, object] = position._asdict()
        if step := step_of(activity):
            questions.ask(db, room, activity, partial(_lesson_wording, activity, step))
        elif activity == GAME and reveals:
            changes["game_revealed"] = True
        elif activity == TOURNAMENT and reveals and current.final_seed is None:
            changes["final_seed"] = rooms.new_seed()
        rooms.update(db, room, **changes)


def take_back_reveal(db: Database, room: Room) -> None:
    """The game or the vote that the room is at goes on, with every pull and vote so far."""
    with db.transaction():
        if question := questions.find(db, room, room.activity):
            questions.reopen(db, question)
        elif room.activity == GAME:
            rooms.update(db, room, game_revealed=False)
        rooms.update(db, room, **Position.start_of(room.activity)._asdict())


def ask_about(db: Database, room: Room, experiment: Experiment) -> str:
    """Adds the question who wins ``experiment``, and returns its activity. Asking twice adds one."""
    if len(experiment.strategies) < 2:
        raise UserError("room.needs_two_strategies")
    with db.transaction():
        asked = _asked(db, room)
        activity = next((q.activity for q in asked if q.experiment == experiment), None)
        if activity is None and len(asked) >= MAX_ASKED:
            raise UserError("room.too_many_questions", limit=MAX_ASKED)
        activity = activity or f"{ASKED}/{len(asked) + 1}"
        questions.ask(db, room, activity, partial(_who_wins_wording, activity, experiment), experiment)
    return activity


def reveal(db: Database, question: questions.Question, result: Result) -> None:
    """Closes the vote. The answer is read off ``result``, the simulation of what was asked."""
    step = step_of(question.activity)

    def finding(t: Texts) -> Sentence:
        if not step:
            return Comparison.of(t, result).verdict
        return step.demo.finding(Comparison.of(t, Result(lesson_experiment(t, step), result.outcomes)))

    questions.reveal(db, question, (step.question if step else WhoWins()).answer(result), finding)
    rooms.touch(db, question.room)


def lesson_experiment(t: Texts, step: Step) -> Experiment:
    """A room is asked about a step's usual value. The slider comes after the reveal."""
    return step.demo.experiment(t, step.control.default)


def _lesson_wording(activity: str, step: Step, t: Texts) -> Wording:
    experiment = lesson_experiment(t, step)
    question = t(f"lesson.{step.name}.question", value=t.short(step.control.default), steps=experiment.steps)
    return Wording(
        title(t, activity), t(f"lesson.{step.name}.idea"), question, step.question.choices(t, experiment)
    )


def _who_wins_wording(activity: str, experiment: Experiment, t: Texts) -> Wording:
    world = names.world_text(t, experiment)
    return Wording(title(t, activity), world, t("room.who_wins"), WhoWins().choices(t, experiment))

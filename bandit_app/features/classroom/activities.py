"""The order of a room's lesson. The room is at one slide of one activity, and phones follow it there."""

from functools import partial
from typing import Any, NamedTuple

from bandit_app import links
from bandit_app.charts.comparison import Comparison
from bandit_app.features.classroom import questions, rooms
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.questions import Wording
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.lesson import STEPS, Activity, Step, read_step, step_about
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment, Result

LOBBY, GAME, LESSON, ASKED, TOURNAMENT, FINISH = "lobby", "game", "lesson", "asked", "tournament", "finish"
MAX_ASKED = 50
# Going beyond the first slide is the reveal. A step, of the lesson or asked in class, has slides of its own.
SLIDES = {
    LOBBY: ("lobby",),
    GAME: ("playing", "class", "leaderboard"),
    TOURNAMENT: ("entries", "ranking", "practice"),
    FINISH: ("finish",),
}


class Position(NamedTuple):
    activity: str  # a kind; for a step also which: "lesson/ucb", "asked/1"
    slide: str

    @classmethod
    def start_of(cls, activity: str) -> "Position":
        return cls(activity, SLIDES[activity][0] if activity in SLIDES else "question")


def kind_of(activity: str) -> str:
    return activity.partition("/")[0]


def step_of(db: Database, room: Room, activity: str) -> Step | None:
    kind, _, name = activity.partition("/")
    if kind == ASKED and (question := questions.find(db, room, activity)):
        return read_step(activity, _titled(activity, question.entry))
    return room.lesson.steps[name] if kind == LESSON else None


def _titled(activity: str, entry: dict[str, Any]) -> dict[str, Any]:
    return entry | {"title": {language: _asked_title(Texts(language), activity) for language in LANGUAGES}}


def _asked_title(t: Texts, activity: str) -> str:
    return t("room.activity.asked", number=activity.partition("/")[2])


def slides_of(db: Database, room: Room, activity: str) -> tuple[str, ...]:
    if not (step := step_of(db, room, activity)):
        return SLIDES[activity]
    question, *later = step.shows
    if not step.choices(t := Texts(), step.usual):
        return step.shows
    return question, "votes", *(later if step.demo or step.takeaway(t) else ())


def _asked(db: Database, room: Room) -> list[questions.Question]:
    return [question for question in questions.asked(db, room) if kind_of(question.activity) == ASKED]


def in_order(db: Database, room: Room) -> list[str]:
    steps = room.lesson.steps.items()
    order = [LOBBY, *(n if isinstance(step, Activity) else f"{LESSON}/{n}" for n, step in steps), FINISH]
    for question in _asked(db, room):
        order.insert(order.index(question.precedes), question.activity)
    return order


def title(t: Texts, room: Room, activity: str) -> str:
    kind, _, name = activity.partition("/")
    if kind == LESSON:
        return room.lesson.heading(t, name)
    return _asked_title(t, activity) if kind == ASKED else t(f"room.activity.{kind}")


def is_revealed(db: Database, room: Room, activity: str) -> bool:
    if question := questions.find(db, room, activity):
        return question.answer is not None
    return {GAME: bool(room.game_revealed), TOURNAMENT: room.final_seed is not None}.get(activity, False)


def neighbours(db: Database, room: Room) -> tuple[Position | None, Position | None]:
    """Where Back and Next lead. Back never reveals an activity that was skipped."""
    order = in_order(db, room)
    index, slides = order.index(room.activity), slides_of(db, room, room.activity)
    path = [Position(room.activity, slide) for slide in slides]
    before = after = None
    if index:
        previous = order[index - 1]
        last = -1 if is_revealed(db, room, previous) else 0
        before = Position(previous, slides_of(db, room, previous)[last])
    if index + 1 < len(order):
        after = Position.start_of(order[index + 1])
    here = slides.index(room.slide)
    return [before, *path][here], [*path, after][here + 1]


def go(db: Database, room: Room, position: Position) -> None:
    """Moves the room. A step's reveal is left to the page, which has the simulation's result."""
    activity, reveals = position.activity, position != Position.start_of(position.activity)
    with db.transaction():
        if not (current := rooms.hosted_by(db, room.host)) or current.code != room.code:
            return
        if activity not in in_order(db, current):  # another tab has changed the lesson
            return
        changes: dict[str, object] = position._asdict()
        if step := step_of(db, current, activity):
            questions.ask(db, room, activity, partial(wording, current, activity, step))
        elif activity == GAME and reveals:
            changes["game_revealed"] = True
        elif activity == TOURNAMENT and reveals and current.final_seed is None:
            changes["final_seed"] = rooms.new_seed()
        rooms.update(db, room, **changes)


def move(db: Database, room: Room, by: int) -> None:
    """A number of slides on or back from wherever the room is by now, as far as there are any."""
    for _ in range(abs(by)):
        if not (current := rooms.find(db, room.code)) or not (position := neighbours(db, current)[by > 0]):
            return
        go(db, current, position)


def take_back_reveal(db: Database, room: Room) -> None:
    """The game or the vote that the room is at goes on, with every pull and vote so far."""
    with db.transaction():
        if question := questions.find(db, room, room.activity):
            questions.reopen(db, question)
        elif room.activity == GAME:
            rooms.update(db, room, game_revealed=False)
        rooms.update(db, room, **Position.start_of(room.activity)._asdict())


def vote_again(db: Database, room: Room) -> None:
    """The votes so far become the first vote, and a second one opens."""
    with db.transaction():
        if question := questions.find(db, room, room.activity):
            questions.start_second_vote(db, question)
            rooms.update(db, room, **Position.start_of(room.activity)._asdict())


def ask_about(db: Database, room: Room, experiment: Experiment) -> str:
    """Adds the question who wins ``experiment``, as ``ask`` does."""
    if len(experiment.strategies) < 2:
        raise UserError("room.needs_two_strategies")
    return ask(db, room, step_about(Texts(), experiment))


def ask(db: Database, room: Room, entry: dict[str, Any]) -> str:
    """Adds a step's document where the room is, and returns its activity. A double tap adds one.

    It goes before an activity that has slides left, so that Next leads back to that one.
    """
    with db.transaction():
        room = rooms.find(db, room.code) or room
        asked, following = _asked(db, room), neighbours(db, room)[1]
        precedes = following.activity if following else room.activity
        for question in asked:
            is_here = room.activity == question.activity or precedes == question.precedes
            if is_here and question.answer is None and question.entry == entry:
                return question.activity
        if len(asked) >= MAX_ASKED:
            raise UserError("room.too_many_questions", limit=MAX_ASKED)
        activity = f"{ASKED}/{len(asked) + 1}"
        step = read_step(activity, _titled(activity, entry))
        questions.ask(db, room, activity, partial(wording, room, activity, step), entry, precedes)
    return activity


def reveal(db: Database, question: questions.Question, result: Result | None) -> None:
    """Closes the vote. ``result`` is the simulation of what was asked, if the step has one."""
    if not (room := rooms.find(db, question.room)) or not (step := step_of(db, room, question.activity)):
        return

    def finding(t: Texts) -> Sentence:
        if not (step.demo and result):
            return Sentence("", "")
        return step.demo.finding(
            Comparison.of(t, Result(step.demo.experiment(t, step.usual), result.outcomes))
        )

    answer = step.answer(result)
    questions.reveal(db, question, questions.NO_ANSWER if answer is None else answer, finding)
    rooms.touch(db, question.room)


def wording(room: Room, activity: str, step: Step, t: Texts) -> Wording:
    """A room is asked about a step's usual value. The slider comes after the reveal."""
    choices = step.choices(t, step.usual)
    return Wording.of(title(t, room, activity), step.idea(t), step.prompt(t, step.usual), choices)


def answer_link(db: Database, room: Room, activity: str) -> dict[str, str]:
    """The parameters that open a step's answer on the Lesson page. They hold no other step of the lesson."""
    kind, _, name = activity.partition("/")
    if kind == LESSON and name in STEPS:
        return {"step": name, "show": "answer"}
    if kind == ASKED and (question := questions.find(db, room, activity)):
        document = {"steps": [_titled(activity, question.entry)]}
    else:
        document = room.lesson.excerpt(name)
    return {"lesson": links.pack(document), "step": "1", "show": "answer"}

"""The lesson document, which files, links and rooms all hold. ``docs/lessons.md`` describes it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bandit_app.charts import over_time
from bandit_app.charts.pull_shares import total_pulls
from bandit_app.charts.spread import regret_spread
from bandit_app.experiments.documents import parse_json
from bandit_app.features.lesson import findings
from bandit_app.features.lesson.own_steps import GAME, TOURNAMENT, Activity, OwnStep, Words, in_language
from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.questions import WhoWins
from bandit_app.features.lesson.sliders import Setting, settings_of
from bandit_app.features.lesson.step import Demo, Step
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_core import Experiment, ExperimentError
from bandit_core.document import checks
from bandit_core.document.bandit import Bandit
from bandit_core.document.errors import refusal

Json = dict[str, Any]

VERSION = 1
MAX_STEPS = 60
MAX_BYTES = 1_000_000
MAX_TITLE, MAX_LINE, MAX_TEXT = 100, 300, 2000  # characters; a line is a question or a choice
MAX_CHOICES = 8
MAX_CHARTS = 3
MAX_ARMS = {GAME: 12, TOURNAMENT: 20}
# The game scores pulls against means that stay as they are, and shows each reward at once.
GAME_SETTINGS = "rewards", "means", "arms", "center", "spread", "noise", "beta_shape", "names"
CHARTS = {
    "regret": over_time.regret,
    "pulls": total_pulls,
    "reward": over_time.cumulative_reward,
    "reward_per_step": over_time.reward_per_step,
    "optimal": over_time.optimal_share,
    "exploration": over_time.exploration,
    "spread": regret_spread,
}
USUAL_CHARTS = ["regret", "pulls"]


class BadStep(UserError):
    def __init__(self, number: int, cause: UserError | ExperimentError) -> None:
        super().__init__("lesson.bad.step", number=number)
        self.cause = cause

    def text(self, t: Texts) -> str:
        return t(self.key, cause=names.error_text(t, self.cause), **self.values)


@dataclass(frozen=True, eq=False)
class Lesson:
    """A built-in step or an activity goes by its name, and any other step by its number."""

    document: Json
    steps: dict[str, Step]

    def title(self, t: Texts) -> str:
        return in_language(t, self.document.get("title", "")) or t("lesson.untitled")

    @cached_property
    def path(self) -> list[tuple[str, str]]:
        """Every screen in order, as a step's name and what it shows."""
        return [(name, show) for name, step in self.steps.items() for show in step.shows]

    def without_activities(self) -> "Lesson":
        return replace(self, steps={n: s for n, s in self.steps.items() if not isinstance(s, Activity)})

    def heading(self, t: Texts, name: str) -> str:
        """Such as "3/18 · The seed lottery". Activities are not counted."""
        counted, title = list(self.without_activities().steps), self.steps[name].title(t)
        return f"{counted.index(name) + 1}/{len(counted)} · {title}" if name in counted else title

    def bandit_of(self, activity: str) -> Bandit | None:
        step = self.steps.get(activity)
        return step.bandit if isinstance(step, Activity) else None

    def excerpt(self, name: str) -> Json:
        """The document of a lesson with this one step, which gives no other step away."""
        entry = self.document["steps"][list(self.steps).index(name)]
        return self.document | {"steps": [entry]}


def as_json(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def read_file(data: bytes) -> Lesson:
    _check_size(len(data))
    return read_lesson(parse_json(data))


def read_lesson(document: object, *, least_steps: int = 1) -> Lesson:
    """Raises ``UserError`` or ``ExperimentError`` for the first thing wrong with ``document``."""
    if not isinstance(document, dict) or "strategies" in document:
        raise UserError("lesson.bad.document")
    if isinstance(version := document.get("version", VERSION), bool) or version != VERSION:
        raise refusal("version", version, "version")
    checks.known_keys(document, ("version", "title", "steps"))
    _words("title", document.get("title", ""), MAX_TITLE)
    steps: dict[str, Step] = {}
    for number, entry in enumerate(checks.entries("steps", document.get("steps"), least_steps, MAX_STEPS), 1):
        try:
            step = read_step(str(number), entry)
            if step.name in steps:
                raise UserError("lesson.bad.twice", name=step.name)
        except (UserError, ExperimentError) as error:
            raise BadStep(number, error) from None
        steps[step.name] = step
    _check_size(len(as_json(document).encode()))
    return Lesson(document, steps)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError("lesson.bad.size", megabytes=MAX_BYTES // 10**6)


def read_step(name: str, entry: object) -> Step:
    """``name`` is for a step that has none of its own."""
    document = checks.mapping("step", entry)
    if "builtin" in document:
        checks.known_keys(document, ("builtin",))
        return STEPS[checks.choice("builtin", document["builtin"], STEPS)]
    return _activity(document) if "activity" in document else _own_step(name, document)


def _activity(document: Mapping[str, Any]) -> Activity:
    checks.known_keys(document, ("activity", "bandit"))
    name = checks.choice("activity", document["activity"], MAX_ARMS)
    if document.get("bandit") is None:
        return Activity(name)
    bandit = Bandit.from_dict(checks.mapping("bandit", document["bandit"]))
    checks.whole("bandit.arms", bandit.arms, 2, MAX_ARMS[name])
    if name == GAME and bandit != Bandit(**{each: getattr(bandit, each) for each in GAME_SETTINGS}):
        raise UserError("lesson.bad.game")
    return Activity(name, bandit=bandit)


def _own_step(name: str, document: Mapping[str, Any]) -> OwnStep:
    keys = "title", "text", "experiment", "question", "slider", "charts", "explanation"
    checks.known_keys(document, keys)
    step = OwnStep(
        name,
        heading=_words("title", document.get("title", ""), MAX_TITLE, required=True),
        text=_words("text", document.get("text", ""), MAX_TEXT),
        explanation=_words("explanation", document.get("explanation", ""), MAX_TEXT),
    )
    given = {key: value for key, value in document.items() if value is not None}
    if "experiment" in given:
        step = _with_experiment(step, given)
    elif stray := next((key for key in ("slider", "charts") if key in given), None):
        raise UserError("lesson.bad.needs_experiment", name=stray)
    return (
        _with_question(step, checks.mapping("question", given["question"])) if "question" in given else step
    )


def _with_experiment(step: OwnStep, document: Mapping[str, Any]) -> OwnStep:
    experiment = Experiment.from_dict(document["experiment"])
    listed = checks.entries("charts", document.get("charts", USUAL_CHARTS), 1, MAX_CHARTS)
    charts = tuple(dict.fromkeys(CHARTS[checks.choice("charts", chart, CHARTS)] for chart in listed))
    demo = Demo(lambda _: experiment, findings.verdict, charts, labels_are_keys=False)
    if "slider" not in document:
        return replace(step, demo=demo)
    setting = _setting(experiment, checks.mapping("slider", document["slider"]))
    return replace(step, control=setting.control(), demo=replace(demo, build=setting.at))


def _setting(experiment: Experiment, slider: Mapping[str, Any]) -> Setting:
    checks.known_keys(slider, ("strategy", "setting"))
    if (position := slider.get("strategy")) is not None:
        position = checks.whole("slider.strategy", position, 0, len(experiment.strategies) - 1)
    offered = {each.name: each for each in settings_of(experiment) if each.strategy == position}
    if not offered:
        raise UserError("lesson.bad.no_setting")
    return offered[checks.choice("slider.setting", slider.get("setting"), offered)]


def _with_question(step: OwnStep, question: Mapping[str, Any]) -> OwnStep:
    step = replace(step, asks=_words("question.text", question.get("text", ""), MAX_LINE))
    if checks.choice("question.kind", question.get("kind"), ("winner", "choice")) == "winner":
        checks.known_keys(question, ("kind", "text"))
        if not step.demo or len(step.demo.build(step.usual).strategies) < 2:
            raise UserError("lesson.bad.needs_two_strategies")
        return replace(step, question=WhoWins())
    checks.known_keys(question, ("kind", "text", "choices", "answer"))
    entries = checks.entries("question.choices", question.get("choices"), 2, MAX_CHOICES)
    listed = tuple(
        _words(f"question.choices[{place}]", choice, MAX_LINE, required=True)
        for place, choice in enumerate(entries)
    )
    if (right := question.get("answer")) is not None:
        right = checks.whole("question.answer", right, 0, len(listed) - 1)
    return replace(step, listed=listed, right=right)


def _words(field: str, value: object, limit: int, *, required: bool = False) -> Words:
    if isinstance(value, dict) and value:
        checks.known_keys(value, LANGUAGES)
        return {key: _text(f"{field}.{key}", text, limit, required) for key, text in value.items()}
    return _text(field, value, limit, required)


def _text(field: str, value: object, limit: int, required: bool) -> str:
    if not isinstance(value, str) or len(value) > limit or any("\ud800" <= c <= "\udfff" for c in value):
        raise refusal(field, value, "text", high=limit)
    if required and not value.strip():
        raise UserError("lesson.bad.empty", name=field)
    # With one backslash, JSON reads the start of \beta, \frac, \rho or \theta as a control character.
    if any(re.search(r"[\b\f\r\t][a-z]", mathematics) for mathematics in value.split("$")[1:-1:2]):
        raise UserError("lesson.bad.backslash", name=field)
    return value

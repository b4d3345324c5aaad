"""The lesson that a visitor is writing. It is always valid: an edit that is refused changes nothing."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from bandit_app import links
from bandit_app.experiments.documents import parse_json
from bandit_app.features.lesson.document import MAX_TITLE, VERSION, Json, Lesson, read_lesson
from bandit_app.features.lesson.own_steps import Words, in_language
from bandit_app.features.lesson.sliders import settings_of
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment

BLANK = {"version": VERSION, "steps": []}


def reworded(t: Texts, words: Words, text: str) -> Words:
    """Of a text in several languages, the one on screen is changed."""
    return text if isinstance(words, str) else {**words, t.language: text}


def step_about(t: Texts, experiment: Experiment) -> Json:
    """A step that is ready to teach: it asks who wins, and has the first setting as its slider."""
    title = names.shortened(" · ".join(names.labels(t, experiment)), MAX_TITLE)
    step = {"title": title, "experiment": links.compact(experiment)}
    asked = {"question": {"kind": "winner"}} if len(experiment.strategies) > 1 else {}
    return step | asked | {"slider": settings_of(experiment)[0].document}


def with_experiment(entry: Json, experiment: Experiment | None) -> Json:
    """The step about another experiment, or about none. What no longer applies is dropped."""
    kept = entry | {"experiment": experiment and links.compact(experiment)}
    if not experiment or entry.get("slider") not in [each.document for each in settings_of(experiment)]:
        kept["slider"] = None
    if not experiment:
        kept["charts"] = None
    asks_who_wins = (entry.get("question") or {}).get("kind") == "winner"
    if asks_who_wins and not (experiment and len(experiment.strategies) > 1):
        kept["question"] = None
    return kept


def with_choices(t: Texts, question: Json, typed: str) -> Json:
    """The question with one choice for each typed line. A choice follows its text, or else its line.

    So one that is moved or reworded stays the right answer, and keeps its other language.
    """
    lines = [" ".join(line.split()) for line in typed.splitlines() if line.strip()]
    old, right = [" ".join(in_language(t, choice).split()) for choice in question["choices"]], None
    before = dict(zip(old, question["choices"], strict=True))
    if len(lines) == len(old):
        for line, was, choice in zip(lines, old, question["choices"], strict=True):
            if line not in old and was not in lines:
                before[line] = reworded(t, choice, line)
    if (answer := question.get("answer")) is not None:
        answer = int(answer)
        if old[answer] in lines:
            right = lines.index(old[answer])
        elif len(lines) == len(old) and lines[answer] not in old:
            right = answer
    return question | {"choices": [before.get(line, line) for line in lines], "answer": right}


@dataclass
class Draft:
    """An action names a step by its identity, so a late one cannot reach the step that took its place."""

    lesson: Lesson = field(default_factory=lambda: read_lesson(BLANK, least_steps=0))
    identities: list[int] = field(default_factory=list)
    opened: int | None = None  # the step whose form is shown
    edit: str | None = None  # names the latest change, which the browser has to keep
    known: bool = False  # whether the browser has said what it kept
    waiting: list[Json] = field(default_factory=list)  # steps that are added once it has
    earlier: Json | None = None  # the document before a removal or a replacement
    displaced: dict[int, Json] = field(default_factory=dict)  # what a step lost with its experiment or bandit
    _unused: "count[int]" = field(default_factory=count)

    @property
    def entries(self) -> dict[int, Json]:
        """The steps' documents, by identity."""
        return dict(zip(self.identities, self.lesson.document["steps"], strict=True))

    def _become(self, entries: dict[int, Json], document: Json | None = None) -> None:
        steps = {"steps": list(entries.values())}
        self.lesson = read_lesson((document or self.lesson.document) | steps, least_steps=0)
        self.identities, self.edit, self.earlier = list(entries), secrets.token_hex(8), None

    def recall(self, kept: str | None) -> None:
        """Takes over what the browser kept, from before a reload or from another tab."""
        self.known = True
        if kept and (document := parse_json(kept.encode(errors="replace"))) != self.lesson.document:
            self.replace(document)
            self.edit = self.earlier = None
        while self.waiting:
            self.add(self.waiting.pop(0))

    def add_later(self, entry: Json) -> None:
        """From another page. The browser is asked first, since another tab may have written meanwhile."""
        self.known = False
        if entry not in self.waiting:
            self.waiting.append(entry)

    def replace(self, document: object) -> None:
        new, before = read_lesson(document, least_steps=0).document, self.lesson.document
        self._become({next(self._unused): entry for entry in new["steps"]}, new)
        self.earlier = before if before["steps"] else None

    def undo(self) -> None:
        if self.earlier:
            self.replace(self.earlier)
            self.earlier = None

    def retitle(self, title: Words) -> None:
        self._become(self.entries, self.lesson.document | {"title": title})

    def add(self, entry: Json) -> None:
        self._become(self.entries | {(identity := next(self._unused)): entry})
        self.opened = identity

    def change(self, identity: int, change: Callable[[Json], Json]) -> None:
        """A key that ``change`` sets to ``None`` is dropped."""
        if entry := (entries := self.entries).get(identity):
            changed = {key: value for key, value in change(entry).items() if value is not None}
            self._become(entries | {identity: changed})
            touched = {key: entry.get(key) for key in entry | changed if entry.get(key) != changed.get(key)}
            if touched.get("experiment") or touched.get("bandit"):
                self.displaced[identity] = touched
            elif "question" in touched:  # a newer question stays
                self.displaced.get(identity, {}).pop("question", None)

    def bring_back(self, identity: int) -> None:
        self.change(identity, lambda entry: entry | self.displaced.get(identity, {}))
        self.displaced.pop(identity, None)

    def move(self, identity: int, by: int) -> None:
        if identity in (entries := self.entries):
            order = [each for each in entries if each != identity]
            order.insert(max(self.identities.index(identity) + by, 0), identity)
            self._become({each: entries[each] for each in order})

    def remove(self, identity: int) -> None:
        before, entries = self.lesson.document, self.entries
        if entries.pop(identity, None):
            self._become(entries)
            self.earlier = before

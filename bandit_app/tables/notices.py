"""What the importer says to the user: notes, questions that stop it, and doubts about a test."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bandit_app.text.i18n import Texts, UserError


def shorten(text: str, length: int = 60) -> str:
    """A cell as one short line of a message."""
    line = " ".join(text[: 10 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def listing(names: Iterable[str], most: int = 10, length: int = 60) -> str:
    every = list(names)
    return ", ".join(shorten(name, length) for name in every[:most]) + (", …" if len(every) > most else "")


@dataclass(frozen=True)
class Notice:
    """Something the user should know, as a catalogue message. Its values are plain texts and numbers."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    def text(self, t: Texts) -> str:
        return t(self.key, **self.values)


def note(key: str, /, **values: object) -> Notice:
    return Notice(f"tables.note.{key}", values)


# A label, and the options that it sets, as ``Draft.answered`` takes them.
Answer = tuple[str | Notice, Mapping[str, object]]


def answer(key: str, options: Mapping[str, object], /, **values: object) -> Answer:
    return Notice(f"tables.answer.{key}", values), options


class Question(UserError):
    """What must be settled before there are any figures."""

    def __init__(self, key: str, /, *answers: Answer, **values: object) -> None:
        super().__init__(key, **values)
        self.answers = answers


@dataclass(frozen=True)
class Doubt:
    """A question whose answer could change the verdict. The figures stand meanwhile, but no verdict does."""

    kind: str
    message: Notice
    answers: tuple[Answer, ...] = ()

    @classmethod
    def of(cls, case: str, /, *answers: Answer, **values: object) -> "Doubt":
        """``case`` is a kind, or one of its messages as in "units.shared"."""
        return cls(case.partition(".")[0], Notice(f"tables.doubt.{case}", values), answers)

"""The steps that a lesson's author writes, and the two activities."""

from collections.abc import Mapping
from dataclasses import dataclass

from bandit_app.features.formula import as_latex
from bandit_app.features.lesson.rich import Rich, written
from bandit_app.features.lesson.step import ANSWER, QUESTION, Step
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment, Formula, Result, Strategy
from bandit_core.document.bandit import Bandit

GAME, TOURNAMENT = "game", "tournament"
MOST_PICTURED_ARMS = 20

Words = str | Mapping[str, str]  # one text for everyone, or one for each language


def in_language(t: Texts, words: Words) -> str:
    return words if isinstance(words, str) else words.get(t.language, next(iter(words.values())))


@dataclass(frozen=True)
class OwnStep(Step):
    """With a ``question`` it asks who wins. With ``listed`` choices it asks the author's own."""

    heading: Words = ""
    text: Words = ""
    asks: Words = ""
    listed: tuple[Words, ...] = ()
    right: int | None = None  # a position in ``listed``; None for a poll
    explanation: Words = ""

    @property
    def shows(self) -> tuple[str, ...]:
        return (QUESTION, ANSWER) if self.demo or self.explanation or self.right is not None else (QUESTION,)

    def title(self, t: Texts) -> str:
        return in_language(t, self.heading)

    def idea(self, t: Texts) -> Rich:
        return written(in_language(t, self.text))

    def prompt(self, t: Texts, value: float) -> Rich:
        usual = t("lesson.who_wins") if self.question else self.title(t)
        return written(in_language(t, self.asks)) or Rich.literal(usual)

    def choices(self, t: Texts, value: float) -> list[Rich]:
        if self.question and (experiment := self.experiment(t, value)):
            return [*described(t, experiment), Rich.literal(t("lesson.choice.no_winner"))]
        return [written(in_language(t, choice)) for choice in self.listed]

    def answer(self, result: Result | None) -> int | None:
        return super().answer(result) if self.question else self.right

    def takeaway(self, t: Texts, *, cured: bool = False) -> Rich:
        return written(in_language(t, self.explanation))

    @property
    def shows_arms(self) -> bool:
        """They could answer a question of the author's own."""
        means = self.question and self.demo and self.demo.build(self.usual).bandit.means
        return bool(means and len(means) <= MOST_PICTURED_ARMS)


@dataclass(frozen=True)
class Activity(OwnStep):
    """The game or the tournament, which a room plays on ``bandit`` or else on its usual one."""

    bandit: Bandit | None = None

    def title(self, t: Texts) -> str:
        return t(f"lesson.activity.{self.name}.title")

    def idea(self, t: Texts) -> Rich:
        return Rich.literal(t(f"lesson.activity.{self.name}.idea"))


def described(t: Texts, experiment: Experiment) -> list[Rich]:
    """Each strategy's name, with the settings that one needs in order to predict how it does."""
    choices = []
    for label, strategy in zip(names.labels(t, experiment), experiment.strategies, strict=True):
        if isinstance(strategy, Formula):
            twin = not strategy.label and label != names.title(t, strategy)
            choices.append(_formula(t, names.title(t, strategy) if twin else label, strategy))
        else:
            settings = (each for each in _settings(t, strategy, experiment.bandit) if each not in label)
            choices.append(Rich.literal(", ".join([label, *settings])))
    return choices


def _settings(t: Texts, strategy: Strategy, bandit: Bandit) -> list[str]:
    """Those on its card, and the rarer ones that were changed."""
    return [
        names.setting_text(t, strategy, parameter.name)
        for parameter in names.live_parameters(strategy, bandit)
        if not parameter.rare or strategy.settings[parameter.name] != parameter.default
    ]


def _formula(t: Texts, label: str, formula: Formula) -> Rich:
    score, explore = (as_latex(tree, t("lesson.otherwise")) for tree in formula.trees())
    shown = Rich.literal(f"{label}: ") + Rich.mathematics(score, formula.score)
    if explore != "0":
        shown += Rich.literal(", ε = ") + Rich.mathematics(explore, formula.explore)
    if formula.untried_first != Formula().untried_first:
        shown += Rich.literal(f", {names.setting_text(t, formula, 'untried_first')}")
    return shown

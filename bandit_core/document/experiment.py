"""The experiment document, which files, links, presets and the cache all use."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bandit_core.document import checks
from bandit_core.document.bandit import MAX_STEPS, Bandit
from bandit_core.document.errors import ExperimentError, describe, refusal
from bandit_core.document.own_bandit import OwnBandit, bandit_from
from bandit_core.document.parameters import Whole
from bandit_core.document.settings import Settings, setting
from bandit_core.strategies import KINDS
from bandit_core.strategy import Strategy
from bandit_core.world import World

VERSION = 1
MAX_RUNS = 1_000_000
MAX_STRATEGIES = 12
MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly


class _StepOfRun(Whole):
    def check_on(self, owner: Any, value: object) -> int:
        return checks.whole(self.name, value, 0, owner.steps - 1)


@dataclass(frozen=True, repr=False)
class Experiment(Settings):
    """Strategies that each play ``runs`` runs of ``steps`` pulls on one bandit. Checked on creation."""

    strategies: tuple[Strategy, ...]
    bandit: Bandit = field(default_factory=Bandit)
    steps: int = setting(
        Whole(1000, 1, MAX_STEPS, slider=(10, 100_000), log=True, sweep=(30, 100, 300, 1000))
    )
    runs: int = setting(Whole(500, 1, MAX_RUNS, slider=(1, 10_000), log=True))
    seed: int = setting(Whole(0, 0, MAX_SEED))
    score_from: int = setting(_StepOfRun(0, 0, MAX_STEPS - 1))

    def __post_init__(self) -> None:
        vars(self).update(strategies=tuple(checks.entries("strategies", self.strategies, 1, MAX_STRATEGIES)))
        vars(self).update(bandit=_read_bandit(self.bandit))
        super().__post_init__()
        for strategy in self.strategies:
            if not isinstance(strategy, Strategy):
                raise TypeError(f"{describe(strategy)} is not a strategy instance, such as MyStrategy()")

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Experiment":
        """Raises ``ExperimentError``, a ``ValueError``, for the first thing wrong with ``document``."""
        document = checks.mapping("experiment", document)
        version = document.get("version", VERSION)
        if isinstance(version, bool) or version != VERSION:
            raise refusal("version", version, "version")
        checks.known_keys(document, ("version", "bandit", *cls.parameters, "strategies"))
        bandit = _read_bandit(document.get("bandit", {}))
        listed = checks.entries("strategies", document.get("strategies"), 1, MAX_STRATEGIES)
        strategies = [
            entry if isinstance(entry, Strategy) else _read_part(f"strategies[{i}]", entry, _read_strategy)
            for i, entry in enumerate(listed)
        ]
        sizes = {key: document[key] for key in cls.parameters if key in document}
        return cls(tuple(strategies), bandit, **sizes)

    def to_dict(self) -> dict[str, Any]:
        """The document, with every default filled in."""
        return {
            "version": VERSION,
            "bandit": self.bandit.to_dict(),
            **{name: getattr(self, name) for name in self.parameters},
            "strategies": [strategy.to_dict() for strategy in self.strategies],
        }

    @property
    def scored_steps(self) -> int:
        """The steps that count towards the totals."""
        return self.steps - self.score_from

    def with_steps(self, steps: int) -> "Experiment":
        """A longer or shorter experiment, of which the same share is scored."""
        return replace(self, steps=steps, score_from=self.score_from * steps // self.steps)

    def labels(
        self,
        title: Callable[[Strategy], str] = lambda strategy: strategy.title,
        setting: Callable[[Strategy, str], str] = lambda s, name: _setting_text(name, s.settings[name]),
    ) -> list[str]:
        """A distinct name per strategy: its label, or its title and the settings that set it apart."""
        labels: list[str] = []
        for strategy in self.strategies:
            # A class that was redefined in a notebook keeps its kind, but may have other parameters.
            twins = [other.settings for other in self.strategies if other.kind == strategy.kind]
            differing = [name for name in strategy.settings if len({twin.get(name) for twin in twins}) > 1]
            parts = [title(strategy), *(setting(strategy, name) for name in differing)]
            labels.append(strategy.label or ", ".join(parts))
        seen: Counter[str] = Counter()
        for index, label in enumerate(labels):
            while labels[index] in labels[:index]:
                seen[label] += 1
                labels[index] = f"{label} ({seen[label] + 1})"
        return labels


def _setting_text(name: str, value: object) -> str:
    shown = value if isinstance(value, str) else describe(value).removesuffix(".0")
    return f"{name} = {shown}"


def _read_part(name: str, part: object, read: Callable[[Mapping[str, Any]], Any]) -> Any:
    document = checks.mapping(name, part)
    try:
        return read(document)
    except ExperimentError as error:
        raise error.within(name) from None


def _read_bandit(given: object) -> Bandit:
    if isinstance(given, type) and issubclass(given, World):
        given = given()
    if isinstance(given, World):
        return OwnBandit(world=given)
    bandit: Bandit = given if isinstance(given, Bandit) else _read_part("bandit", given, bandit_from)
    return bandit


def _read_strategy(document: Mapping[str, Any]) -> Strategy:
    strategy = KINDS[checks.choice("kind", document.get("kind"), KINDS)]
    checks.known_keys(document, ("kind", "label", *strategy.parameters))
    return strategy(**{key: value for key, value in document.items() if key != "kind"})

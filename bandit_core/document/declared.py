"""What strategies and worlds share: a kind, and settings that their class declares."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from bandit_core.document import checks
from bandit_core.document.parameters import Parameter


class Declared:
    """Two instances are equal if their classes and their documents are."""

    kind: ClassVar[str]
    title: ClassVar[str]
    parameters: ClassVar[dict[str, Parameter[Any]]] = {}

    def _take_settings(self, settings: Mapping[str, Any]) -> None:
        checks.known_keys(settings, self.parameters)
        for name, parameter in self.parameters.items():
            setattr(self, name, parameter.check_on(self, settings.get(name, parameter.default)))

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.parameters}

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.settings}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.to_dict() == self.to_dict()

    def __hash__(self) -> int:
        return hash(tuple(self.to_dict().values()))

    def __repr__(self) -> str:
        shown = self.settings | ({"label": label} if (label := self.to_dict().get("label")) else {})
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


def declare(cls: Any, base: type, reserved: Collection[str]) -> None:
    """Give a new subclass of ``base`` its ``parameters``, ``kind`` and ``title``."""
    declared = {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
    for name, parameter in declared.items():
        if name in {"kind", "title", *reserved} or hasattr(base, name):
            raise TypeError(
                f"{cls.__name__} cannot call a parameter {name!r}: {base.__name__} uses that name"
            )
        parameter.default = parameter.check(parameter.default)
    cls.parameters = cls.parameters | declared
    for name, inherited in cls.parameters.items():
        if not isinstance(value := getattr(cls, name), Parameter):  # ``c = 0.5`` in a subclass of UCB1
            cls.parameters[name] = inherited.with_default(value)
            setattr(cls, name, cls.parameters[name])
    cls.kind = vars(cls).get("kind", cls.__name__.lower())
    cls.title = vars(cls).get("title", cls.__name__)

"""What the declarations of strategies and of worlds share."""

from collections.abc import Collection
from typing import Any

from bandit_core.document.parameters import Parameter


def declare(cls: Any, base: type, reserved: Collection[str]) -> None:
    """Give a new subclass of ``base`` its ``parameters``, ``kind`` and ``title``."""
    declared = {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
    for name, parameter in declared.items():
        if name in reserved or hasattr(base, name):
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

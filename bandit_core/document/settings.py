"""Dataclasses whose fields are declared as a strategy's parameters are."""

from dataclasses import Field, field
from typing import Any, ClassVar, TypeVar

from bandit_core.document.parameters import Parameter
from bandit_core.reprs import short_repr

T = TypeVar("T")


def setting(parameter: Parameter[T], *, by_keyword: bool = False) -> T:
    return field(default=parameter.default, kw_only=by_keyword, metadata={"parameter": parameter})


class Settings:
    """Checks every ``setting`` on creation, in the order of the fields."""

    parameters: ClassVar[dict[str, Parameter[Any]]]

    def __init_subclass__(cls) -> None:
        fields = {name: value.metadata for name, value in vars(cls).items() if isinstance(value, Field)}
        declared = {name: metadata["parameter"] for name, metadata in fields.items() if metadata}
        for name, parameter in declared.items():
            parameter.name = name
        cls.parameters = getattr(cls, "parameters", {}) | declared

    def __post_init__(self) -> None:
        for name, parameter in self.parameters.items():
            vars(self)[name] = parameter.check_on(self, vars(self)[name])

    def __repr__(self) -> str:
        """Without the settings that are at their defaults."""
        defaults = {name: parameter.default for name, parameter in self.parameters.items()}
        return short_repr(
            self, {n: v for n, v in vars(self).items() if n not in defaults or v != defaults[n]}
        )

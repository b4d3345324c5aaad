"""What a page run offers to preview. It holds values and pure functions, so it can be used after the run."""

import secrets
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bandit_app.charts.board import board, encoded
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Panel
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from bandit_app.work.pieces import Piece
from bandit_core import Experiment

# The experiment on screen as it would be with the slider at a value. It raises where the slider would refuse.
Trial = Callable[[Experiment, Any], Experiment]


class Slider(NamedTuple):
    stops: Sequence[tuple[str, float]]  # each as it is written, and its value
    position: int
    trial: Trial


class Picture(NamedTuple):
    """A first screen: the verdict with any warnings, and a board."""

    verdict: Sentence
    panels: Sequence[Panel]
    legend: Sequence[StrategyStyle]
    caption: str
    warnings: Sequence[str] = ()


class FirstScreen(NamedTuple):
    """How a page gets from an experiment to its picture."""

    board_key: str
    pieces: Callable[[Experiment], Sequence[Piece[Any]]]
    picture: Callable[[Experiment, Sequence[Any]], Picture]  # is given the pieces' values


@dataclass(frozen=True, eq=False)
class Offer:
    t: Texts
    projector: bool
    visitor: Hashable
    experiment: Experiment
    screen: FirstScreen
    sliders: Mapping[str, Slider]  # by the widget's key
    token: str = field(default_factory=lambda: secrets.token_hex(16))

    def __post_init__(self) -> None:
        OFFERS[self.token] = self

    def scene(self, experiment: Experiment) -> str:
        """Equal for a frame and a page that show the same."""
        return f"{hash((self.t, self.projector, self.screen.board_key, experiment)):x}"

    def frame(self, written: str, experiment: Experiment, values: Sequence[Any]) -> bytes:
        """The board that the page would send, with the texts around it."""
        verdict, panels, legend, caption, warnings = self.screen.picture(experiment, values)
        drawn = board(self.t, panels, legend, caption=caption, verdict=verdict, projector=self.projector)
        texts = {
            "verdict": (verdict.headline, " ".join((verdict.evidence, *warnings))),
            "world-caption": ("", caption),
        }
        preview = {"scene": self.scene(experiment), "value": written, "texts": texts}
        return encoded(drawn | {"preview": preview | {"overflow": self.t("previews.overflow")}})


OFFERS = WeakValueDictionary[str, Offer]()  # by token. An offer lasts while its visit keeps it.

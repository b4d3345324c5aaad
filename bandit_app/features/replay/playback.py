"""One run of one or two strategies: its result in a sentence, and what the browser needs to play it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.charts.over_time import marked_changes
from bandit_app.features.replay.reasons import Why
from bandit_app.features.replay.recordings import Recording, RunRecording, packed, stretch_length
from bandit_app.text import names
from bandit_app.text.for_browser import browser_texts, reward_decimals
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment


@dataclass(frozen=True)
class Replay:
    experiment: Experiment
    run: int
    positions: tuple[int, ...]

    def pieces(self, stretch: int = 0) -> list[RunRecording]:
        return [RunRecording.of(self.experiment, position, self.run, stretch) for position in self.positions]

    @property
    def identity(self) -> int:
        """Changes when the recordings do, and not with names or language."""
        return zlib.crc32(repr([piece.experiment.to_dict() for piece in self.pieces()]).encode())

    @property
    def stretches(self) -> int:
        return -(-self.experiment.steps // stretch_length(self.experiment))

    def styles(self, t: Texts) -> list[StrategyStyle]:
        everyone = styles_of(t, self.experiment)
        return [everyone[position] for position in self.positions]

    def sentence(self, t: Texts, opening: Sequence[Recording]) -> Sentence:
        """A seed is won by collected reward, as in the verdict's share of seeds."""
        finals = [
            (float(recording["total_reward"][-1]), float(recording["regret"][-1]), style.name)
            for recording, style in zip(opening, self.styles(t), strict=True)
        ]
        finals.sort(key=lambda final: -final[0])
        (reward, regret, leader), (rival_reward, rival_regret, rival) = finals[0], finals[-1]
        gap = reward - rival_reward
        case = "alone" if len(finals) == 1 else "ahead" if gap else "level"
        decimals = 0 if self.experiment.bandit.bernoulli else decimals_for(gap or reward, 2)
        values = {
            "run": str(self.run),
            "steps": self.experiment.steps,
            "leader": leader,
            "rival": rival,
            "reward": t.number(reward, decimals),
            "rival_reward": t.number(rival_reward, decimals),
            "regret": t.amount(regret),
            "rival_regret": t.amount(rival_regret),
        }
        evidence = t(f"replay.{case}.evidence", **values)
        if self.experiment.score_from:
            evidence += " " + t("replay.unscored", steps=self.experiment.score_from)
        return Sentence(t(f"replay.{case}.headline", **values), evidence)

    def player_data(
        self, t: Texts, opening: Sequence[Recording], stretch: Sequence[Recording] = ()
    ) -> dict[str, Any]:
        """For ``web/replay.js``."""
        bandit = self.experiment.bandit
        return {
            "identity": self.identity,
            "steps": self.experiment.steps,
            "stretch_length": stretch_length(self.experiment),
            "bernoulli": bandit.bernoulli,
            "batch": bandit.batch,
            "delay": bandit.delay,
            "shuffle_every": bandit.shuffle_every,
            "changes": [change.step for change in bandit.changes or ()],
            "marked_changes": list(marked_changes(self.experiment)),
            "score_from": self.experiment.score_from,
            "decimals": reward_decimals(opening[0]["mean"]),
            "arms": names.arm_names(t, bandit),
            "segments": names.segment_names(t, bandit),
            "features": bandit.features or bandit.context_size,
            "styles": [style._asdict() for style in self.styles(t)],
            "whys": [why.name.lower() for why in Why],
            "texts": browser_texts(t, "replay.player"),
            "opening": [packed(recording) for recording in opening],
            "stretch": [packed(recording) for recording in stretch],
        }

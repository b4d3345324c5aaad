"""The game in which a person pulls the arms."""

from bandit_app.features.play.game import Game
from bandit_app.features.play.score import YOUR_COLOR

__all__ = ["YOUR_COLOR", "Game"]

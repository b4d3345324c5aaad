"""The room's game. Everyone gets the same arms, in an order and with luck of their own."""

import json
from functools import lru_cache

import numpy as np

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.participants import MAX_PARTICIPANTS, Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.play import Game
from bandit_app.text.for_browser import reward_decimals
from bandit_core import Experiment
from bandit_core.arrays import Floats
from bandit_core.document.bandit import Bandit
from bandit_core.engine.trace import payouts
from bandit_core.strategies.epsilon_decay import EpsilonDecay
from bandit_core.strategies.epsilon_greedy import EpsilonGreedy
from bandit_core.strategies.ucb1 import UCB1

ARMS = 6  # unless the lesson gives a bandit
PULLS = 50
DECIMALS = 1
LEAST_LEAD = 0.4  # of the best arm, so that there is something to find in so few pulls
STRATEGY_GAMES = 2000
DECAYING = EpsilonDecay(beta=0.1)  # the lesson's curve for 1,000 steps, shortened to the game
STRATEGIES = EpsilonGreedy(), DECAYING, UCB1()


@lru_cache(64)
def experiment(seed: int, given: Bandit | None = None) -> Experiment:
    """The strategies on the arms of the room with this ``game_seed``. Means are drawn once for all."""
    if given is None:
        random, means = np.random.default_rng(seed), np.zeros(ARMS)
        while means[0] - means[1] < LEAST_LEAD:
            means = np.sort(random.normal(size=ARMS).round(2))[::-1]
        bandit = Bandit(means=tuple(means.tolist()))
    else:
        drawn = given.means or tuple(payouts(Experiment(STRATEGIES, given, 1, 1, seed), 0)[0][0].tolist())
        bandit = Bandit(rewards=given.rewards, means=drawn, noise=given.noise)
    return Experiment(STRATEGIES, bandit, PULLS, STRATEGY_GAMES, seed)


def experiment_of(room: Room) -> Experiment:
    return experiment(room.game_seed, room.lesson.bandit_of("game"))


def arms(room: Room) -> int:
    return experiment_of(room).bandit.arms


def decimals(room: Room) -> int:
    """Of a reward."""
    if not room.lesson.bandit_of("game"):
        return DECIMALS
    return reward_decimals(np.array(experiment_of(room).bandit.means))


@lru_cache(2 * MAX_PARTICIPANTS)
def _game(played: Experiment, number: int) -> Game:
    return Game.of(played, number, PULLS)


def own_means(room: Room, participant: Participant) -> Floats:
    """The true means, in the order of this participant's buttons."""
    return np.array(_game(experiment_of(room), participant.number).experiment.bandit.means)


def regret_curve(room: Room, participant: Participant) -> Floats:
    return _regret_curve(own_means(room, participant), participant.pulls)


def _regret_curve(means: Floats, pulls: list[tuple[int, float]]) -> Floats:
    """Rounded, so that the same pulls in another order tie."""
    curve: Floats = (means.max() - means[[arm for arm, _ in pulls]]).cumsum().round(6)
    return curve


def pull(db: Database, room: Room, participant: Participant, step: int, arm: int) -> None:
    """A pull names its step, so one that is sent twice, or from two tabs, counts once."""
    if step != len(participant.pulls) or step >= PULLS or not 0 <= arm < arms(room):
        return
    reward = float(_game(experiment_of(room), participant.number).rewards[step, arm])
    pulls = [*participant.pulls, (arm, round(reward, 3 + decimals(room)))]
    regret = _regret_curve(own_means(room, participant), pulls)[-1] if len(pulls) == PULLS else None
    db.change(
        "UPDATE participants SET pulls = ?, regret = ? WHERE id = ? AND pulls = ?"
        " AND NOT (SELECT game_revealed FROM rooms WHERE code = room)",
        *(json.dumps(pulls), regret, participant.id, participant.stored_pulls),
    )


def place(db: Database, participant: Participant) -> tuple[int, int]:
    """A finished game's place by regret, and the number of finished games."""
    [(ahead, finished)] = db.rows(
        "SELECT total(regret < ?), count(regret) FROM participants WHERE room = ? AND NOT removed",
        *(participant.regret, participant.room),
    )
    return int(ahead) + 1, finished

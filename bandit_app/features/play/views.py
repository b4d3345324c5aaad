"""The Play page. The browser keeps the moves, and sends them once, when the game is over."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from bandit_app.features.play.game import DEFAULT_PULLS, LAST_GAME, MOST_PULLS, Game
from bandit_app.features.play.score import Score
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import add_styles, charts, mount
from bandit_core.arrays import Ints
from bandit_core.document.own_bandit import OwnBandit

LENGTHS = (10, 20, 30, DEFAULT_PULLS, 100, MOST_PULLS)
TABLE = "play-table"


class Finished(NamedTuple):
    identity: str
    moves: Ints
    knew_the_truth: bool


@dataclass
class LastGame:
    finished: Finished | None = None


def play_page(t: Texts) -> None:
    add_styles("play_arms.css", "play.css")
    bandit = session.experiment().bandit
    if bandit.contextual or isinstance(bandit, OwnBandit):
        st.info(t("play.other_world"))
        return
    number = session.whole_param("game", 0, 0, LAST_GAME)
    game = Game.of(session.experiment(), number, session.whole_param("pulls", DEFAULT_PULLS, 1, MOST_PULLS))
    last = session.part(LastGame)
    if report := session.widget_value(TABLE, {}).get("report"):
        last.finished = _finished(game, report)
    finished = last.finished
    score = None
    with st.container(key="play-top"):
        if finished and finished.identity == game.identity:
            score = _result(t, game, finished)
        else:
            finished = None
            results.headline(_task(t, game))
    data = game.table_data(t) | {"scored": finished is not None}
    with st.container(key="play-row", horizontal=True, vertical_alignment="bottom"):
        mount(("play.js", "play_arms.js", "elements.js"), data, TABLE, "report")
        _choices(t, game)
    st.caption(f"{_source(t, game)} {t('play.source.sharing')}")
    if score:
        world = names.world_text(t, replace(game.experiment, runs=1, seed=0))
        caption = t("play.chart.caption", game=str(number), world=world)
        charts([score.regret_chart()], "play-regret", score.styles, caption=caption)


def _finished(game: Game, report: object) -> Finished | None:
    match report:
        case {"identity": game.identity, "moves": sent, "again": bool(again)}:
            if (moves := game.finished_moves(sent)) is not None:
                return Finished(game.identity, moves, again)
    return None


def _task(t: Texts, game: Game) -> Sentence:
    parts = [game.experiment.bandit.rewards, *(["changing"] if game.changing else []), "rivals"]
    evidence = " ".join(t(f"play.task.{part}") for part in parts)
    return Sentence(t("play.task.headline", pulls=game.experiment.steps), evidence)


def _result(t: Texts, game: Game, finished: Finished) -> Score | None:
    with st.container(key="play-work"):
        traces, usual = live.values(game.rivals(), "rivals"), live.values(game.usual(), "usual")
    if traces is None or usual is None:
        return None
    score = Score.of(t, game, finished.moves, traces, usual)
    results.headline(score.sentence(knew_the_truth=finished.knew_the_truth))
    players, arms = st.columns(2, gap="medium")
    players.html(score.standings())
    players.markdown(score.one_seed())
    arms.html(score.truth())
    return score


def _source(t: Texts, game: Game) -> str:
    source, arms = session.experiment().bandit, game.experiment.bandit.arms
    case = "some" if arms < source.arms else "drawn" if source.means is None else "all"
    return t(f"play.source.{case}", arms=arms, all=source.arms)


def _choices(t: Texts, game: Game) -> None:
    def set_game(number: int) -> None:
        if not 0 <= number <= LAST_GAME:
            raise UserError("play.no_such_game", last=LAST_GAME)
        session.set_params("play", game=number)

    pulls = game.experiment.steps
    lengths = {length: t.number(length) for length in sorted({*LENGTHS, pulls})}
    widgets.exact(t("play.number"), game.number, set_game, "game", whole=True, ordinal=True, width=165)
    widgets.select(
        t("play.length"), pulls, lengths, lambda new: session.set_params(pulls=new), "pulls", width=165
    )
    # The next number, not a random one, so that a class stays on one game.
    following = (game.number + 1) % (LAST_GAME + 1)
    widgets.once_button(t("play.new_game"), partial(set_game, following), "new-game", type="primary")

"""The projector's slides for the lobby, the game and the finish."""

from functools import partial

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.features.classroom import activities, game, leaderboards, participants, projector
from bandit_app.features.classroom.game_results import ClassGame
from bandit_app.features.classroom.views.hosting import Hosting, live_html
from bandit_app.features.classroom.views.room_menu import downloads_and_end
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, results
from bandit_app.ui.components import charts

SHOWN_LEADERS = 10
SHOWN_AT_FINISH = 5


def lobby(hosting: Hosting) -> None:
    t = hosting.t
    invitation, arrivals = st.columns([2, 3], gap="large")
    invitation.html(projector.invitation(t, hosting.site, hosting.room.code))
    with arrivals:
        live_html(lambda: projector.arrivals(t, list(hosting.names().values())))


def game_slide(hosting: Hosting) -> None:
    t, room = hosting.t, hosting.room
    if room.slide == "playing":
        case = "over" if room.game_revealed else "task"
        results.headline(
            Sentence(t(f"host.game.{case}", pulls=game.PULLS), t("host.game.rules", arms=game.arms(room)))
        )
        if room.game_revealed:
            go_on = hosting.action(activities.take_back_reveal)
            st.button(t("host.game.go_on"), "room-game-on", icon=":material/undo:", on_click=go_on)
        with st.container(key="room-playing"):
            live_html(partial(_progress, hosting))
    elif not (finished := [p for p in participants.present(hosting.db, room) if p.regret is not None]):
        results.headline(Sentence(t("host.game.nobody"), ""))
    elif result := live.result(game.experiment_of(room)):
        draw = _class_beside_strategies if room.slide == "class" else partial(_leaderboard, hosting)
        draw(ClassGame(room, finished, Comparison.of(t, result)))


def _progress(hosting: Hosting) -> str:
    t, present = hosting.t, participants.present(hosting.db, hosting.room)
    shares = [len(each.pulls) / game.PULLS for each in present]
    finished = projector.counter(t, shares.count(1), len(present), t("host.game.finished"))
    return finished + projector.progress_dots(shares)


def _class_beside_strategies(played: ClassGame) -> None:
    results.headline(sentence := played.sentence())
    panels, legend = [played.regret_chart(), played.exploration_chart()], played.styles
    charts(panels, "room-charts", legend, caption=played.strategies.caption, verdict=sentence)


def _leaderboard(hosting: Hosting, played: ClassGame) -> None:
    t, placed = hosting.t, leaderboards.game(hosting.db, hosting.room)
    results.headline(Sentence(t("host.leaders.headline"), t("host.leaders.evidence")))
    people, strategies = st.columns([3, 2], gap="large")
    rows, more = hosting.leaders(placed[:SHOWN_LEADERS], 1), len(placed) - SHOWN_LEADERS
    note = t("host.leaders.more", count=more) if more > 0 else ""
    people.html(projector.leaders(t("host.leaders.people"), rows, note))
    means = [projector.Leader("", name, t.number(mean, 1)) for name, mean in played.mean_regrets()]
    strategies.html(projector.leaders(t("host.leaders.means"), means))


def finish(hosting: Hosting) -> None:
    t, db, room = hosting.t, hosting.db, hosting.room
    results.headline(Sentence(t("host.finish.headline"), t("host.finish.evidence")))
    boards = {
        "game": (leaderboards.game(db, room), 1),
        "predictions": (leaderboards.predictions(db, room), 0),
        "tournament": (leaderboards.final(db, room), 1),
    }
    with st.container(key="room-finish"):
        for column, (part, (placed, decimals)) in zip(
            st.columns(3, gap="large"), boards.items(), strict=True
        ):
            shown = placed[:SHOWN_AT_FINISH]
            tied = sum(each.place == shown[-1].place for each in placed[SHOWN_AT_FINISH:])
            note = t("host.leaders.tied", count=tied) if tied else "" if shown else t("host.finish.empty")
            column.html(projector.leaders(t(f"host.finish.{part}"), hosting.leaders(shown, decimals), note))
    downloads_and_end(hosting, "finish")

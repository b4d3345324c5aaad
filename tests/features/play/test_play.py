import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from bandit_app.experiments import presets
from bandit_app.features.play.game import MOST_ARMS, Game
from bandit_app.features.play.score import Score
from bandit_app.features.play.views import Finished, LastGame
from bandit_app.text.i18n import Texts
from bandit_app.work.pieces import Simulation, Tracing
from bandit_core.engine.trace import payouts
from bandit_core.strategies import BUILT_IN
from tests.support.apps import boards, experiment, labelled, open_app, plain


def traces_of(game):
    return Tracing.compute(game.rivals(), lambda share: None)


def score_of(game, moves, language="en"):
    usual = Simulation.compute(game.usual(), lambda share: None)
    return Score.of(Texts(language), game, np.array(moves), traces_of(game), usual)


def cells(html):
    return [re.findall(r">([^<>]+)</t[hd]>", row) for row in html.split("<tr>")[2:]]


def text(app):
    return " ".join(plain(markdown.value) for markdown in app.markdown)


@pytest.mark.parametrize(
    "bandit",
    [
        {"means": [0, 1, 2], "noise": [1, 2, 3], "batch": 10},
        {"rewards": "bernoulli", "arms": 1000},
        {"drift": 0.1, "shuffle_every": 7},
        {"means": [0, 1, 2], "changes": [{"step": 9, "means": [2, 1, 0]}], "delay": 4},
    ],
)
def test_every_strategy_is_paid_what_a_person_would_be(bandit):
    for strategy in BUILT_IN:
        game = Game.of(experiment(strategy.kind, **bandit), 321, 30)
        offered, (trace,) = np.array(game.table_data(Texts())["rewards"]), traces_of(game)
        assert offered.shape[1] <= MOST_ARMS
        assert game.experiment.bandit.tells_at_once
        assert (trace.rewards == offered[np.arange(30), trace.arms]).all()


def test_a_game_meets_the_listed_changes_in_proportion_and_scores_every_pull():
    changes = [{"step": 300, "means": [0, 5, 1]}, {"step": 2000, "means": [9, 9, 9]}]
    source = replace(experiment("ucb1", steps=1000, means=[2, 0, 1], changes=changes), score_from=500)
    game = Game.of(source, 0, 50)
    best, worst = game.means[0].argmax(), game.means[0].argmin()
    assert game.means[:, best].tolist() == [2] * 15 + [0] * 35
    assert game.means[:, worst].tolist() == [0] * 15 + [5] * 35
    assert game.experiment.score_from == 0
    unchanging = replace(source, bandit=replace(source.bandit, changes=None))
    assert Game.of(unchanging, 0, 50).identity != game.identity


def test_other_pages_do_not_give_the_best_arm_away():
    named = experiment("ucb1", means=[0, 1, 2], noise=[4, 5, 6], names=["bad", "fair", "good"])
    games = [Game.of(named, number, 10) for number in range(20)]
    assert {game.means[0].argmax() for game in games} == {0, 1, 2}
    for game in games:
        bandit = game.experiment.bandit
        assert sorted(zip(bandit.means, bandit.noise, strict=True)) == [(0, 4), (1, 5), (2, 6)]
        assert game.table_data(Texts())["arms"] == ["Arm 1", "Arm 2", "Arm 3"]
    drawn = experiment("ucb1")
    assert not np.isin(Game.of(drawn, 0, 10).means, payouts(drawn, 0)[0]).any()


@pytest.mark.parametrize(
    ("bandit", "identity"),
    [
        ({}, "3e45015f9604258f"),
        ({"means": [0, 1.5, 1], "noise": [1, 2, 3], "names": list("abc"), "batch": 3}, "007206195b1dec34"),
        ({"rewards": "bernoulli", "arms": 20, "drift": 0.01, "shuffle_every": 7}, "7929080d552032f3"),
    ],
)
def test_games_keep_the_names_under_which_browsers_have_saved_them(bandit, identity):
    assert Game.of(experiment("ucb1", seed=4, **bandit), 3, 10).identity == identity


def test_a_game_is_its_draws_whoever_plays_them():
    game = Game.of(experiment("ucb1"), 3, 20)
    same = Game.of(experiment("uniform", "softmax", steps=9, runs=2), 3, 20)
    assert same.identity == game.identity
    assert (same.rewards == game.rewards).all()
    others = [(experiment("ucb1"), 4, 20), (experiment("ucb1"), 3, 30), (experiment("ucb1", seed=1), 3, 20)]
    assert game.identity not in {Game.of(*other).identity for other in others}


@pytest.mark.parametrize("moves", [None, "01", [0], [0, 1, 0], [0, 2], [0, -1], [0, True], [0, 1.0]])
def test_only_a_whole_game_is_scored(moves):
    game = Game.of(experiment("ucb1", arms=2), 0, 2)
    assert game.finished_moves(moves) is None
    assert game.finished_moves([1, 0]).tolist() == [1, 0]


def test_a_score_that_can_be_checked_by_hand():
    game = Game.of(experiment({"kind": "ucb1", "c": 0, "label": "<b>x</b>"}, means=[1, 5], noise=0), 0, 10)
    good = int(game.means[0].argmax())
    bad = 1 - good
    won, level, lost = (score_of(game, [bad] * n + [good] * (10 - n)) for n in (0, 1, 4))
    assert won.sentence(knew_the_truth=False).headline == "You win this game, with 50.00."
    assert level.sentence(knew_the_truth=False).headline == "You share first place, with 46.00."
    assert lost.sentence(knew_the_truth=True) == (
        "You rank 2 of 2, with 34.00.",
        "<b>x</b> wins this game, with 46.00 on the same draws. The best arm got 6 of your 10 pulls. "
        "You had seen the truth before this try.",
    )
    assert cells(lost.standings()) == [
        ["&lt;b&gt;x&lt;/b&gt;", "46.00", "46.0", "4.0"],
        ["You", "34.00", "–", "16.0"],
    ]
    assert cells(lost.truth()) == [
        [f"Arm {good + 1} ★", "5.00", "5.00", "6"],
        [f"Arm {bad + 1}", "1.00", "1.00", "4"],
    ]
    assert "<b>" not in lost.one_seed()


@pytest.mark.parametrize("preset", ["lesson", "clicks", "exercise_2_5"])
def test_copying_the_best_strategy_ties_with_it(preset):
    game = Game.of(presets.PRESETS[preset], 1, 20)
    best = max(traces_of(game), key=lambda trace: trace.total_reward[-1])
    score = score_of(game, best.arms, "id")
    assert score.sentence(knew_the_truth=False).headline.startswith("Anda berbagi tempat pertama")
    assert score.you.regret == pytest.approx(best.regret)
    assert len(go.Figure(score.regret_chart().views[""]).data) == len(score.styles)


def test_the_page_keeps_the_truth_until_the_game_is_finished():
    shown = experiment("ucb1", means=[0.123, 4.567])
    app = open_app("play", shown, game="5", pulls="10")
    game = Game.of(shown, 5, 10)
    assert boards(app)[0]["rewards"] == game.rewards.tolist()
    assert "Collect all you can in 10 pulls." in text(app)
    assert not any("4.57" in html.proto.body for html in app.get("html"))

    app.session_state["visit"].part(LastGame).finished = Finished(game.identity, np.zeros(10, int), False)
    app.run()
    assert any("4.57" in html.proto.body for html in app.get("html"))
    assert "One game is one seed" in text(app)

    labelled(app.button, "New game").click().run()
    assert boards(app)[0]["identity"] == Game.of(shown, 6, 10).identity
    assert "One game is one seed" not in text(app)


def test_bad_game_settings_are_named():
    assert "from 1 to 200" in plain(open_app("play", pulls="5000").error[0].value)
    app = open_app("play")
    labelled(app.number_input, "Game number").set_value(-1).run()
    assert plain(app.error[0].value) == "Games are numbered 0 to 999,999."

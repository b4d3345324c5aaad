from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.lottery import MOST_DOTS, MOST_LISTED, Lottery
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.stats.intervals import Estimate
from tests.support.apps import boards, current, experiment, labelled, open_app, plain

ODD_NAME = "<b>x</b> ![i](x) %{y} =1+1"


def lottery(*strategies, **settings):
    return Lottery.of(
        Comparison.of(Texts(), simulate(experiment(*strategies, **settings), recorders=TOTALS_ONLY))
    )


def section(shown, **params):
    def script(shown, params):
        from bandit_app.charts.comparison import Comparison
        from bandit_app.ui import session
        from bandit_app.ui.lottery import lottery_section
        from bandit_core import simulate

        visit = session.visit()
        if visit.experiment != shown:
            visit.restore(session.HOME, params, shown)
        lottery_section(Comparison.of(session.texts(), simulate(shown), visit.lineup.identities))

    app = AppTest.from_function(script, args=(shown, params), default_timeout=120).run()
    assert not app.exception
    return app


def test_each_dot_has_the_colour_of_its_winner():
    draw = lottery("epsilon_decay", "ucb1", runs=200)
    rewards = np.array([outcome.total_reward for outcome in draw.comparison.result.outcomes])
    colours = {
        seed: trace["legendgroup"]
        for trace in draw.dots(None).views[""]["data"]
        for seed in trace["customdata"]
    }
    assert colours == {
        seed: draw.comparison.styles[winner].color for seed, winner in enumerate(rewards.argmax(0))
    }
    flips = int((rewards.argmax(0) == draw.rival).sum())
    assert draw.sentence().headline == f"The order flips on {flips / 200:.0%} of seeds."
    assert f"on {flips} of the 200 seeds" in draw.sentence().evidence
    margins = rewards[draw.rival] - rewards[draw.leader]
    assert draw.widest_flips == np.argsort(-margins)[: min(flips, MOST_LISTED)].tolist()


def test_the_running_mean_ends_on_the_verdict():
    draw = lottery("epsilon_decay", "ucb1", "uniform", runs=300, rewards="bernoulli")
    result = draw.comparison.result
    gaps = result.outcomes[draw.rival].regret - result.outcomes[draw.leader].regret
    pair = result.verdict.pair(draw.rival, draw.leader)
    counts, means, bounds = draw.running_mean()
    for count, mean, interval in zip(counts, means, bounds.T, strict=True):
        expected = Estimate.of(gaps[:count], comparisons=3, missed=pair.missed(count))
        assert mean == pytest.approx(expected.mean, abs=1e-9)
        assert (
            np.isnan(interval).all()
            if expected.margin is None
            else interval == pytest.approx(expected.interval)
        )
    assert (mean, *interval) == pytest.approx((pair.difference.mean, *pair.difference.interval))


@pytest.mark.parametrize("runs", [1, 29, 30, 20_000])
def test_any_number_of_seeds_gives_valid_light_charts(runs):
    draw = lottery("epsilon_decay", "ucb1", runs=runs, steps=15)
    views = [panel.views[""] for panel in (draw.dots(0), draw.settling())]
    assert all(go.Figure(view).data for view in views)
    assert sum(len(trace.get("customdata", ())) for trace in views[0]["data"]) == min(runs, MOST_DOTS)
    assert len(str(views)) < 30_000


def test_ties_and_sweeps_are_called_what_they_are():
    twins = lottery("ucb1", "ucb1")
    assert twins.sentence().headline == "Every seed is a tie."
    assert twins.seed_text(3) == "Seed 3: a tie"
    sweep = lottery("uniform", "ucb1", means=[0, 9])
    assert sweep.sentence().headline == "The order flips on no seed."
    assert "UCB1 has the lower mean regret" in sweep.sentence().evidence
    assert not sweep.widest_flips


def test_the_section_changes_rival_and_keeps_names_as_text():
    app = section(experiment({"kind": "uniform", "label": ODD_NAME}, "ucb1", "epsilon_decay"))
    labelled(app.selectbox, "Rival").set_value(ODD_NAME).run()
    assert boards(app)[0]["legend"][1]["name"] == ODD_NAME
    assert ODD_NAME in plain(app.markdown[0].value) and "![i]" not in app.markdown[0].value
    assert "<b>" not in str([panel["views"] for panel in boards(app)[0]["panels"]])


def test_a_choice_left_behind_falls_back_and_a_lone_strategy_shows_nothing():
    shown = experiment("ucb1", "epsilon_decay")
    assert boards(section(shown, rival="7", pick="40")) == boards(section(shown))
    assert not section(replace(shown, strategies=shown.strategies[:1])).header


def test_a_flipped_seed_from_the_list_opens_in_replay():
    app = open_app("lesson", step="lottery", show="answer")
    listed = labelled(app.selectbox, "Seed to replay, widest flips first")
    assert all("Decaying ε by" in option for option in listed.options)
    seed = listed.options[2].split()[1].rstrip(":")
    listed.set_value(listed.options[2]).run()
    app.button("lottery-replay").click().run()
    visit = app.session_state["visit"]
    assert visit.page == "replay" and not app.exception
    assert visit.page_params["replay"].items() >= {"run": seed, "a": "1", "b": "0"}.items()
    decaying, ucb = simulate(current(app)).outcomes
    assert decaying.total_reward[int(seed)] > ucb.total_reward[int(seed)]

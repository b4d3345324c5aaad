import plotly.graph_objects as go
import pytest

from bandit_app.features.strategy.duels import Duel
from bandit_core.strategies import BUILT_IN, KINDS
from tests.support.apps import address, boards, current, experiment, labelled, open_app, plain

WORLDS = {
    "en": experiment("ucb1", means=[0, 1, 2]),
    "id": experiment("ucb1", rewards="bernoulli", arms=30, shuffle_every=20, batch=3),
}


@pytest.mark.parametrize("language", WORLDS)
@pytest.mark.parametrize("kind", [strategy.kind for strategy in BUILT_IN])
def test_every_strategy_has_a_page_with_formula_charts_and_mechanism(kind, language):
    app = open_app(kind, WORLDS[language], lang=language)
    three, mechanism = boards(app)
    assert len(app.latex) == 1 and not app.error
    assert (len(three["panels"]), len(three["legend"])) == (3, 2)
    assert go.Figure(mechanism["panels"][0]["views"][0][1]).data


@pytest.mark.parametrize("kind", [strategy.kind for strategy in BUILT_IN])
def test_a_single_step_can_be_shown(kind):
    assert len(boards(open_app(kind, experiment("ucb1", steps=1, runs=1)))) == 2


@pytest.mark.parametrize(("button", "cs"), [("Use in Compare", [1]), ("Add to Compare as another", [2, 1])])
def test_settings_stay_in_the_link_and_are_carried_to_compare(button, cs):
    app = open_app("ucb1", WORLDS["en"])
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    labelled(app.selectbox, "Rival").select("Softmax").run()
    elsewhere = open_app("ucb1", **address(app))
    assert boards(elsewhere) == boards(app) and current(app) == WORLDS["en"]
    labelled(app.button, button).click().run()
    assert current(app).strategies == (*(KINDS["ucb1"](c=c) for c in cs), KINDS["softmax"]())


def test_a_full_experiment_has_no_room_for_another():
    app = open_app("softmax", experiment(*["ucb1"] * 12))
    labelled(app.button, "Use in Compare").click().run()
    assert "12 strategies at most" in plain(app.error[0].value)


def test_a_link_from_another_page_is_named_and_can_be_dropped():
    app = open_app("ucb1", WORLDS["en"], duel=Duel(KINDS["softmax"](), KINDS["ucb1"]()).token)
    assert "belong to another page" in plain(app.error[0].value)
    labelled(app.button, "Open this page's defaults").click().run()
    assert boards(app) and current(app) == WORLDS["en"]


def test_watching_one_run_replays_this_pair():
    app = open_app("softmax", experiment("uniform", "ucb1", "gradient"))
    labelled(app.button, "Watch one run").click().run()
    assert app.session_state["visit"].page_params["replay"] == {"a": "3", "b": "1"}

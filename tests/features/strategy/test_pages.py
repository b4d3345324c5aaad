import plotly.graph_objects as go
import pytest

from bandit_app import links
from bandit_app.visit.duels import Duel
from bandit_core.strategies import BUILT_IN, KINDS
from tests.support.apps import address, boards, current, experiment, labelled, open_app, plain, switch_page

WORLDS = {
    "en": experiment("ucb1", means=[0, 1, 2]),
    "id": experiment("ucb1", rewards="bernoulli", arms=30, shuffle_every=20, batch=3),
}


@pytest.mark.parametrize("language", WORLDS)
@pytest.mark.parametrize("kind", [strategy.kind for strategy in BUILT_IN])
@pytest.mark.slow
def test_every_strategy_has_a_page_with_formula_charts_and_mechanism(kind, language):
    app = open_app(kind, WORLDS[language], lang=language)
    three, mechanism = boards(app)
    assert len(app.latex) == 1 and not app.error
    assert (len(three["panels"]), len(three["legend"])) == (3, 2)
    assert go.Figure(mechanism["panels"][0]["views"][0][1]).data


@pytest.mark.parametrize("kind", [strategy.kind for strategy in BUILT_IN])
@pytest.mark.slow
def test_a_single_step_can_be_shown(kind):
    assert len(boards(open_app(kind, experiment("ucb1", steps=1, runs=1)))) == 2


@pytest.mark.parametrize(("button", "cs"), [("Use in Compare", [1]), ("Add to Compare as another", [2, 1])])
@pytest.mark.slow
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


def switch(app, page):
    return switch_page(app, page).run()


def test_the_page_follows_later_edits_on_compare():
    app = open_app("ucb1", experiment("ucb1", "epsilon_decay"))
    labelled(app.select_slider, "Bonus weight c").set_value("0.7").run()
    labelled(switch(app, "compare").select_slider, "Bonus weight c").set_value("4").run()
    app.select_slider[1].set_value("0.8").run()
    edited = current(app)
    assert (edited.strategies[0].c, edited.strategies[1].epsilon0) == (4, 0.8)
    assert labelled(switch(app, "ucb1").select_slider, "Bonus weight c").value == "4"
    assert current(labelled(app.button, "Use in Compare").click().run()) == edited


def test_the_rival_on_screen_goes_along_though_nobody_chose_it():
    app = open_app("ucb1", WORLDS["en"])
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    labelled(app.button, "Use in Compare").click().run()
    assert current(app).strategies == (KINDS["ucb1"](c=1), KINDS["epsilon_decay"]())


@pytest.mark.parametrize("button", ["Use in Compare", "Add to Compare as another", "Watch one run"])
def test_a_formula_with_a_mistake_goes_nowhere_even_if_it_arrives_with_the_tap(button):
    app = open_app("formula", WORLDS["en"])
    app.main.text_input[0].set_value("Q + + /")
    labelled(app.button, button).click().run()
    assert app.session_state["visit"].page == "formula" and current(app) == WORLDS["en"]
    assert "Mend it first" in plain(app.error[0].value) and app.main.text_input[0].value == "Q + + /"


def test_a_link_keeps_its_duel_whatever_the_experiment_lists():
    token = links.pack([{"kind": "ucb1", "c": 0.7}, {"kind": "epsilon_decay", "beta": 0.1}])
    app = open_app("ucb1", experiment({"kind": "ucb1", "c": 4}, "epsilon_decay"), duel=token)
    labelled(app.select_slider, "Noise").set_value("2").run()
    assert labelled(app.select_slider, "Bonus weight c").value == "0.7" and address(app)["duel"] == token

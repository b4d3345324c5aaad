"""Tune and the map, through their controls."""

import pytest

from bandit_app import links
from bandit_app.features.studies import notation, presets
from bandit_app.features.studies.axes import Axis
from bandit_app.features.studies.study import Grid, Study, Sweep
from bandit_app.features.studies.world_map import WorldMap
from bandit_app.text.i18n import Texts
from bandit_app.ui import live
from bandit_core import simulate
from bandit_core.strategies import KINDS
from tests.support.apps import address, boards, current, experiment, labelled, open_app, plain

SMALL = experiment("ucb1", "epsilon_greedy")


def params(app, page):
    return app.session_state["visit"].page_params[page]


def study_of(app):
    return Study.from_dict(links.unpack(params(app, "tune")["study"]))


def map_of(app):
    return WorldMap.from_dict(links.unpack(params(app, "map")["map"]))


def answer(app):
    return next((plain(m.value) for m in app.main.markdown if m.value.startswith("**")), "")


def ucb_link(*values):
    return links.pack(Study((Sweep(KINDS["ucb1"](), (Grid("c", values),)),)).to_dict())


def test_the_tuned_field_goes_to_compare_with_the_fresh_numbers():
    app = open_app("tune", SMALL)
    assert answer(app).startswith("**Tuned, on fresh seeds:")
    table = next(html.proto.body for html in app.get("html") if "<table>" in html.proto.body)
    labelled(app.button, "Send the tuned field to Compare").click().run()
    assert app.session_state["visit"].page == "compare"
    assert current(app).seed == 1
    assert current(app).strategies != SMALL.strategies
    for outcome in simulate(current(app)).outcomes:
        assert f">{outcome.regret.mean():.1f}<small>" in table


def test_editing_a_study_keeps_it_in_the_link():
    app = open_app("tune", SMALL, lang="id")
    labelled(app.text_input, "Bobot bonus c").set_value("0,5; 2 1/8").run()
    assert study_of(app).sweeps[0].grids == (Grid("c", (0.125, 0.5, 2)),)
    app.multiselect[0].select("α").run()
    assert boards(app)[-1].get("board", boards(app)[-1])["panels"][0]["views"][0][0] == "c × α"
    labelled(app.selectbox, "Tambah strategi").select("Acak seragam").run()
    assert [sweep.size for sweep in study_of(app).sweeps] == [24, 8, 1]
    assert answer(open_app("tune", **address(app))) == answer(app)


@pytest.mark.parametrize(
    ("typed", "message"), [("1 x", '"x" is not a number'), ("1", "this list has 1"), ("1 -2", "c is -2")]
)
def test_a_bad_list_is_explained_and_the_study_stays(typed, message):
    app = open_app("tune", SMALL)
    before = answer(app)
    labelled(app.text_input, "Bonus weight c").set_value(typed).run()
    assert message in plain(app.error[0].value)
    assert answer(app) == before


def test_a_best_setting_at_the_edge_is_flagged_and_the_grid_extends():
    app = open_app("tune", SMALL, study=ucb_link(8, 16))
    assert any("the best c is the lowest tried" in plain(text.value) for text in app.markdown)
    labelled(app.button, "Extend").click().run()
    assert study_of(app).sweeps[0].grids[0].values == (1, 2, 4, 8, 16)


@pytest.mark.slow
def test_fig_2_6_is_one_click():
    app = open_app("tune", SMALL)
    labelled(app.button, "Sutton & Barto 2.6").click().run()
    assert (study_of(app), current(app)) == (presets.FIG_2_6, presets.FIG_2_6_EXPERIMENT)
    assert "UCB1 with c" in answer(app).split("wins")[0]


def test_one_click_on_run_covers_the_fresh_seeds_too(monkeypatch):
    monkeypatch.setattr(live, "CLICK_SECONDS", 0)
    app = open_app("tune", experiment("ucb1", seed=4242))
    assert not boards(app)
    labelled(app.button, "Run").click().run()
    assert "did best with" in answer(app)


@pytest.mark.parametrize("page", ["tune", "map"])
def test_work_past_the_budget_is_refused(page):
    app = open_app(page, experiment("ucb1", "softmax", steps=10**6, runs=10**5))
    assert "the limit here is" in plain(app.error[0].value)


@pytest.mark.parametrize(("page", "name"), [("tune", "study"), ("map", "map")])
@pytest.mark.parametrize(
    ("token", "cause"),
    [(ucb_link(1, 2)[:-6], "its end is missing"), (links.pack({"version": 2}), "version is 2")],
)
def test_a_damaged_link_says_why_and_offers_the_defaults(page, name, token, cause):
    app = open_app(page, SMALL, **{name: token})
    assert cause in plain(app.error[0].value)
    labelled(app.button, "Open this page's defaults").click().run()
    assert not app.error
    assert answer(app)


def test_a_listed_cell_opens_in_compare_with_the_same_winner():
    app = open_app("map", experiment("ucb1", "uniform", steps=100))
    worlds = labelled(app.selectbox, "World")
    assert worlds.options[15] == "noise 0.25 · 100 steps: UCB1"
    worlds.select_index(15).run()
    labelled(app.button, "Open in Compare").click().run()
    assert current(app) == experiment("ucb1", "uniform", steps=100, noise=0.25)
    assert answer(app).startswith("**UCB1 wins.")
    assert map_of(app).x.values == (0.25, 0.5, 1, 2, 4)


def test_the_chosen_cell_is_in_the_link_and_outlives_a_change_of_winner():
    app = open_app("map", experiment("ucb1", "uniform", steps=100), cell="15")
    labelled(app.select_slider, "Seeds").set_value("10").run()
    assert labelled(app.selectbox, "World").value == "noise 0.25 · 100 steps: undecided"
    assert address(labelled(app.selectbox, "World").select_index(3).run())["cell"] == "3"


def test_map_axes_change_and_swap():
    app = open_app("map", experiment("ucb1", "uniform", means=[0, 1, 2]))
    labelled(app.selectbox, "Across").select("Arms").run()
    labelled(app.text_input, "Arms: values on the map").set_value("4, 2").run()
    labelled(app.selectbox, "Up").select("Arms").run()
    assert (map_of(app).x.name, map_of(app).y) == ("steps", Axis("arms", (2, 4)))
    assert "interpolated" in app.main.caption[-1].value


@pytest.mark.slow
def test_another_strategy_does_not_move_the_axes():
    app = open_app("map")
    labelled(app.selectbox, "Add a strategy").select("Softmax").run()
    assert map_of(app).y.values == (30, 100, 300, 1000)
    assert WorldMap.first(current(app)) != map_of(app)


def test_the_map_says_what_it_cannot_show():
    coins = open_app("map", experiment("ucb1", "uniform", rewards="bernoulli", runs=5))
    assert "Noise" not in labelled(coins.selectbox, "Across").options
    assert "no noise to set" in coins.main.caption[-1].value
    assert answer(coins).startswith("**Too few seeds")
    assert "at least two strategies" in open_app("map", experiment("ucb1")).info[0].value


COINS = experiment("ucb1", "uniform", steps=20, rewards="bernoulli", arms=2)


def map_link(name, *values):
    return links.pack(WorldMap(Axis(name, values), Axis("steps", (10, 20))).to_dict())


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("gap", "0.1 1.5", "A gap of 1.5 is too wide"),
        ("gap", "0.1 -1", "gap is -1"),
        ("arms", "1 2", "arms is 1"),
        ("drift", "0 -1", "drift is -1"),
    ],
)
def test_an_impossible_world_is_refused_under_its_field_and_the_map_stays(name, typed, message):
    app = open_app("map", COINS, map=map_link(name, *((2, 3) if name == "arms" else (0.1, 1))))
    before = answer(app), map_of(app)
    app.sidebar.text_input[0].set_value(typed).run()
    assert message in plain(app.sidebar.error[0].value) and not app.main.error
    assert before[0] and (answer(app), map_of(app)) == before


@pytest.mark.parametrize(("gaps", "shown"), [((0.5, 1, 2), (0.5, 1)), ((1, 2), (0.05, 0.1, 0.2, 0.4, 0.8))])
def test_gaps_from_gaussian_arms_narrow_to_what_click_rates_allow(gaps, shown):
    app = open_app("map", COINS, map=map_link("gap", *gaps))
    assert answer(app) and not app.error
    assert tuple(notation.read_list(Texts(), app.sidebar.text_input[0].value)) == shown

from dataclasses import replace

import pandas as pd
import pytest

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui.arms_editor import with_arms
from bandit_app.ui.world_controls import Preferences
from bandit_core.document.bandit import Bandit
from tests.support.apps import address, boards, current, experiment, labelled, open_app, plain, switch_page

SMALL = experiment("epsilon_decay", "ucb1", means=[0, 1, 2])


def text_of(elements):
    return " ".join(plain(element.value) for element in elements)


def with_menu_open(app, position):
    identity = app.session_state["visit"].lineup.identities[position]
    app.session_state[f"strategy-{identity}-menu"] = True
    return app.run()


def test_it_opens_on_the_lessons_verdict_and_three_charts():
    app = open_app()
    assert "UCB1 wins." in text_of(app.markdown) and not app.error
    assert [panel["name"] for panel in boards(app)[0]["panels"]] == ["reward", "pulls", "epsilon"]
    assert links.decode(address(app)["e"]) == presets.DEFAULT


def test_a_slider_changes_the_experiment_and_the_link_and_survives_a_page_switch():
    app = open_app(shown=SMALL)
    labelled(app.select_slider, "Bonus weight c").set_value("0.5").run()
    assert links.decode(address(app)["e"]).strategies[1].c == 0.5
    switch_page(app, "softmax").run()
    switch_page(app, "compare").run()
    assert labelled(app.select_slider, "Bonus weight c").value == "0.5"


def test_a_value_beyond_a_sliders_span_is_kept():
    played = experiment({"kind": "ucb1", "c": 123.456789}, noise=77, steps=13)
    app = open_app(shown=played)
    assert labelled(app.select_slider, "Bonus weight c").value == "123.457"
    assert current(app.run()) == played


def test_add_duplicate_rename_and_remove():
    app = open_app(shown=SMALL)
    labelled(app.selectbox, "Add a strategy").select("Softmax").run()
    labelled(with_menu_open(app, 1).button, "Duplicate").click()
    with_menu_open(app, 1)
    labelled(with_menu_open(app, 2).text_input, "Name").set_value(" Bold ")
    with_menu_open(app, 2)
    app.run()
    labelled(with_menu_open(app, 0).button, "Remove").click()
    assert current(with_menu_open(app, 0)).labels() == ["UCB1", "Bold", "Softmax"]


def test_a_bad_number_is_named_and_the_settings_survive():
    app = open_app(shown=SMALL)
    labelled(app.text_input, "Base seed").set_value("-3").run()
    assert "seed is -3; allowed: a whole number from 0" in text_of(app.error)
    assert current(app) == SMALL and boards(app)


@pytest.mark.slow
def test_a_preset_replaces_everything_and_clearing_the_list_nothing():
    app = open_app(shown=SMALL)
    labelled(app.selectbox, "Preset").select("Click rates").run()
    labelled(app.selectbox, "Preset").set_value(None).run()
    assert current(app) == presets.PRESETS["clicks"] and not app.exception


def test_switching_the_kind_of_bandit_keeps_it_valid():
    app = open_app(shown=SMALL)
    labelled(app.toggle, "New arms for every seed").set_value(True).run()
    assert current(app).bandit.means is None
    labelled(app.toggle, "New arms for every seed").set_value(False).run()
    assert current(app) == SMALL
    labelled(app.selectbox, "Rewards").select("Bernoulli: 0 or 1").run()
    assert current(app).bandit.means == (0.1, 0.5, 0.9)
    labelled(app.selectbox, "Rewards").select("Gaussian: mean + noise").run()
    assert current(app) == SMALL


def test_the_arms_table():
    table = pd.DataFrame(
        {"name": ["a", None, None, " c "], "mean": [1, 2, None, 3], "noise": [1, None, None, 2]}
    )
    assert with_arms(Texts(), Bandit(), table) == Bandit(
        means=(1, 2, 3), names=("a", "", "c"), noise=(1, 1, 2)
    )
    with pytest.raises(UserError, match="Row 4 has a name but no true mean"):
        with_arms(Texts(), Bandit(), table.assign(mean=[1, 2, None, None]))
    with pytest.raises(ValueError, match=r"^The true mean of Arm 2 is 2\.0; allowed: a number from 0 to 1"):
        with_arms(Texts(), Bandit("bernoulli"), table)
    with pytest.raises(ValueError, match="The table has 1 arm; allowed: 2 to 1,000"):
        with_arms(Texts(), Bandit(), table.head(1))


@pytest.mark.slow
def test_long_work_waits_for_a_click():
    app = open_app(shown=experiment("ucb1", steps=4500, runs=10_000))
    assert "waits for you" in text_of(app.markdown) and not boards(app)
    labelled(app.button, "Run").click().run()
    assert boards(app)


def test_work_past_the_budget_is_refused_with_what_to_reduce():
    huge = replace(SMALL, steps=1_000_000, runs=100_000)
    app = open_app(shown=huge)
    assert "Reduce the steps" in text_of(app.error) and current(app) == huge
    assert labelled(app.select_slider, "Steps").value == "1,000,000"


@pytest.mark.parametrize(
    ("token", "cause"),
    [(links.encode(SMALL)[:-9], "its end is missing"), (links.pack({"strategies": []}), "strategies is []")],
)
def test_a_damaged_link_says_why_and_offers_the_default(token, cause):
    app = open_app(e=token)
    assert cause in text_of(app.error) and not boards(app)
    labelled(app.button, "Open the default experiment").click().run()
    assert links.decode(address(app)["e"]) == presets.DEFAULT and boards(app)


def test_indonesian_has_its_own_words_and_numbers():
    app = open_app(shown=SMALL, lang="id")
    assert labelled(app.select_slider, "Laju peluruhan β").value == "0,005"
    assert boards(app)[0]["panels"][0]["views"][0][1]["layout"]["separators"] == ",."


def test_an_experiment_too_large_for_a_link_says_so():
    names = [str(7**arm)[-200:] for arm in range(300, 1300)]
    app = open_app(shown=SMALL)
    app.session_state["visit"].edit(experiment("ucb1", steps=5, means=[0] * 1000, names=names))
    assert "too large for a link" in text_of(app.run().warning) and "e" not in address(app)


@pytest.mark.parametrize(
    ("language", "label", "typed", "expected"),
    [
        ("id", "Derau", "0,5", {"noise": 0.5}),
        ("id", "Derau", "0.5", {"noise": 0.5}),
        ("id", "Langkah", "2.000", {"steps": 2000}),
        ("id", "Langkah", "2,5", "Ketik bilangan bulat"),
        ("en", "Noise", "1,000.5", {"noise": 1000.5}),
        ("en", "Noise", "0,5", "Type a number, such as 1,234.5"),
        ("en", "Noise", "nan", "noise is NaN"),
    ],
)
@pytest.mark.slow
def test_typed_numbers_are_read_in_the_pages_language(language, label, typed, expected):
    app = open_app(shown=SMALL, lang=language)
    app.session_state["visit"].part(Preferences).typed_numbers = True
    labelled(app.run().text_input, label).set_value(typed).run()
    if isinstance(expected, str):
        assert expected in text_of(app.error) and current(app) == SMALL
    else:
        assert current(app) == experiment("epsilon_decay", "ucb1", means=[0, 1, 2], **expected)

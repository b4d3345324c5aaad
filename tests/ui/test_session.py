"""Undo, the address, and controls, without a browser."""

import random
from urllib.parse import urlencode

import pytest

from bandit_app import links
from bandit_app.experiments import presets
from tests.support.apps import address, current, experiment, labelled, open_app, plain

OWN = experiment("ucb1", "uniform", means=[0, 1, 2])


def notices(app):
    return [text.value for text in app.markdown if text.value.startswith("Your ") and len(text.value) < 50]


def press(app, label):
    return next(button for button in app.button if plain(button.label).startswith(label)).click().run()


@pytest.mark.parametrize(
    ("page", "query", "button"),
    [
        ("ucb1", {}, "Try it on"),
        ("tune", {}, "Sutton & Barto"),
        ("map", {}, "Open in Compare"),
        ("lesson", {"step": "ucb", "show": "answer"}, "Open in Compare"),
    ],
)
@pytest.mark.slow
def test_a_replaced_bandit_is_announced_and_undo_restores_it(page, query, button):
    app = press(open_app(page, OWN, **query), button)
    assert current(app).bandit != OWN.bandit and "bandit" in notices(app)[0]
    press(app, "Undo")
    assert current(app) == OWN and not notices(app) and address(app) == {"e": links.encode(OWN)}


def test_undo_goes_back_through_presets_until_an_edit_ends_it():
    app = open_app("play", OWN)
    for name in ("clicks", "auer"):
        preset = labelled(app.selectbox, "Preset")
        preset.select_index(list(presets.PRESETS).index(name)).run()
    assert current(press(app, "Undo")) == presets.PRESETS["clicks"] and notices(app)
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    assert not notices(app)


def test_leaving_one_preset_for_another_needs_no_notice():
    app = open_app("play")
    labelled(app.selectbox, "Preset").select("Click rates").run()
    assert current(app) == presets.PRESETS["clicks"] and not notices(app)


def test_keep_ends_the_notice():
    app = press(press(open_app("ucb1", OWN), "Try it on"), "Keep")
    assert current(app).bandit == presets.PRESETS["clicks"].bandit and not notices(app)


def test_an_address_from_before_the_last_edit_changes_nothing():
    app = open_app(shown=OWN)
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    app.query_params["e"] = links.encode(OWN)
    assert current(app.run()).strategies[0].c == 1


def test_a_refused_value_stays_with_its_error_until_the_next_action():
    app = open_app(shown=OWN)
    labelled(app.text_input, "Base seed").set_value("-3").run()
    assert labelled(app.run().text_input, "Base seed").value == "-3" and app.error
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    assert labelled(app.text_input, "Base seed").value == "0" and not app.error


def test_controls_that_were_replaced_are_forgotten():
    app = open_app("play", OWN)
    known = []
    for language in ("id", "en") * 3:
        app.segmented_control[0].set_value(language).run()
        known.append(len(app._session_state._state._new_widget_state.widget_metadata))
    assert known[-1] == known[-3]


@pytest.mark.parametrize(("arms", "fits"), [(500, True), (700, False)])
def test_a_long_link_is_read_whole_but_never_written(arms, fits):
    draw = random.Random(0)
    large = experiment(
        "ucb1",
        steps=5,
        means=[draw.random() for _ in range(arms)],
        noise=[1 + draw.random() for _ in range(arms)],
    )
    assert (len(links.encode(large)) < 14_000) == fits
    app = open_app("play", large, game="3")
    assert current(app) == large
    labelled(app.select_slider, "Bonus weight c").set_value("1").run()
    assert len(urlencode(address(app))) < 13_900 and address(app)["game"] == "3"
    assert ("e" in address(app), not app.warning) == (fits, fits)

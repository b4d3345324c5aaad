from dataclasses import replace

import pandas as pd
import pytest

from bandit_app import links
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui.arms_editor import with_arms
from bandit_app.ui.changes_editor import changes_table, with_changes
from bandit_core import simulate
from bandit_core.document.bandit import Bandit
from bandit_core.document.parameters import Ranged
from tests.support.apps import address, current, experiment, labelled, open_app, plain

RISE_AND_FALL = [{"step": 20, "means": [1, 5, 3]}, {"step": 40, "means": [1, 2, 3]}]
CHANGING = experiment("ucb1", "thompson", means=[1, 2, 3], changes=RISE_AND_FALL)


def table(*rows):
    return pd.DataFrame(rows, columns=["step", "0", "1", "2"])


def warning(app):
    return " ".join(plain(element.value) for element in app.warning)


def test_every_declared_number_has_a_slider_that_reaches_the_link():
    alike, featured = (open_app(shown=experiment("ucb1", steps=3000, runs=2, features=d)) for d in (0, 1))
    for name, parameter in Bandit.parameters.items():
        if isinstance(parameter, Ranged) and parameter.suits(Bandit()):
            app = featured if name == "features" else alike
            slider = labelled(app.select_slider, Texts()(f"controls.{name}.label"))
            stop = next(option for option in slider.options[3:] if option != slider.value)
            slider.set_value(stop).run()
            assert getattr(links.decode(address(app)["e"]).bandit, name) == Texts().read(stop), name


def test_fixed_arms_can_be_dealt_anew_for_every_seed():
    app = open_app(shown=CHANGING)
    labelled(app.toggle, "New order for every seed").set_value(True).run()
    assert links.decode(address(app)["e"]).bandit == replace(CHANGING.bandit, shuffle_start=True)
    labelled(app.toggle, "New arms for every seed").set_value(True).run()
    assert not warning(app) and "New order for every seed" not in [plain(each.label) for each in app.toggle]
    labelled(app.toggle, "New arms for every seed").set_value(False).run()
    assert current(app).bandit.shuffle_start and not app.exception


def test_only_settings_with_an_effect_have_controls():
    def labels(**bandit):
        return {plain(slider.label) for slider in open_app(shown=experiment("ucb1", **bandit)).select_slider}

    drawn = labels(rewards="bernoulli")
    assert drawn - labels(rewards="bernoulli", means=[0.1, 0.2]) == {
        "Arms",
        "True chances from Beta(a, b): a",
        "True chances from Beta(a, b): b",
    }
    assert labels() - drawn == {"Centre of the means", "Spread of the means", "Noise"}


def test_the_beta_shape_and_the_unscored_steps_are_set_and_the_scored_share_survives_other_steps():
    app = open_app(shown=experiment("ucb1", rewards="bernoulli"))
    labelled(app.select_slider, "True chances from Beta(a, b): b").set_value("30").run()
    labelled(app.select_slider, "Unscored steps").set_value("30").run()
    labelled(app.select_slider, "Steps").set_value("20").run()
    assert (current(app).bandit.beta_shape, current(app).score_from) == ((1, 30), 10)


def test_the_changes_table_shows_what_changes_and_reads_back():
    shown = changes_table(CHANGING.bandit)
    assert shown.astype(object).fillna("").to_numpy().tolist() == [[20, "", 5, ""], [40, "", 2, ""]]
    assert with_changes(Texts(), CHANGING.bandit, shown) == CHANGING.bandit
    untidy = table([40, None, 2, None], [None] * 4, [30, None, None, None], [20, None, 5, 3])
    assert with_changes(Texts(), CHANGING.bandit, untidy) == CHANGING.bandit
    assert with_changes(Texts(), CHANGING.bandit, table()).changes is None


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[5, 0.1, None, None], [None, 0.2, None, None]], "Row 2 has means but no step"),
        ([[5, 0.1, None, None], [5, None, 0.2, None]], "Step 5 has two rows"),
        ([[9, None, 7, None], [5, 0.1, None, None]], "“B” in row 1 is 7.0; allowed: a number from 0 to 1"),
        ([[0, 0.1, None, None]], "“After step” in row 1 is 0.0; allowed: a whole number from 1"),
    ],
)
def test_a_bad_change_is_named_in_the_tables_words(rows, message):
    coins = Bandit("bernoulli", (0.1, 0.2, 0.3), names=("A", "B", "C"))
    with pytest.raises((UserError, ValueError), match=message):
        with_changes(Texts(), coins, table(*rows))


def test_changes_follow_their_arms_when_rows_are_deleted_edited_and_added():
    rows = pd.DataFrame({"arm": [1, 2, None], "name": "", "mean": [2, 4, 9], "noise": 1})
    assert with_arms(Texts(), CHANGING.bandit, rows).changes == ((20, (5, 4, 9)), (40, (2, 4, 9)))


def test_changes_survive_switching_the_kind_of_bandit_and_back():
    app = open_app(shown=CHANGING)
    labelled(app.selectbox, "Rewards").select("Bernoulli: 0 or 1").run()
    assert current(app).bandit.changes == ((20, (0.1, 0.9, 0.5)), (40, (0.1, 0.3, 0.5)))
    labelled(app.selectbox, "Rewards").select("Gaussian: mean + noise").run()
    labelled(app.toggle, "New arms for every seed").set_value(True).run()
    labelled(app.toggle, "New arms for every seed").set_value(False).run()
    assert current(app) == CHANGING


IGNORING = experiment({"kind": "thompson", "prior_sd": 3}, "ucb1", rewards="bernoulli", center=0.02)


@pytest.mark.parametrize("page", ["compare", "thompson", "replay", "tune", "map"])
@pytest.mark.slow
def test_settings_without_effect_are_named_on_the_page(page):
    said = warning(open_app(page, IGNORING))
    assert "Centre of the means has no effect on Bernoulli arms." in said
    assert "Thompson sampling: Prior" in said


@pytest.mark.filterwarnings("ignore::bandit_core.NoEffectWarning")
@pytest.mark.parametrize("shown", [IGNORING, replace(CHANGING, steps=30)], ids=["bernoulli", "late change"])
def test_reset_removes_what_has_no_effect_and_keeps_the_numbers(shown):
    app = open_app(shown=shown, lang="id")
    assert "tidak berpengaruh" in warning(app) and current(app) == shown
    labelled(app.button, "Atur ulang").click().run()
    assert not app.warning
    assert simulate(current(app)).summary()["strategies"] == simulate(shown).summary()["strategies"]


@pytest.mark.parametrize(
    ("typed", "steps"), [("2,000", 2000), ("1e3", 1000), ("50k", 60), ("70.5", 60), ("2.000", 60), ("", 60)]
)
def test_a_typed_count_is_read_whole_or_refused(typed, steps):
    app = labelled(open_app("compare", experiment("ucb1")).toggle, "Type exact numbers").set_value(True).run()
    labelled(app.text_input, "Steps").set_value(typed).run()
    assert (current(app).steps, bool(app.error)) == (steps, steps == 60)

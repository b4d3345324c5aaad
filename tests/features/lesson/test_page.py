import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from bandit_app.experiments.presets import LESSON_MEANS
from bandit_app.features.lesson.path import STEPS
from tests.support.apps import boards, current, open_app, plain
from tests.support.server import ROOT

WORKSHOP_LINKS = re.findall(
    r"\]\((http://localhost:8501[^)]*)\)",
    "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("workshop.md", "experiments.md")),
)


def text(elements):
    return " ".join(plain(element.value) for element in elements)


def click(app, name):
    next(button for button in app.button if name in (button.key or "")).click().run()
    assert not app.exception


def params(app):
    return app.session_state["visit"].page_params["lesson"]


def test_it_asks_before_it_tells():
    app = open_app("lesson", step="example")
    assert "2.0399" not in text(app.markdown)
    app.radio[0].set_value("UCB1").run()
    click(app, "forward")
    assert "Decaying ε earns 2.0399 per step and UCB1 earns 2.0953" in text(app.markdown)
    assert "You predicted right" in text(app.success)
    assert params(app) == {"step": "example", "guess": "1", "show": "answer"}


def test_the_example_in_indonesian():
    assert re.search("2,0399.*2,0953", text(open_app("lesson", lang="id").markdown))


def test_the_slider_leaves_the_prediction_and_its_mark_alone():
    app = open_app("lesson", step="tuning", show="answer", guess="1")
    for c in ("4", "3"):
        app.select_slider[0].set_value(c).run()
    for shown in (app, open_app("lesson", **params(app))):
        assert text(shown.success) == "You predicted right: **UCB1, c = 1**"
        assert "The question was about 1. At 3, the answer is: **UCB1, c = 2**" in text(shown.markdown)
    click(app, "back")
    assert "against c = 1:" in plain(app.radio[0].label)
    assert plain(app.radio[0].value) == "UCB1, c = 1"


def test_the_next_step_starts_afresh_even_if_the_slider_moved_at_the_same_moment():
    app = open_app("lesson", step="noise", show="answer", guess="1")
    assert text(app.warning) == "You predicted “UCB1, c = 1”. The answer: **UCB1, c = 2**"
    app.select_slider[0].set_value("1")
    click(app, "forward")
    assert params(app) == {"step": "change"}
    assert app.radio[0].value is None


@pytest.mark.parametrize("name", [name for name in STEPS if name not in ("example", "untried-arms")][::4])
@pytest.mark.slow
def test_compare_gets_the_experiment_on_screen(name):
    app, step = open_app("lesson", step=name, show="answer"), STEPS[name]
    click(app, "compare")
    assert app.session_state["visit"].page == "compare"
    assert current(app).bandit == step.demo.build(step.control.default).bandit
    assert [s.settings for s in current(app).strategies] == [
        s.settings for s in step.demo.build(step.control.default).strategies
    ]


def test_the_example_opens_in_compare_with_many_seeds():
    app = open_app("lesson", show="answer")
    click(app, "compare")
    assert (current(app).bandit.means, current(app).runs) == (tuple(LESSON_MEANS), 500)


def test_the_faulty_strategy_is_cured_and_stays_out_of_compare():
    app = open_app("lesson", step="untried-arms", show="answer")
    assert "never tries the best arm" in text(app.markdown)
    click(app, "forward")
    assert "With a first round, regret falls" in text(app.markdown)
    assert [style["name"] for style in boards(app)[-1]["legend"]] == ["UCB1", "UCB1, no first round"]
    click(app, "compare")
    assert [strategy.kind for strategy in current(app).strategies] == ["ucb1"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"step": "<b>x</b>"}, 'step to "<b>x</b>"; allowed: example, seeds'),
        ({"show": "cure"}, 'show to "cure"; allowed: question, answer.'),
        ({"guess": "2", "show": "answer"}, 'guess to "2"; allowed: a whole number from 0 to 1'),
        ({"value": "1.5"}, 'value to "1.5"; allowed: a whole number from 0 to 100'),
        ({"step": "noise", "value": "nan"}, 'value to "nan"; allowed: a number from 0.25 to 6'),
        ({"step": "noise", "asked": "7"}, 'asked to "7"; allowed: a number from 0.25 to 6'),
        ({"step": "seeds", "value": "1e9"}, "from 1 to 2,000"),
    ],
)
@pytest.mark.slow
def test_a_bad_link_names_the_cause_and_offers_a_way_out(query, cause):
    app = open_app("lesson", **query)
    assert cause in text(app.error)
    next(button for button in app.button if "defaults" in button.label).click().run()
    assert "2.0399" in text(app.markdown) and not app.error


def test_the_workshop_plan_links_every_step():
    assert {dict(parse_qsl(urlsplit(link).query)).get("step") for link in WORKSHOP_LINKS} >= set(STEPS)


@pytest.mark.parametrize("link", sorted(set(WORKSHOP_LINKS)))
@pytest.mark.slow
def test_every_link_of_the_workshop_plan_opens(link):
    parts = urlsplit(link)
    page = parts.path.strip("/") or "compare"
    app = open_app(page, **dict(parse_qsl(parts.query)))
    assert not app.error
    assert app.session_state["visit"].page == page

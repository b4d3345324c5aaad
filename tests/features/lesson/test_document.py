"""Lessons as documents: what they mean, what is refused, and that their text stays text."""

import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as some

from bandit_app import links
from bandit_app.experiments.presets import PRESETS
from bandit_app.features.lesson import library, moves
from bandit_app.features.lesson.document import CHARTS, MAX_BYTES, read_file, read_lesson
from bandit_app.features.lesson.own_steps import described
from bandit_app.features.lesson.path import STEPS
from bandit_app.features.lesson.preview import over_budget
from bandit_app.features.lesson.rich import written
from bandit_app.features.lesson.sliders import settings_of
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.visit import Visit
from bandit_core import ExperimentError, simulate
from tests.support.apps import experiment, plain
from tests.support.server import ROOT

EN = Texts()
EXAMPLE = (ROOT / "examples" / "lesson.json").read_bytes()
PAIR = {"strategies": [{"kind": "ucb1"}, {"kind": "uniform"}]}


def refusal(data, t=EN):
    with pytest.raises((UserError, ExperimentError)) as caught:
        read_file(data if isinstance(data, bytes) else json.dumps(data).encode())
    return names.error_text(t, caught.value)


def test_the_built_in_lesson_is_a_document_of_every_step_and_the_hour_is_part_of_it():
    assert list(library.shipped()["full"].steps) == ["game", *STEPS, "tournament"]
    assert list(library.newcomers().steps) == list(STEPS)
    hour = list(library.shipped()["hour"].steps)
    assert hour == [name for name in library.shipped()["full"].steps if name in hour]


@pytest.mark.parametrize("name", library.shipped())
def test_a_shipped_lesson_is_in_every_language_and_within_the_budget(name):
    lesson = library.linked(name)
    assert set(lesson.document["title"]) == set(LANGUAGES)
    for step in lesson.steps.values():
        assert step.idea(EN) != step.idea(Texts("id")) or not step.idea(EN)
        assert not over_budget(EN, step)


def test_the_examples_explanation_is_what_its_simulation_finds():
    step = read_file(EXAMPLE).steps["3"]
    assert step.choices(EN, step.usual)[step.answer(simulate(step.experiment(EN)))].plain == "UCB1, c = 1.5"
    assert [strategy.c for strategy in step.experiment(EN, 0.25).strategies] == [0.25, 4]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_the_same_lesson(encoding):
    assert read_file(EXAMPLE.decode().encode(encoding)).document == json.loads(EXAMPLE)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({}, "title is missing"),
        ("text", "an object"),
        ({"title": "x" * 101}, "at most 100"),
        ({"title": "x", "text": "x" * 2001}, "at most 2,000"),
        ({"title": {"fr": "x"}}, "only the keys en, id"),
        ({"title": "x", "questoin": {}}, "questoin"),
        ({"builtin": "nope"}, "one of example, seeds"),
        ({"builtin": "decay"}, "only once"),
        ({"activity": "game", "bandit": {"drift": 0.1}}, "plain arms"),
        ({"activity": "game", "bandit": {"arms": 13}}, "from 2 to 12"),
        ({"title": "x", "question": {"kind": "winner"}}, "two strategies"),
        ({"title": "x", "question": {"kind": "choice", "choices": ["a"]}}, "2 to 8"),
        ({"title": "x", "question": {"kind": "choice", "choices": ["a", "b"], "answer": 2}}, "from 0 to 1"),
        ({"title": "x", "slider": {"setting": "noise"}}, "needs an experiment"),
        ({"title": "x", "experiment": {"strategies": [{"kind": "ucb1", "c": -1}]}}, "strategies[0].c"),
        ({"title": "x", "experiment": PAIR, "slider": {"strategy": 0, "setting": "q"}}, "one of c"),
        ({"title": "x", "experiment": PAIR, "slider": {"strategy": 1, "setting": "c"}}, "no setting"),
        ({"title": "x", "experiment": PAIR, "charts": ["pie"]}, "one of regret"),
    ],
)
def test_a_bad_step_is_named_with_its_cause(step, cause):
    document = {"steps": [{"builtin": "decay"}, step]}
    assert refusal(document).startswith("Step 2 ") and cause in refusal(document)
    assert refusal(document, Texts("id")).startswith("Bagian 2 ")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PAIR, "not a lesson"),
        ({"version": 2, "steps": []}, "newer release"),
        ({"steps": []}, "1 to 60"),
        ({"steps": [{"title": "x"}] * 61}, "1 to 60"),
        pytest.param(b" " * (MAX_BYTES + 1), "at most 1 MB", id="large"),
        (b"{", "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


VALUES = some.sampled_from([None, True, -1, 1.0, 0.5, "", "c", "\ud800", [], ["a", 1], {}, {"en": 1}, [[]]])


@given(some.data())
def test_any_damaged_lesson_is_refused_or_can_be_shown(data):
    part = document = json.loads(EXAMPLE)
    for depth in range(6):
        key = data.draw(some.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not isinstance(part[key], dict | list) or (depth > 1 and data.draw(some.booleans())):
            break
        part = part[key]
    part[key] = data.draw(VALUES)
    try:
        lesson = read_lesson(document)
    except (UserError, ExperimentError) as error:
        assert names.error_text(EN, error)
    else:
        assert all(step.title(EN) and step.prompt(EN, step.usual) for step in lesson.steps.values())


@pytest.mark.parametrize("preset", PRESETS)
def test_every_offered_slider_reaches_both_of_its_ends(preset):
    settings = settings_of(PRESETS[preset])
    assert len({setting.label(EN) for setting in settings}) == len(settings)
    for setting in settings:
        control = setting.control()
        assert setting.at(control.default) == PRESETS[preset]
        assert setting.at(control.low) != setting.at(control.high)


def test_every_chart_has_a_name():
    assert len({EN(f"lesson.chart.{name}") for name in CHARTS}) == len(CHARTS)


def test_a_step_past_the_budget_is_flagged():
    step = read_lesson({"steps": [{"title": "x", "experiment": PAIR | {"steps": 10**6, "runs": 10**4}}]})
    assert "cannot simulate" in over_budget(EN, step.steps["1"])


def test_choices_show_the_settings_that_matter_and_a_formula_as_mathematics():
    ucb, formula = described(EN, experiment("ucb1", {"kind": "formula", "score": "Q + 1/sqrt(N)"}))
    assert ucb.plain == "UCB1, c = 2"
    assert formula.plain == "Formula: Q + 1/sqrt(N)"
    assert "<mfrac>" in formula.html and r"$Q + \frac{1}{\sqrt{N}}$" in formula.markdown


def test_emphasis_and_mathematics_work_and_prices_are_no_mathematics():
    text = written("A *b* **c** $x^2$, for $5 or $10")
    assert text.html.startswith("A <em>b</em> <strong>c</strong> <math>") and "for $5 or $10" in text.html
    assert text.markdown == r"A *b* **c** $x^2$, for \$5 or \$10"


@pytest.mark.parametrize(
    "text", ["<img src=x>", "[a](https://example.org)", "![a](x)", "# a", "`a`", ":red[a]", "www.example.org"]
)
def test_links_images_and_html_stay_text(text):
    rich = written(text)
    assert rich.plain == plain(rich.markdown) == text != rich.markdown and "<" not in rich.html


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<img/src=x>}",
        r"\href{x}{y}",
        r"\style{top:0}{x}",
        r"\color{red}x",
        r"\frac{",
        r"\def\a{\a\a}\a",
    ],
)
def test_mathematics_brings_no_other_markup(latex):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(html := written(f"${latex}$").html)
    assert html and all(tag.startswith("m") and not attributes for tag, attributes in found)


def test_a_linked_lesson_opens_at_its_first_step_and_keeps_its_predictions_to_itself():
    visit, first = Visit(), links.pack(json.loads(EXAMPLE))
    visit.arrive("lesson")
    moves.open_lesson(visit, first)
    assert moves.screen_of(visit) == ("game", "question")
    moves.move(visit, 1)
    moves.edit(visit, "decay", guess=1)
    moves.move(visit, 2)
    moves.move(visit, -1)
    assert visit.params() == {"lesson": first, "step": "decay", "show": "answer", "guess": "1"}
    moves.move(visit, 1)
    moves.open_lesson(visit, "hour")
    moves.go(visit, "decay")
    assert visit.params() == {"lesson": "hour", "step": "decay"}


@pytest.mark.parametrize("formula", ["2*c*N", "Q+2*sqrt(t)*(1/N)", "Q**2 + N**2"])
def test_the_stars_of_a_typed_formula_are_kept(formula):
    assert written(f"*Try* {formula}, **now**").html == f"<em>Try</em> {formula}, <strong>now</strong>"


def test_mathematics_keeps_its_words_and_its_spaces():
    assert "N&lt;k&nbsp;then" in written(r"$\text{if N<k then}$").html
    assert '<mi>ln</mi><mspace width="0.167em"></mspace><mi>t</mi>' in written(r"$\ln t$").html
    assert 'width="1em"' in written(r"$a \quad b$").html
    assert "width" not in written(r"$a \hspace{999em} b$").html


@pytest.mark.parametrize("command", ["beta", "frac12", "rho", "theta"])
def test_a_backslash_that_json_swallowed_is_named(command):
    file = '{"steps": [{"title": "a", "text": "One\\tor $x$ and $2 \\' + command + '$"}]}'
    assert refusal(file.encode()).startswith("Step 1 of the lesson: The mathematics in text has lost a")
    assert read_file(file.replace(f"\\{command}", f"\\\\{command}").encode()).steps


@pytest.mark.parametrize(
    ("score", "symbols"),
    [
        ("Q + 2*sqrt(ln(t)/N)", "Q+2ln(t)N"),
        ("beta(S + 1, N - S + 1)", "Beta(S+1,N−S+1)"),
        ("max(Q, abs(V)) + exp(-N) + min(t, K)", "max(Q,|V|)+exp(−N)+min(t,K)"),
        ("if(N < 3, 9, Q) + 1", "{9N&lt;3Qotherwise+1"),
    ],
)
def test_a_room_is_shown_every_symbol_of_a_formula(score, symbols):
    (choice,) = described(EN, experiment({"kind": "formula", "score": score}))
    assert re.sub(r"<.*?>|&nbsp;", "", choice.html) == f"Formula: {symbols}"

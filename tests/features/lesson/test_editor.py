"""The draft, and the pages that edit and teach it."""

import json

import pytest

from bandit_app import links
from bandit_app.features.lesson.document import as_json, read_file
from bandit_app.features.lesson.draft import Draft, step_about, with_choices, with_experiment
from bandit_app.features.lesson.moves import lesson_named
from bandit_app.text.i18n import Texts, UserError
from bandit_app.visit import Visit
from tests.support.apps import experiment, labelled, open_app, plain
from tests.support.server import ROOT

EN = Texts()
EXAMPLE = (ROOT / "examples" / "lesson.json").read_text(encoding="utf-8")


def drafted(*titles):
    draft = Draft()
    for title in titles:
        draft.add({"title": title})
    return draft


def titles(draft):
    return "".join(entry["title"] for entry in draft.entries.values())


def test_a_late_action_stays_with_its_step_and_a_removal_can_be_taken_back():
    draft = drafted(*"abc")
    a, b, c = draft.identities
    draft.move(c, -1)
    draft.move(a, -1)
    draft.remove(a)
    draft.remove(a)
    draft.change(a, lambda entry: entry | {"title": "late"})
    assert titles(draft) == "cb" and draft.identities == [c, b]
    draft.undo()
    assert titles(draft) == "acb"


@pytest.mark.parametrize("other", [None, experiment("thompson")], ids=["removed", "replaced"])
def test_a_steps_experiment_comes_back_with_its_slider_and_question(other):
    draft = Draft()
    draft.add(step_about(Texts(), experiment("ucb1", "uniform")))
    written = draft.entries[step := draft.opened]
    draft.change(step, lambda entry: with_experiment(entry, other))
    assert "question" not in draft.entries[step]
    draft.change(step, lambda entry: entry | {"title": "Typed meanwhile"})
    draft.bring_back(step)
    assert draft.entries[step] == written | {"title": "Typed meanwhile"} and not draft.displaced


def test_a_question_written_meanwhile_outlasts_the_return_of_the_experiment():
    draft, own = Draft(), {"kind": "choice", "text": "Mine", "choices": ["a", "b"]}
    draft.add(step_about(Texts(), experiment("ucb1", "uniform")))
    draft.change(step := draft.opened, lambda entry: with_experiment(entry, None))
    draft.change(step, lambda entry: entry | {"question": own})
    draft.bring_back(step)
    assert "experiment" in draft.entries[step] and draft.entries[step]["question"] == own


def test_a_refused_edit_or_file_leaves_the_draft_alone():
    draft = drafted(*"ab")
    with pytest.raises(UserError, match="Step 2"):
        draft.change(draft.identities[1], lambda entry: entry | {"title": " "})
    with pytest.raises(UserError, match="Step 1"):
        draft.replace({"steps": [{}]})
    assert titles(draft) == "ab"


def test_a_step_from_compare_joins_what_another_tab_has_written():
    draft = drafted("a")
    for _ in range(2):
        draft.add_later({"title": "c"})
    draft.recall(as_json(drafted(*"ab").lesson.document))
    assert titles(draft) == "abc" and draft.edit


def test_what_the_browser_kept_is_not_overwritten_if_it_cannot_be_read():
    draft = Draft()
    with pytest.raises(UserError):
        draft.recall("{")
    assert draft.known and draft.edit is None


@pytest.mark.parametrize(
    ("typed", "answer"), [("b\n\na\nc", 0), ("a\nbee\nc", 1), ("a\nc", None), ("x\na\nc", None)]
)
def test_the_right_answer_follows_its_choice(typed, answer):
    assert with_choices(EN, {"choices": ["a", "b", "c"], "answer": 1}, typed)["answer"] == answer


def test_a_reworded_choice_keeps_its_other_language_and_never_takes_that_of_another():
    one, two = {"en": "One", "id": "Satu"}, {"en": "Two", "id": "Dua"}
    question = {"choices": [one, two]}
    assert with_choices(EN, question, "Just one\nTwo")["choices"] == [{"en": "Just one", "id": "Satu"}, two]
    assert with_choices(EN, question, "Three\nOne")["choices"] == ["Three", one]


def test_another_experiment_drops_only_what_no_longer_applies():
    entry = step_about(EN, experiment("ucb1", "uniform"))
    kept, dropped = (with_experiment(entry, e) for e in (experiment("ucb1", "exp3"), experiment("softmax")))
    assert (kept["slider"], kept["question"]) == (entry["slider"], entry["question"])
    assert dropped["slider"] is dropped["question"] is None


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "id"])
def test_the_editor_draws_the_form_of_every_kind_of_step(language):
    app = open_app("editor", lang=language)
    draft = app.session_state["visit"].part(Draft)
    draft.recall(EXAMPLE)
    for identity in draft.identities:
        draft.opened = identity
        app.run()
        assert not app.exception and not app.error and not app.warning
    assert draft.lesson.document == json.loads(EXAMPLE)


@pytest.mark.slow
def test_a_lesson_too_long_for_a_link_is_taught_from_the_draft():
    app = open_app("editor")
    draft = app.session_state["visit"].part(Draft)
    noise = [" ".join(str(hash((step, n)) % 10**9) for n in range(190)) for step in range(20)]
    draft.recall(as_json({"steps": [{"title": "x", "text": text} for text in noise]}))
    assert "too long for a link" in app.run().info[0].value
    labelled(app.button, "Teach it").click().run()
    assert app.session_state["visit"].params("lesson") == {"lesson": "draft"}
    assert noise[0] in [each.value for each in app.markdown]
    with pytest.raises(UserError, match="Ask for the lesson's file"):
        lesson_named(Visit(), "draft")


@pytest.mark.slow
def test_a_linked_lesson_asks_before_it_tells_on_every_screen():
    app, seen = open_app("lesson", lesson=links.pack(json.loads(EXAMPLE))), {}
    for screen in read_file(EXAMPLE.encode()).path:
        assert not app.exception and not app.error
        seen[screen] = " ".join(plain(each.value) for each in (*app.markdown, *app.info))
        next(button for button in app.button if "forward" in button.key).click().run()
    for step, told in (("3", "plainly worse"), ("3", "wins."), ("4", "stays random"), ("4", "The answer")):
        assert told in seen[step, "answer"] and told not in seen[step, "question"]

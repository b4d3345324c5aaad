"""A lesson from its first click to the page for the class. All names are made up."""

import re

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import (
    PHONE,
    SMALL_PROJECTOR,
    nudge,
    photograph,
    scrolls_sideways,
    settle,
    type_in,
    verdict,
)
from tests.support.classroom import SMALL_PHONE, forward, join_room, shows, start_room
from tests.support.server import ROOT
from tests.support.tab import PATIENCE, press

pytestmark = pytest.mark.browser

DUEL = experiment("ucb1", {"kind": "formula", "score": "-Q + 1/sqrt(N)"}, means=[0, 1, 2])
MARKUP = "<b>x</b> ![i](x)"


def write(page, label, text):
    type_in(page.get_by_role("textbox", name=label, exact=True), text)
    page.keyboard.press("Tab")
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click(timeout=PATIENCE)
    page.get_by_role("option", name=option).click()
    settle(page)


def add(page, label, heading):
    press(page, label)
    shows(page, heading)
    settle(page)


def saved(page, label, path):
    with page.expect_download(timeout=PATIENCE) as download:
        press(page, label)
    download.value.save_as(path)
    return path


def write_five_steps(page):
    add(page, "Add to my lesson", "1. UCB1 · Formula")
    write(page, "Title of the lesson", "Week 3")
    write(page, "Title of the step", "Bold or careful?")
    write(page, "Text, before the reveal", f"Think *hard* about $c^2$. {MARKUP}")
    write(page, "Explanation, after the reveal", "The formula seeks the worst arm.")
    photograph(page, "own-1-editor")
    add(page, "A question", "2. A question")
    write(page, "Question", "How does regret grow?")
    write(page, "Choices, one on each line", "Like $\\ln t$\nLike $t$")
    choose(page, "Right answer", "B. Like")
    add(page, "A text", "3. A new step")
    choose(page, "Add the game", "The tournament")
    choose(page, "Add the game", "The worked example")
    shows(page, "5. The worked example")
    page.get_by_role("button", name="Up", exact=True).last.click()
    shows(page, "5. The tournament")
    settle(page)


def vote(phones, choices):
    for phone, choice in zip(phones, choices, strict=True):
        phone.locator(".ba-phone-choices button").nth(choice).tap(timeout=PATIENCE)
        shows(phone, "Counted.")


def test_a_lesson_is_written_saved_opened_elsewhere_and_taught_to_three_phones(server, visit, tmp_path):
    author = visit(f"{server}/?e={links.encode(DUEL)}")
    write_five_steps(author)
    author.reload()
    shows(author, "5. The tournament")
    file = saved(author, "Download the file", tmp_path / "week-3.json")
    author.get_by_role("button", name="Teach it", exact=True).click()
    shows(author, MARKUP)
    expect(author.locator("[role=radiogroup] .katex")).to_have_count(1, timeout=PATIENCE)
    photograph(author, "own-2-lesson")
    author.close()

    projector = visit(f"{server}/host", SMALL_PROJECTOR)
    projector.get_by_text("Open a lesson file").click(timeout=PATIENCE)
    projector.locator("input[type=file]").set_input_files(file)
    expect(projector.get_by_role("combobox", name="Lesson")).to_have_value(
        "Week 3 (5 steps)", timeout=PATIENCE
    )
    code = start_room(projector)
    phones = [
        visit(f"{server}/join?room={code}", SMALL_PHONE, settled=False, has_touch=True) for _ in range(3)
    ]
    for phone, nickname in zip(phones, ("Otter", "Heron", "Ibis"), strict=True):
        join_room(phone, nickname)

    forward(projector)
    vote(phones, (1, 1, 0))
    for page in (projector, phones[0]):
        shows(page, MARKUP)
        assert page.locator("math mfrac").count() == 1 and "worst arm" not in page.content()
    photograph(projector, "own-3-question")
    press(projector, "Vote again")
    for phone in phones:
        shows(phone, "Second vote")
    vote(phones, (0, 1, 0))
    photograph(phones[0], "own-3-phone")
    forward(projector)
    shows(projector, "1 (33%)2 (67%)", ".ba-room-right")
    shows(phones[0], "You were right.")
    photograph(projector, "own-4-votes")
    forward(projector)
    shows(projector, "worst arm")
    before = verdict(projector)
    nudge(projector, "UCB1: c")
    expect(projector.locator(".st-key-verdict")).not_to_have_text(before, timeout=PATIENCE)
    photograph(projector, "own-5-answer")

    projector.get_by_role("button", name="Ask", exact=True).click()
    shows(projector, "Which strategy wins, with")
    settle(projector)
    assert not projector.locator(".st-key-verdict").count()
    photograph(projector, "own-6-asking")
    press(projector, "Ask the room")
    shows(phones[0], "Extra question 1")
    settle(projector)
    for _ in range(2):
        projector.keyboard.press("PageDown")
    press(projector, "Sweep the slider")
    projector.get_by_role("button", name="Stop").wait_for(timeout=PATIENCE)
    projector.keyboard.press("PageDown")
    shows(phones[0], "How does regret grow?")
    vote(phones, (1, 0, 1))
    forward(projector)
    shows(phones[1], "Not this time.")
    forward(projector)
    shows(phones[2], "A new step")
    forward(projector)
    shows(phones[2], "The worked example")
    forward(projector)
    shows(phones[2], "You did not vote")
    for _ in range(2):
        forward(projector)
    phones[2].locator("[data-screen=entry]").wait_for(timeout=PATIENCE)

    projector.locator(".st-key-room-menu button").first.click()
    projector.get_by_role("tab", name="Download or end").click(timeout=PATIENCE)
    handout = visit(saved(projector, "Page for the class", tmp_path / "class.html").as_uri(), settled=False)
    shows(handout, "The formula seeks the worst arm.")
    handout.locator(".js-plotly-plot").first.wait_for(timeout=PATIENCE)
    photograph(handout, "own-7-handout")
    handout.get_by_role("link", name="Explore this yourself").first.click()
    shows(handout, "UCB1 wins.", ".st-key-verdict")


def test_the_editor_keeps_its_draft_through_a_bad_file_a_preview_and_a_second_tab(server, visit):
    page = visit(f"{server}/lesson", PHONE)
    press(page, "Lessons")
    press(page, "Write your own")
    page.get_by_text("Open a file, or start again").click(timeout=PATIENCE)
    page.locator("input[type=file]").set_input_files(ROOT / "examples" / "lesson.json")
    shows(page, "3. Bold or careful?")
    settle(page)
    bad = {"name": "bad.json", "mimeType": "application/json", "buffer": b'{"steps": [{"title": "a"}, {}]}'}
    page.locator("input[type=file]").set_input_files(bad)
    shows(page, "Step 2 of the lesson: title is missing")
    page.get_by_role("button", name="Remove", exact=True).first.dblclick()
    shows(page, "1. Let ε decay")
    settle(page)
    shows(page, "4. The tournament")
    assert not scrolls_sideways(page)
    photograph(page, "own-8-editor-phone")
    page.get_by_role("button", name="Preview").nth(2).click()
    shows(page, "how does regret grow")
    press(page, "Back to Write a lesson")
    shows(page, "4. The tournament")

    second = page.context.new_page()
    second.set_viewport_size(page.viewport_size)
    second.goto(f"{server}/editor")
    add(second, "A text", "5. A new step")
    shows(page, "5. A new step")
    second.goto(f"{server}/host?lesson=draft")
    expect(second.get_by_role("combobox", name="Lesson")).to_have_value(
        re.compile("5 steps"), timeout=PATIENCE
    )
    start_room(second)
    second.close()
    add(page, "A text", "6. A new step")
    press(page, "Teach it in a room")
    press(page, "in this room")
    expect(page.get_by_role("button", name="in this room")).to_have_count(0, timeout=PATIENCE)
    forward(page)
    expect(page.get_by_role("combobox", name="Activity")).to_have_value("1/5 · Let ε decay")

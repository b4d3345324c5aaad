import re

import pytest
from playwright.sync_api import expect

from bandit_app.features.lesson.path import STEPS
from bandit_app.text.i18n import LANGUAGES, Texts
from tests.support.browser import PHONE, SMALL_PROJECTOR, nudge, scrolls_sideways, settle, verdict
from tests.support.tab import address, press, throttle

pytestmark = pytest.mark.browser
PATIENCE = 60_000
LOWEST_EDGE = """() => {
    const parts = document.querySelectorAll('.ba-card, .st-key-lesson-compare, .st-key-lottery-replay');
    return Math.max(...[...parts].map((part) => part.getBoundingClientRect().bottom));
}"""
CLIPPED = """(field, texts) => texts.filter((text) => {
    field.value = text;
    return field.scrollWidth > field.clientWidth;
})"""


def shows(page, selector, words):
    expect(page.locator(selector)).to_contain_text(words, timeout=PATIENCE)


def is_at(page, screen):
    expect(page.locator(".ba-clicker")).to_have_attribute("data-screen", screen, timeout=PATIENCE)


def charts_drawn(page):
    expect(page.locator(".st-key-lesson-answer .ba-card[data-drawn]")).to_have_count(2, timeout=PATIENCE)


def test_a_lecturer_walks_the_whole_lesson_on_a_small_projector(server, visit):
    """In Indonesian, whose texts are the longer ones."""
    t, page = Texts("id"), visit(f"{server}/lesson?step=example&projector=1&lang=id", SMALL_PROJECTOR)
    findings = {}
    for name, step in STEPS.items():
        shows(page, ".st-key-lesson-question", t(f"lesson.{name}.idea").split("**")[0])
        is_at(page, f"{name}/question")
        page.locator(".st-key-lesson-question [role=radiogroup] label").first.click()
        expect(page).to_have_url(re.compile("guess=0"), timeout=PATIENCE)
        for show, part in [("answer", "takeaway"), ("cure", "remedy")][: 2 if step.cure else 1]:
            page.keyboard.press("PageDown")
            is_at(page, f"{name}/{show}")
            shows(page, ".st-key-lesson-takeaway", t(f"lesson.{name}.{part}").replace("**", ""))
            expect(page.locator(".st-key-lesson-question")).to_have_count(0, timeout=PATIENCE)
            charts_drawn(page)
            assert page.evaluate(LOWEST_EDGE) <= SMALL_PROJECTOR[1], name
            findings[name, part] = verdict(page)
            if part == "takeaway":
                shows(page, ".st-key-lesson-mark", "Anda")
        page.keyboard.press("PageDown")
    shows(page, ".st-key-lesson-question", t("lesson.example.idea").split("**")[0])
    assert re.search("2,0399.*2,0953", findings["example", "takeaway"])
    assert len(set(findings.values())) == len(findings)


def test_a_phone_predicts_moves_the_slider_and_reloads(server, visit):
    page = visit(f"{server}/lesson?step=tuning", PHONE, has_touch=True, is_mobile=True)
    assert not scrolls_sideways(page)
    page.locator("[role=radiogroup] label", has_text="c = 1").tap()
    settle(page)
    page.get_by_role("button", name="Reveal").tap()
    shows(page, ".st-key-lesson-mark", "You predicted right")
    settle(page)
    nudge(page, "Bonus weight c", "End")
    shows(page, ".st-key-lesson-takeaway", "At 5, the answer is: UCB1, c = 2")
    shows(page, ".st-key-lesson-mark", "You predicted right: UCB1, c = 1")
    assert not scrolls_sideways(page)
    assert verdict(visit(page.url)) == verdict(page)
    titles = [f"18/18 · {Texts(code)(f'lesson.{name}.title')}" for code in LANGUAGES for name in STEPS]
    assert page.locator(".st-key-lesson-navigation input").evaluate(CLIPPED, titles) == []


def test_the_clicker_works_wherever_the_focus_is_and_a_double_tap_counts_once(server, visit):
    page = visit(f"{server}/lesson?step=tuning&projector=1&lang=id&guess=0", SMALL_PROJECTOR)
    expect(page.locator(".ba-clicker")).to_be_hidden()
    page.get_by_role("button", name="Lihat jawaban").dblclick()
    settle(page)
    is_at(page, "tuning/answer")
    page.keyboard.press("Enter")  # the focus has stayed on the forward button
    is_at(page, "noise/question")
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="c perlu disetel").click()
    is_at(page, "tuning/question")
    page.keyboard.press("PageDown")
    is_at(page, "tuning/answer")
    nudge(page, "Bobot bonus c")
    assert page.evaluate(LOWEST_EDGE) <= SMALL_PROJECTOR[1]
    moved = page.url
    page.keyboard.press("PageUp")
    is_at(page, "tuning/question")
    expect(page).to_have_url(moved.replace("&show=answer", ""))


def test_every_quick_press_counts_and_a_step_keeps_its_prediction_to_itself(server, visit):
    page = visit(f"{server}/lesson?step=tuning&show=answer&projector=1&guess=1&asked=1&value=3", cold=True)
    before = address(page)
    throttle(page)
    for key, screen in [("PageDown", "change/question"), ("PageUp", "tuning/answer")]:
        for pause in (0, 30, 250):
            page.keyboard.press(key, delay=pause)
        is_at(page, screen)
    shows(page, ".st-key-lesson-mark", "You predicted right")
    settle(page)
    assert address(page) == before
    press(page, "Share")
    link = page.get_by_role("textbox", name="Link").input_value(timeout=PATIENCE)
    assert "value=3" in link and "guess" not in link


def test_a_framed_lesson_asks_for_a_click_first(server, visit, tmp_path):
    host = tmp_path / "course.html"
    host.write_text(f'<iframe src="{server}/lesson?step=seeds&projector=1" width=1280 height=720></iframe>')
    page = visit(host.as_uri(), settled=False)
    frame = page.frames[1]
    expect(frame.get_by_text("Click once on this page")).to_be_visible(timeout=PATIENCE)
    frame.get_by_text("Keep the arms").click()
    expect(frame.get_by_text("Click once on this page")).to_be_hidden()
    page.keyboard.press("PageDown")
    is_at(frame, "seeds/answer")


def test_clicking_a_flipped_seed_replays_it(server, visit):
    page = visit(f"{server}/lesson?step=lottery&show=answer")
    dot = page.locator("[data-chart=lottery] .trace").nth(1).locator(".point").first
    box = dot.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    shows(page, "[data-chart=lottery] .hoverlayer", "Seed 0")
    page.mouse.down()
    page.mouse.up()
    replay = page.get_by_role("button", name="Replay seed 0")
    expect(replay).to_be_visible(timeout=PATIENCE)
    settle(page)
    replay.click()
    expect(page).to_have_url(re.compile(r"/replay\?.*run=0"), timeout=PATIENCE)

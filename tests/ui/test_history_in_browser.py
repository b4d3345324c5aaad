"""One action makes one history entry, Back restores what was on screen, and a replacement can be undone."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from bandit_app import links
from bandit_app.experiments import presets
from tests.support.apps import experiment
from tests.support.browser import SETTLED, navigate, nudge, settle, type_in, verdict
from tests.support.tab import PATIENCE, address, entries, experiment_in, press, wait_until

pytestmark = pytest.mark.browser

OWN = experiment("ucb1", "epsilon_decay", means=[0, 0.5, 1])
LINK = f"e={links.encode(OWN)}"

# While `held` is a list, the server's messages wait in it.
HOLDING = """{
    window.held = null;
    const listen = WebSocket.prototype.addEventListener;
    WebSocket.prototype.addEventListener = function (type, pass) {
        const hold = (sent) => (held ? held.push({ data: sent.data, pass: () => pass(sent) }) : pass(sent));
        listen.call(this, type, type === "message" ? hold : pass);
    };
}"""
RELEASE = """async () => {
    while (held.length) await new Promise((next) => setTimeout(next, 5, held.shift().pass()));
    held = null;
}"""
HELD_BYTES = "held.map(({ data }) => data.byteLength < 200 ? [...new Uint8Array(data)] : [])"


def has_finished(messages):
    return any(ForwardMsg.FromString(bytes(each)).HasField("script_finished") for each in messages)


def go_back(page, title):
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text(title, timeout=PATIENCE)
    settle(page)


def test_opening_adds_no_entry_and_each_action_adds_one(server, visit):
    page = visit(f"{server}/?{LINK}&lang=en-GB&embed_options=light_theme")
    start, opened, before = entries(page), page.url, verdict(page)
    assert start == 2 and "lang=en&" in opened  # the other entry is the blank tab
    nudge(page, "Bonus weight c")
    navigate(page, "Play", "Try it")
    wait_until(page, lambda: address(page).page == "play")
    settle(page)
    assert entries(page) == start + 2 and "embed_options=light_theme" in page.url
    go_back(page, "Bandit Arena")
    slider = page.get_by_role("slider", name="Bonus weight c")
    expect(slider).to_have_attribute("aria-valuetext", "1.95")
    page.go_back()
    expect(slider).to_have_attribute("aria-valuetext", "2", timeout=PATIENCE)
    settle(page)
    assert (page.url, verdict(page)) == (opened, before)
    page.go_forward()
    expect(slider).to_have_attribute("aria-valuetext", "1.95", timeout=PATIENCE)
    assert entries(page) == start + 2


def test_back_from_use_in_compare_keeps_the_rival(server, visit):
    page = visit(f"{server}/ucb1?{LINK}")
    rival = page.get_by_role("combobox", name="Rival")
    rival.click()
    page.get_by_role("option", name="Thompson sampling", exact=True).click()
    wait_until(page, lambda: "duel" in address(page).query)
    press(page, "Use in Compare")
    wait_until(page, lambda: len(experiment_in(page).strategies) == 3)
    go_back(page, "UCB1")
    expect(rival).to_have_value("Thompson sampling")
    assert experiment_in(page) == OWN
    page.go_back()
    expect(rival).to_have_value("Decaying ε", timeout=PATIENCE)


def test_back_from_the_tuned_field_shows_the_same_study(server, visit):
    page = visit(f"{server}/tune?{LINK}")
    study, opened = verdict(page), page.url
    press(page, "Send the tuned field to Compare")
    expect(page.get_by_text("Your strategies were changed.")).to_be_in_viewport(timeout=PATIENCE)
    go_back(page, "Tune")
    assert (verdict(page), page.url) == (study, opened)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_replay_is_one_entry_however_often_it_pauses_and_leads_back_to_the_lesson(server, visit):
    page = visit(f"{server}/lesson?{LINK}&step=lottery&show=answer")
    lesson = page.url
    for leave in (page.go_back, lambda: press(page, "Back to Lesson")):
        page.locator(".st-key-lesson-answer .st-key-lottery-replay button").click()
        start = int(page.locator(".ba-replay[data-step]").get_attribute("data-step", timeout=PATIENCE))
        for step in (start + 1, start + 2):
            page.locator(".ba-replay-forward").click()
            wait_until(page, lambda step=step: address(page).query.get("step") == str(step))
        assert entries(page) == 3
        leave()
        expect(page.locator(".st-key-lesson-answer")).to_be_visible(timeout=PATIENCE)
        settle(page)
        assert page.url == lesson


def test_a_formula_and_the_way_back_to_it_outlive_reloads(server, visit):
    page = visit(f"{server}/formula?{LINK}")
    field = page.locator(".st-key-workbench input[type=text]").first
    type_in(field, "Q + 1/sqrt(N)")
    press(page, "Watch one run")
    page.locator(".ba-replay[data-step]").wait_for(timeout=PATIENCE)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    page.reload()
    press(page, "Back to Formula")
    expect(field).to_have_value("Q + 1/sqrt(N)", timeout=PATIENCE)
    navigate(page, "Compare")
    wait_until(page, lambda: address(page) == ("", {"e": links.encode(OWN)}))
    page.reload()
    settle(page)
    navigate(page, "Formula", "Try it")
    expect(field).to_have_value("Q + 1/sqrt(N)", timeout=PATIENCE)


def test_share_pauses_a_replay_and_holds_its_step(server, visit):
    page = visit(f"{server}/replay?{LINK}&speed=2")
    player = page.locator(".ba-replay[data-step]")
    page.locator(".ba-replay-toggle").click()
    wait_until(page, lambda: int(player.get_attribute("data-step")) > 2)
    press(page, "Share")
    link = page.get_by_role("textbox", name="Link")
    link.wait_for(timeout=PATIENCE)
    settle(page)
    expect(page.locator(".ba-replay-toggle")).to_have_text("Play")
    assert dict(parse_qsl(link.input_value()))["step"] == player.get_attribute("data-step")


def test_a_hard_case_says_that_it_replaced_the_bandit_and_undo_gives_it_back(server, visit):
    page = visit(f"{server}/ucb1?{LINK}")
    press(page, "Try it on")
    expect(page.get_by_text("Your bandit was replaced.")).to_be_in_viewport(timeout=PATIENCE)
    wait_until(page, lambda: experiment_in(page).bandit == presets.PRESETS["clicks"].bandit)
    press(page, "Undo")
    wait_until(page, lambda: experiment_in(page) == OWN)
    expect(page.get_by_text("Your bandit was replaced.")).to_have_count(0, timeout=PATIENCE)


def test_going_back_before_the_last_answer_has_arrived_finds_the_old_charts(server, visit):
    """Streamlit's message cache would end this with "Connection error"."""
    page = visit("about:blank", settled=False)
    page.add_init_script(HOLDING)
    page.goto(f"{server}/?e={links.encode(presets.DEFAULT)}")
    settle(page)
    opened = page.url, verdict(page)
    nudge(page, "Bonus weight c")
    page.evaluate("held = []")
    slider = page.get_by_role("slider", name="Bonus weight c")
    for act in (lambda: slider.press("ArrowLeft"), page.go_back):
        before = page.evaluate("held.length")
        act()
        wait_until(page, lambda before=before: has_finished(page.evaluate(HELD_BYTES)[before:]))
    with pytest.raises(PlaywrightTimeout):  # Streamlit calls itself idle, which must not fool ``settle``
        page.wait_for_function(SETTLED, timeout=1500)
    page.evaluate(RELEASE)
    assert not page.get_by_role("dialog").all_inner_texts()
    settle(page)
    assert (page.url, verdict(page)) == opened

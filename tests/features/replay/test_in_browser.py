import re

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from bandit_core.engine.trace import trace_run
from tests.support.apps import experiment
from tests.support.browser import LARGE_PROJECTOR, PHONE, SMALL_PROJECTOR, scrolls_sideways, settle, type_in

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 60_000}


def expect_step(page, step):
    expect(page.locator(".ba-replay")).to_have_attribute("data-step", str(step), **PATIENT)


def shown_step(page):
    return int(page.locator(".ba-replay").get_attribute("data-step"))


def wait_past(page, step):
    page.wait_for_function(f"document.querySelector('.ba-replay').dataset.step > {step}", **PATIENT)


def test_walking_a_replay(server, visit):
    label = "<b>x</b> ![i](x) %{y} {arm}"
    shown = experiment({"kind": "epsilon_decay", "label": label}, "ucb1", steps=900, arms=4)
    page, t = visit(f"{server}/replay?run=7&e={links.encode(shown)}"), Texts()
    expect_step(page, 1)
    why = page.locator(".ba-replay-why").last
    expect(page.locator(".ba-replay-panel strong").first).to_have_text(label)
    expect(why).to_contain_text("Untried, so its bonus is infinite. Picked at random among 4 tied arms.")

    for _ in range(6):
        page.get_by_role("button", name="One step forward").click()
    page.keyboard.press("ArrowLeft")
    expect_step(page, 6)
    trace = trace_run(shown, 1, 7, [5])
    arm = trace.arms[0]
    estimate, bonus = round(trace.estimates[0, arm], 2), round(trace.reasons["bonus"][0, arm], 2)
    expect(why).to_have_text(
        f"Arm {arm + 1} pays {t.number(trace.rewards[0], 2)}. Highest index: "
        f"{t.number(estimate + bonus, 2)} = estimate {t.number(estimate, 2)} + bonus {t.number(bonus, 2)}."
    )
    figures = (t.number(value, 2) for value in (trace.means[0, arm], estimate, bonus))
    expect(page.locator(".ba-replay-chosen").last.locator("td")).to_have_text(
        [f"Arm {arm + 1}", "", *figures, str(trace.pulls[0, arm])]
    )

    page.get_by_role("button", name="Play", exact=True).click()
    page.locator(".ba-replay").evaluate("root => root.dataset.marked = 'before'")
    page.get_by_role("radio", name="ID").click()
    expect(page.get_by_role("button", name="Jeda")).to_be_visible(**PATIENT)
    wait_past(page, shown_step(page))
    expect(page.locator(".ba-replay")).to_have_attribute("data-marked", "before")
    page.get_by_role("button", name="Jeda").click()
    paused = shown_step(page)
    expect(page).to_have_url(re.compile(rf"step={paused}\b"), **PATIENT)
    page.reload()
    expect_step(page, paused)

    position = page.get_by_role("slider", name="Posisi dalam run")
    for key in ("End", *["ArrowLeft"] * 20):
        position.press(key)
    expect_step(page, 880)
    page.get_by_label("Kecepatan").select_option("100")
    page.get_by_role("button", name="Putar", exact=True).click()
    expect_step(page, 900)
    for totals, outcome in zip(
        page.locator(".ba-replay-totals").all(), simulate(shown).outcomes, strict=True
    ):
        expect(totals).to_contain_text(f"Reward {Texts('id').number(outcome.total_reward[7], 1)} ")


def test_any_stretch_of_a_long_run_can_be_stepped_through(server, visit):
    shown = experiment("thompson", "sliding_ucb", steps=1250, arms=1000, batch=5, shuffle_every=700)
    page = visit(f"{server}/replay?step=800&e={links.encode(shown)}")
    expect_step(page, 800)
    page.get_by_role("button", name="One step forward").click()
    expect_step(page, 801)
    arm = trace_run(shown, 0, 0, [800]).arms[0]
    expect(page.locator(".ba-replay-chosen .ba-replay-arm").first).to_have_text(f"Arm {arm + 1}")
    expect(page.locator(".ba-replay-status")).to_have_text(
        "The strategies know the rewards up to step 800. The means were last shuffled before step 701."
    )
    type_in(page.get_by_role("spinbutton", name="Step", exact=True), "1099")
    page.keyboard.press("Enter")
    expect_step(page, 1099)
    page.get_by_label("Speed").select_option("100")
    page.get_by_role("button", name="Play", exact=True).click()
    expect_step(page, 1250)


def test_the_replay_fits_a_projector_and_a_phone(server, visit):
    page = visit(f"{server}/replay?projector=1&lang=id&e={links.encode(presets.DEFAULT)}", SMALL_PROJECTOR)
    expect_step(page, 1)
    for width, height in (SMALL_PROJECTOR, LARGE_PROJECTOR):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".ba-replay")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("textbox", name="Seed (0")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    settle(page)
    assert not scrolls_sideways(page)


def test_rounded_rows_never_contradict_the_highest_index(server, visit):
    trace = trace_run(presets.DEFAULT, 3, 0, range(10, 1000))
    indices = trace.estimates + trace.reasons["bonus"]
    shown = (trace.estimates.round(2) + trace.reasons["bonus"].round(2)).round(2)
    frame = (shown.max(1) > shown[range(990), trace.arms]).argmax()
    page = visit(f"{server}/replay?a=3&b=3&step={frame + 11}&e={links.encode(presets.DEFAULT)}")
    expect_step(page, frame + 11)
    said = re.search(
        r"index: (.*) = estimate (.*) \+ bonus (.*)\. Arm (.*) has (.*)\.",
        page.locator(".ba-replay-why").inner_text(),
    )
    index, estimate, bonus, rival, rival_index = map(float, said.groups())
    assert rival == shown[frame].argmax() + 1
    assert rival_index < index == pytest.approx(estimate + bonus)
    assert [index, rival_index] == pytest.approx(
        indices[frame, [trace.arms[frame], int(rival) - 1]], abs=1e-3
    )

"""The hour in Chromium: one projector and three phones, with the server killed in the middle."""

import csv
import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bandit_app.features.classroom import game
from bandit_app.features.lesson import STEPS
from bandit_app.text.i18n import Texts
from tests.support.browser import (
    SMALL_PROJECTOR,
    navigate,
    photograph,
    scrolls_sideways,
    settle,
    type_in,
    verdict,
)
from tests.support.classroom import (
    FEW_OPEN_FILES,
    SMALL_PHONE,
    forward,
    go_to,
    join_room,
    scan,
    shared_room,
    shows,
    start_room,
)
from tests.support.command import COMMAND
from tests.support.server import PLAIN_SCRIPT, serving, usual_port, wake
from tests.support.tab import PATIENCE, press, throttle

pytestmark = pytest.mark.browser
NAMES = "Otter", "=1+1", "<b>Heron</b>"
STEPS_OF_THE_HOUR = *list(STEPS)[:3], "decay", "optimism", "ucb", "tuning", "one-seed"

# `visit` takes iterator helpers away. iOS 12 or Chrome 70 lacks these too. A dashboard in a frame keeps them.
AS_IN_2018 = """if (window === top) {
    const lacking = [
        [Element.prototype, "replaceChildren", "animate", "role", "ariaBusy", "ariaPressed", "ariaInvalid"],
        [Array.prototype, "at", "findLast"],
        [String.prototype, "replaceAll", "matchAll"],
        [Object, "fromEntries", "hasOwn"],
        [Intl, "PluralRules"],
        [window, "AbortController", "ResizeObserver", "structuredClone"],
    ];
    for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
}"""


@pytest.fixture
def visit_old(visit):
    def open_page(url, size, *scripts, **options):
        page = visit("about:blank", size, settled=False, **options)
        for script in scripts:
            page.add_init_script(script)
        page.goto(url)
        return page

    return open_page


@pytest.fixture
def phone_at(visit):
    return lambda url, **options: visit(url, SMALL_PHONE, settled=False, **options)


def pull(phone, steps):
    for step in steps:
        phone.locator(".ba-play-arms button").nth(step % 3).click(timeout=PATIENCE)
        if left := game.PULLS - step - 1:
            expect(phone.locator(".ba-play-left b")).to_have_text(str(left), timeout=PATIENCE)


def choice(phone, position):
    return phone.locator(".ba-phone-choices button:enabled").nth(position)


def score_field(phone):
    return phone.locator(".ba-formula-input").first


def look(name, projector, phone=None):
    """Everything that matters fits the projector, and nothing is wider than the phone."""
    settle(projector)
    photograph(projector, f"{name}-projector")
    assert not projector.get_by_test_id("stException").count() and not scrolls_sideways(projector)
    if phone:
        photograph(phone, f"{name}-phone")
        assert phone.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
        assert phone.locator(".ba-phone").evaluate("box => box.scrollWidth <= box.clientWidth + 1")


@pytest.mark.parametrize("entry", ["command", "plain script"])
def test_the_hour(visit_old, tmp_path, entry):
    port, is_light = usual_port(), entry == "command"
    steps = STEPS_OF_THE_HOUR if is_light else STEPS_OF_THE_HOUR[:3]  # slides are the same under both
    settings = {"BANDIT_ARENA_DATA": str(tmp_path), "BANDIT_ARENA_PUBLIC_URL": ""}
    options = {"port": port, "env": settings, "ulimit": FEW_OPEN_FILES}
    if is_light:
        options["command"] = [*COMMAND, "--no-browser", f"--port={port}"]
    else:
        options["script"] = PLAIN_SCRIPT
    with ExitStack() as servers:
        server = servers.enter_context(serving(**options))
        wake(server.url)
        projector = visit_old(f"{server.url}/replay", SMALL_PROJECTOR)
        settle(projector)
        navigate(projector, "Host a room", "Classroom")
        look("0-start", projector)
        code = start_room(projector)
        typed_address = f"http://{projector.locator('.ba-room-address').inner_text()}"
        phones = [
            visit_old(url, SMALL_PHONE, *[AS_IN_2018] * is_light, locale=locale, has_touch=True)
            for url, locale in ((scan(projector), "en"), (typed_address, "id"), (scan(projector), "en"))
        ]
        first, second, third = phones
        typed_codes = None, f"{code[:3]} {code[3:]}".lower(), None
        for phone, name, typed in zip(phones, NAMES, typed_codes, strict=True):
            join_room(phone, name, typed)
        assert bool(first.get_by_test_id("stApp").count()) is not is_light
        expect(projector.locator(".ba-room-name")).to_have_text(NAMES[::-1], timeout=PATIENCE)
        look("1-lobby", projector, first)

        forward(projector)
        pull(first, range(20))
        pull(second, range(game.PULLS))
        shows(projector, "1 / 3")
        look("2-playing", projector, first)
        total = first.locator(".ba-play-total b").inner_text()
        os.kill(server.pid, signal.SIGKILL)
        shows(first, "No answer from the server")
        shows(second, "Server belum menjawab")
        photograph(second, "2-outage-phone")
        servers.close()
        server = servers.enter_context(serving(**options))
        wake(server.url)
        third.reload()
        expect(first.locator(".ba-phone-offline")).to_be_hidden(timeout=PATIENCE)
        expect(first.locator(".ba-play-total b")).to_have_text(total)
        pull(first, range(20, game.PULLS))
        pull(third, range(3))
        shows(projector, "2 / 3")
        forward(projector)
        shows(first, "of 2")
        assert "2 games" in verdict(projector)
        look("3-class", projector, first)
        forward(projector)
        look("4-leaderboard", projector)

        forward(projector)
        for position, phone in enumerate(phones[:2]):
            choice(phone, position).dblclick(timeout=PATIENCE)
        shows(projector, "2 / 3")
        assert not projector.locator(".ba-room-vote").count()
        first.reload()
        shows(first, "Counted.")
        look("5-question", projector, second)
        projector.keyboard.press("PageDown")
        shows(third, "You did not vote")
        right = projector.locator(".ba-room-right .ba-room-letter").inner_text(timeout=PATIENCE)
        shows(first, "You were right." if right == "A" else "Not this time.")
        look("6-votes", projector, first)
        assert not any(phone.evaluate("'Plotly' in window") for phone in phones)
        forward(projector)
        look("7-answer", projector)
        press(third, "Explore this on the full page")
        third.frame_locator(".ba-explorer iframe").locator(".js-plotly-plot").first.wait_for(timeout=PATIENCE)
        forward(projector)
        shows(third, "A vote is open", ".ba-explorer-bar")
        photograph(third, "7-exploring-phone")
        press(third, "Back to the room")
        choice(third, 1).tap()

        for number, step in enumerate(steps[1:], 2):
            go_to(projector, title := Texts()(f"lesson.{step}.title"))
            shows(first, title)
            choice(first, 0).tap()
            shows(first, "Counted.")
            forward(projector)
            shows(first, f"of {number} right")
            for _ in range(2 if STEPS[step].cure else 1):
                forward(projector)
                projector.locator(".js-plotly-plot").first.wait_for()
                look(f"7-{step}", projector)

        projector.goto(f"{server.url}/?projector=1")
        press(projector, "Ask the room")
        shows(first, "Which strategy wins")
        choice(first, 0).tap()
        shows(projector, "1 / 3")
        look("8-asked", projector, first)
        forward(projector)
        shows(first, f"of {len(steps) + 1} right")

        go_to(projector, "The tournament")
        type_in(score_field(first), "q + 1/N")
        press(first, "Submit")
        press(first, "Use Q + 1/N")
        shows(first, "Your entry is in")
        type_in(score_field(first), "Q + 9/N")
        first.keyboard.press("Enter")
        shows(first, "Q + 9/N", ".ba-phone-attempts")
        shows(first, "Your entry is still Q + 1/N")
        for phone, score in ((second, "-Q"), (third, "Q + 2*sqrt(ln(t+1)/N)")):
            type_in(score_field(phone), score)
            phone.locator(".ba-phone-primary").tap()
        shows(projector, "3 / 3")
        look("9-entries", projector, first)
        forward(projector)
        shows(second, "5 dari 5")
        look("10-ranking", projector, second)
        press(second, "Jelajahi di halaman lengkap")
        shows(second.frame_locator(".ba-explorer iframe"), "UCB1", ".st-key-verdict")
        photograph(second, "10-exploring-phone")
        press(second, "Kembali ke ruang")
        press(projector, "Open in Compare")
        shows(projector, "UCB1", ".st-key-verdict")
        press(projector, "Back to the room")
        settle(projector)
        forward(projector)
        look("11-practice", projector)

        forward(projector)
        look("12-finish", projector, first)
        with projector.expect_download() as download:
            press(projector, "Formulas")
        rows = csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines())
        scores = {row["nickname"]: row["score"] for row in rows}
        assert (scores["Otter"], scores["'=1+1"]) == ("Q + 1/N", "'-Q")
        assert set(projector.url.partition("?")[2].split("&")) <= {"", "projector=1", "step=dilemma"}
        press(projector, "End the room")
        press(projector, "Delete the room")
        shows(first, "The room has ended")
        assert not any(b"Otter" in file.read_bytes() for file in tmp_path.iterdir())


def test_every_slide_holds_two_hundred_students(server, visit):
    projector = visit(f"{server}/host", SMALL_PROJECTOR)
    code = start_room(projector)
    room = shared_room(code)
    phones = [room.join(f"{('Otter', 'Long-eared jerboa', 'Ibis')[n % 3]}{n}") for n in range(200)]
    shows(projector, "200 joined")
    look("200-1-lobby", projector)
    forward(projector)
    for n, phone in enumerate(phones[:190]):
        phone.play_sensibly(1 + n % 5)
    shows(projector, "190 / 200")
    for name in ("2-playing", "3-class", "4-leaderboard"):
        look(f"200-{name}", projector)
        forward(projector)
    for n, phone in enumerate(phones):
        phone.send(kind="vote", activity=room.room.activity, choice=n % 5 % 2)
    shows(projector, "200 / 200")
    forward(projector)
    look("200-6-votes", projector)
    go_to(projector, "The tournament")
    for n, phone in enumerate(phones):
        phone.enter(f"Q + {n % 40 / 10}/sqrt(N)")
    shows(projector, "200 / 200")
    look("200-9-entries", projector)
    forward(projector)
    shows(projector, "of 201")
    assert "No clear winner" in verdict(projector) or "share the win" in verdict(projector)
    for name in ("10-ranking", "11-practice"):
        look(f"200-{name}", projector)
        forward(projector)
    look("200-12-finish", projector)


def test_the_light_page_is_one_small_file_and_plays_through_dropped_wifi(server, phone_at):
    room, phone, files, sockets = shared_room(), phone_at("about:blank", cold=True), [], []
    phone.on("response", lambda response: files.append(response))
    phone.on("websocket", lambda socket: sockets.append(socket.url))
    throttle(phone)
    phone.goto(f"{server}/join?room={room.code}")
    join_room(phone, "Otter")
    [file], [socket] = files, sockets
    assert len(file.body()) < 100_000 and socket.endswith("/join")
    room.go("game")
    pull(phone, range(3))
    phone.context.set_offline(True)
    phone.locator(".ba-play-arms button").last.click()
    phone.context.set_offline(False)
    expect(phone.locator(".ba-play-left b")).to_have_text("46", timeout=PATIENCE)
    phone.get_by_role("link", name="ID").click()
    shows(phone, "Kumpulkan sebanyak mungkin")
    expect(phone.locator(".ba-play-left b")).to_have_text("46")


def test_a_phone_left_in_an_old_room_joins_another_and_stays_there(server, phone_at):
    old, new = shared_room(), shared_room()
    phone = phone_at(f"{server}/join?room={old.code}")
    join_room(phone, "Otter")
    old.go("lesson/ucb")
    choice(phone, 0).click(timeout=PATIENCE)
    press(phone, "Join another room")
    press(phone, f"Back to room {old.code}")
    shows(phone, "Counted.")
    press(phone, "Join another room")
    join_room(phone, "Heron", new.code)
    phone.reload()
    shows(phone, f"Heron · Player 1 · room {new.code}")


def test_the_dashboards_own_entry_joins_a_room_too(server, visit):
    room, laptop = shared_room(), visit(f"{server}/ucb1")
    navigate(laptop, "Join a room", "Classroom")
    join_room(laptop, "Otter", room.code)
    room.go("game")
    pull(laptop, range(2))
    laptop.reload()
    expect(laptop.locator(".ba-play-left b")).to_have_text("48", timeout=PATIENCE)

"""The hour in Chromium: one projector and three phones, with the server killed in the middle."""

import csv
import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bandit_app.features.classroom import game
from bandit_app.features.classroom.database import Database
from tests.support.browser import SMALL_PROJECTOR, photograph, scrolls_sideways, settle, verdict
from tests.support.classroom import Class, forward, go_to, join_room, shows, start_room
from tests.support.server import free_port, serving
from tests.support.tab import PATIENCE, press

pytestmark = pytest.mark.browser
SMALL_PHONE = 360, 740
NAMES = "Otter", "=1+1", "<b>Heron</b>"


def pull(phone, steps):
    for step in steps:
        phone.locator(".ba-play-arms button").nth(step % 3).click(timeout=PATIENCE)
        if left := game.PULLS - step - 1:
            expect(phone.locator(".ba-play-left b")).to_have_text(str(left), timeout=PATIENCE)


def look(name, projector, phone=None):
    """Everything that matters fits the projector, and nothing is wider than the phone."""
    settle(projector)
    photograph(projector, f"{name}-projector")
    assert not projector.get_by_test_id("stException").count() and not scrolls_sideways(projector)
    if phone:
        photograph(phone, f"{name}-phone")
        assert not scrolls_sideways(phone)


def test_the_hour(visit, tmp_path):
    options = {"port": free_port(), "env": {"BANDIT_ARENA_DATA": str(tmp_path)}}
    with ExitStack() as servers:
        server = servers.enter_context(serving(**options))
        projector = visit(f"{server.url}/host", SMALL_PROJECTOR)
        look("0-start", projector)
        code = start_room(projector)
        phones = [
            visit(f"{server.url}/join{query}", SMALL_PHONE, locale=locale)
            for query, locale in ((f"?room={code}", "en"), ("", "id"), (f"?room={code}", "en"))
        ]
        first, second, third = phones
        photograph(second, "0-join-phone")
        for phone, name, typed in zip(
            phones, NAMES, (None, f"{code[:3]} {code[3:]}".lower(), None), strict=True
        ):
            join_room(phone, name, typed)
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
        servers.close()
        server = servers.enter_context(serving(**options))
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
        for choice, phone in enumerate(phones[:2]):
            phone.locator(".ba-phone-choices button").nth(choice).dblclick(timeout=PATIENCE)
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
        press(third, "Back to the room")
        shows(third, "You did not vote")

        projector.goto(f"{server.url}/?projector=1")
        press(projector, "Ask the room")
        shows(first, "Which strategy wins")
        first.locator(".ba-phone-choices button").first.click()
        shows(projector, "1 / 3")
        look("8-asked", projector, first)
        forward(projector)
        shows(first, "of 2 right")

        go_to(projector, "The tournament")
        field = first.locator(".ba-formula-input").first
        field.fill("q + 1/N", timeout=PATIENCE)
        press(first, "Try it")
        shows(first, "Q", ".ba-formula-mistake >> nth=0")
        for phone, score in zip(phones, ("Q + 1/N", "-Q", "Q + 2*sqrt(ln(t+1)/N)"), strict=True):
            phone.locator(".ba-formula-input").first.fill(score, timeout=PATIENCE)
            phone.locator(".ba-phone-primary").click()
        shows(projector, "3 / 3")
        look("9-entries", projector, first)
        forward(projector)
        shows(second, "5 dari 5")
        look("10-ranking", projector, second)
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
        assert {row["nickname"]: row["score"] for row in rows}["'=1+1"] == "'-Q"
        assert set(projector.url.partition("?")[2].split("&")) <= {"", "projector=1", "step=dilemma"}
        press(projector, "End the room")
        press(projector, "Delete the room")
        shows(first, "The room has ended")
        assert not any(b"Otter" in file.read_bytes() for file in tmp_path.iterdir())


def test_the_host_moderates_and_moves_to_another_device(server, visit):
    old, new = (visit(f"{server}/host", SMALL_PROJECTOR) for _ in range(2))
    code = start_room(old)
    phone = visit(f"{server}/join?room={code}", SMALL_PHONE)
    join_room(phone, "Rude name")
    old.get_by_role("button", name="Room", exact=True).click()
    old.get_by_text("Hide all names").click()
    expect(old.locator(".ba-room-name")).to_have_text("Player 1", timeout=PATIENCE)
    old.get_by_role("combobox", name="Participant").click()
    old.get_by_role("option", name="Rude name").click()
    look("13-menu", old)
    press(old, "Remove the person")
    shows(phone, "The host has removed you")
    new.get_by_text("Take over a room").click()
    shown = new.locator(".ba-room-code").inner_text(timeout=PATIENCE)
    old.get_by_role("tab", name="Move").click()
    old.get_by_label("Code on the new device").fill(shown)
    press(old, "Move the room")
    shows(new, "Waiting for the first phone")
    shows(new, f"{code[:3]} {code[3:]}", ".ba-room-code")
    shows(old, "no longer hosts")


def test_every_slide_holds_two_hundred_students(server, visit):
    projector = visit(f"{server}/host", SMALL_PROJECTOR)
    code = start_room(projector)
    room = Class(Database.open(Path(os.environ["BANDIT_ARENA_DATA"])), code)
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


@pytest.mark.parametrize("status", [None, 404])
def test_a_phone_plays_with_or_without_the_shortcut_and_through_dropped_wifi(server, visit, status):
    room = Class(Database.open(Path(os.environ["BANDIT_ARENA_DATA"])))
    phone, posted = visit(f"{server}/join?room={room.code}", SMALL_PHONE), []
    phone.on("response", lambda answer: answer.url.endswith("room-requests") and posted.append(answer.status))
    if status:
        phone.route("**/room-requests", lambda route: route.fulfill(status=status, body="Not found"))
    join_room(phone, "Otter")
    room.go("game")
    pull(phone, range(3))
    assert set(posted) == {status or 200}
    phone.context.set_offline(True)
    phone.locator(".ba-play-arms button").last.click()
    phone.context.set_offline(False)
    expect(phone.locator(".ba-play-left b")).to_have_text("46", timeout=PATIENCE)
    for body in ("[", "{}", '{"language": "en", "action": {"kind": "join"}}', "0" * 3000):
        assert phone.request.post(f"{server}/room-requests", data=body).status == 400

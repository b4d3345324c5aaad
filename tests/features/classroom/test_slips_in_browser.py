"""A host's and a student's slips, and a server that loses its disk, in Chromium."""

import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from bandit_app.features.classroom import database, participants
from bandit_app.features.classroom.database import Database
from tests.support.browser import SMALL_PROJECTOR, photograph, settle, type_in
from tests.support.classroom import (
    SMALL_PHONE,
    Class,
    forward,
    go_to,
    join_room,
    shared_room,
    shows,
    start_room,
)
from tests.support.server import APP, PLAIN_SCRIPT, serving, wake
from tests.support.tab import PATIENCE, press, wait_until

pytestmark = pytest.mark.browser


@pytest.fixture
def projector(server, visit):
    return visit(f"{server}/host", SMALL_PROJECTOR)


@pytest.fixture
def room(projector):
    return shared_room(start_room(projector))


@pytest.fixture
def open_phone(server, visit, room):
    return lambda: visit(f"{server}/join?room={room.code}", SMALL_PHONE, settled=False)


def choose_person(projector, name):
    if not (box := projector.get_by_role("combobox", name="Participant")).count():
        projector.get_by_role("button", name="Room", exact=True).click()
    box.click(timeout=PATIENCE)
    projector.get_by_role("option", name=name).click()
    settle(projector)


def is_on_screen(page, text):
    """In the page's text, or in a field."""
    values = page.locator("input").evaluate_all("fields => fields.map((field) => field.value)")
    return text in " ".join([page.inner_text("body"), *values])


def ask_for_place(phone, nickname):
    type_in(phone.locator("input[name=nickname]"), nickname)
    phone.keyboard.press("Enter")
    shows(phone, "Did you join already")
    expect(code := phone.locator(".ba-phone-move-code")).not_to_be_empty(timeout=PATIENCE)
    return code.inner_text()


def test_a_page_down_too_many_is_taken_back(projector, room, open_phone):
    join_room(phone := open_phone(), "Otter")
    for activity, undo, still_open in (
        ("The game", "Let the game go on", "Collect all you can"),
        ("Many seeds", "Open the vote again", "Tap your prediction"),
        ("The tournament", "Open entries again", "You have not submitted"),
    ):
        go_to(projector, activity)
        shows(phone, still_open)
        projector.keyboard.press("PageDown")
        expect(phone.locator("body")).not_to_contain_text(still_open, timeout=PATIENCE)
        settle(projector)
        projector.keyboard.press("PageUp")
        settle(projector)
        photograph(projector, f"slip-{activity}")
        press(projector, undo)
        shows(phone, still_open)
    press(projector, "Bring back the last final")
    shows(phone, "Entries are closed")


def test_a_name_and_a_person_are_removed_and_come_back(projector, room, open_phone):
    join_room(phone := open_phone(), "Rude name")
    for name, score in (("Otter", "Q + 1/N"), ("Heron", "Q")):
        room.join(name).enter(score)
    go_to(projector, "The tournament")
    forward(projector)
    go_to(projector, "Results and downloads")
    choose_person(projector, "Rude name")
    press(projector, "Remove the name")
    shows(projector, "Give Player 1 the name back")
    settle(projector)
    assert not is_on_screen(projector, "Rude name")
    type_in(phone.locator("input[name=new-nickname]"), "Polite")
    photograph(phone, "slip-rename")
    phone.keyboard.press("Enter")
    shows(phone, "Polite", ".ba-phone-who")

    choose_person(projector, "Otter")
    projector.get_by_role("button", name="Remove the person").dblclick()
    expect(projector.locator(".ba-room-leader")).to_have_text(["Heron"], timeout=PATIENCE)
    settle(projector)
    photograph(projector, "slip-people")
    assert participants.count(room.db, room.room) == 2
    press(projector, "Let Player 2 back in")
    expect(projector.locator(".ba-room-leader")).to_have_text(["Otter", "Heron"], timeout=PATIENCE)

    choose_person(projector, "Heron")
    projector.get_by_text("Hide all names").click()
    shows(projector, "Player 3", ".st-key-room-finish")
    settle(projector)
    projector.get_by_role("combobox", name="Participant").click()
    expect(projector.get_by_role("option")).to_have_text(["Player 1", "Player 2", "Player 3"])
    assert not is_on_screen(projector, "Heron")


def test_a_student_moves_to_another_browser_alone_or_with_the_hosts_help(projector, room, open_phone):
    scanner, own, third = (open_phone() for _ in range(3))
    join_room(scanner, "Otter")
    code = ask_for_place(own, "Otter")
    photograph(own, "slip-returning")
    scanner.get_by_text("Move to another browser").click()
    type_in(scanner.locator("input[name=move-code]"), code)
    photograph(scanner, "slip-move")
    scanner.keyboard.press("Enter")
    shows(own, "You are in, Otter")
    shows(scanner, "Your place has moved")

    code = ask_for_place(third, "Otter")
    choose_person(projector, "Otter")
    projector.get_by_text("Move this person to another browser").click()
    type_in(projector.get_by_label("Code in the new browser"), code)
    press(projector, "Move the place")
    shows(third, "You are in, Otter")
    shows(own, "Your place has moved")


def test_the_host_moves_to_another_device(server, visit, projector, room):
    new = visit(f"{server}/host", SMALL_PROJECTOR)
    new.get_by_text("Take over a room").click()
    shown = new.locator(".ba-room-code").inner_text(timeout=PATIENCE)
    projector.get_by_role("button", name="Room", exact=True).click()
    projector.get_by_role("tab", name="Move").click()
    for typed in ("AAAAAA", shown):
        type_in(projector.get_by_label("Code on the new device"), typed)
        press(projector, "Move the room")
        if typed != shown:
            shows(projector, "No device shows the code AAAAAA", ".st-key-room-menu-items")
            settle(projector)
            photograph(projector, "slip-wrong-device")
    shows(new, f"{room.code[:3]} {room.code[3:]}", ".ba-room-small-code")
    wait_until(new, lambda: "projector=1" in new.url)
    shows(projector, "no longer hosts")


def kept(projector):
    return projector.evaluate("Object.values(JSON.parse(localStorage['bandit-arena-results'] ?? '{}'))")


@pytest.mark.parametrize("script", [APP, PLAIN_SCRIPT], ids=["app", "plain script"])
def test_results_outlive_a_clean_stop_in_the_file_and_a_wiped_disk_in_the_browser(visit, tmp_path, script):
    folder = tmp_path / "data"
    options = {"script": script, "env": {"BANDIT_ARENA_DATA": str(folder)}}
    with serving(**options) as server:
        wake(server.url)
        projector = visit(f"{server.url}/host", SMALL_PROJECTOR)
        room = Class(Database.open(folder), start_room(projector))
        empty = kept(projector)[0]["archive"]
        room.join("Otter")
        room.db.close()
        wait_until(projector, lambda: kept(projector)[0]["archive"] != empty)
    with closing(sqlite3.connect(shutil.copy(folder / database.FILE_NAME, tmp_path))) as alone:
        assert alone.execute("SELECT nickname FROM participants").fetchall() == [("Otter",)]
    shutil.rmtree(folder)
    with serving(**options):
        wake(server.url)
        projector.reload()
        shows(projector, "lost its rooms")
        shows(projector, f"does not have room {room.code}")
        photograph(projector, "slip-wiped")
        start_room(projector)
        go_to(projector, "Results and downloads")
        press(projector, "End the room")
        press(projector, "Delete the room")
        with projector.expect_download() as download:
            projector.get_by_role("link", name="Download the results").click(timeout=PATIENCE)
        with ZipFile(download.value.path()) as files:
            assert b"Otter" in files.read(f"room-{room.code}-scores.csv")
        assert [copy["code"] for copy in kept(projector)] == [room.code]

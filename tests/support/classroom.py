"""A room without a browser, and the steps of the hour in one. All names are made up."""

import base64
import hashlib
import io
import re
import resource
import secrets
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy as np
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bandit_app.features.classroom import activities, game, rooms
from bandit_app.features.classroom.access import Connection, GuessLimit
from bandit_app.features.classroom.phone_requests import PhoneRequests
from bandit_app.text.i18n import Texts
from bandit_app.work.pieces import Simulation
from tests.support.browser import settle
from tests.support.server import serving
from tests.support.tab import PATIENCE, press


@cache
def _outcome(piece):
    return Simulation.compute([piece], lambda share: None)[0]


def simulate(pieces):
    return [_outcome(piece) for piece in pieces]


class Class:
    """The host's side."""

    def __init__(self, db, code=None):
        self.db, self.guesses = db, GuessLimit()
        self.code = code or rooms.start(db, hashlib.sha256(secrets.token_bytes()).hexdigest()).code

    @property
    def room(self):
        return rooms.find(self.db, self.code)

    def go(self, activity, slide=None):
        activities.go(
            self.db, self.room, activities.Position(activity, slide or activities.slides_of(activity)[0])
        )

    def join(self, nickname):
        phone = Phone(self)
        phone.joined = phone.send(kind="join", nickname=nickname)
        return phone


class Phone:
    def __init__(self, owner, language="en"):
        self.owner, self.language, self.key, self.store = owner, language, secrets.token_hex(32), None
        self.connection = Connection()

    def send(self, **action):
        owner = self.owner
        requests = PhoneRequests(
            Texts(self.language), owner.db, owner.guesses, lambda _, pieces: simulate(pieces), self.connection
        )
        request = {
            "id": 1,
            "device": self.key,
            "room": owner.code,
            "store": self.store,
            "action": action or None,
        }
        reply = requests.answer(request).reply
        self.store = reply["screen"].get("store", self.store)
        return reply

    @property
    def screen(self):
        return self.send()["screen"]

    def play(self, choose):
        for step in range(game.PULLS):
            self.send(kind="pull", step=step, arm=choose(step))

    def play_sensibly(self, tries=2):
        """Tries every arm, then pulls the best average."""
        sums, counts = np.zeros((2, game.ARMS))
        for step in range(game.PULLS):
            arm = step % game.ARMS if step < tries * game.ARMS else int((sums / counts).argmax())
            paid = self.send(kind="pull", step=step, arm=arm)["screen"].get("paid", [0])[-1]
            sums[arm], counts[arm] = sums[arm] + paid, counts[arm] + 1

    def enter(self, score, kind="submit"):
        return self.send(kind=kind, score=score, explore="0", untried_first=True)


@contextmanager
def serving_from_few_files(*arguments, **options):
    """``serving``, started from macOS's default limit of 256 open files."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
        try:
            server = stack.enter_context(serving(*arguments, **options))
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        yield server


def shows(page, text, selector="body"):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def start_room(projector):
    press(projector, "Start a room")
    code = projector.locator(".ba-room-code").inner_text(timeout=PATIENCE)
    settle(projector)
    return re.sub(r"\s", "", code)


def scan(projector):
    """The link in the room's QR code."""
    picture = projector.locator(".ba-room-qr").first.get_attribute("src", timeout=PATIENCE)
    return zxingcpp.read_barcode(Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2])))).text


def type_into(field, text):
    """Key by key, over what the field held."""
    field.click(timeout=PATIENCE)
    field.press("ControlOrMeta+A")
    field.press_sequentially(text)
    expect(field).to_have_value(text)


def join_room(phone, nickname, code=None):
    if code:
        type_into(phone.locator("input[name=code]"), code)
    type_into(phone.locator("input[name=nickname]"), nickname)
    phone.keyboard.press("Enter")
    shows(phone, nickname, ".ba-phone-who")


def forward(projector):
    button = projector.locator(".st-key-room-forward button")
    button.click(timeout=PATIENCE)
    settle(projector)


def go_to(projector, activity):
    projector.get_by_role("combobox", name="Activity").click()
    option = projector.get_by_role("option", name=activity)
    for key in ["End", *["ArrowUp"] * 30]:  # the list draws only the options in view
        if option.count():
            break
        projector.keyboard.press(key)
    option.click()
    settle(projector)

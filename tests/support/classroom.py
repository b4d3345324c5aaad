"""A room without a browser, and the steps of the hour in one. All names are made up."""

import hashlib
import re
import secrets
from functools import cache

import numpy as np
from playwright.sync_api import Page, expect

from bandit_app import settings
from bandit_app.features.classroom import activities, game, participants, questions, rooms, standings
from bandit_app.features.classroom.access import Connection, GuessLimit, Handovers
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.phone_requests import PhoneRequests
from bandit_app.text.i18n import Texts
from bandit_core import simulate as simulate_experiment
from tests.support.apps import experiment
from tests.support.browser import scanned, settle, type_in
from tests.support.tab import PATIENCE, press

SMALL_PHONE = 360, 740
FEW_OPEN_FILES = "-Sn 256"  # what macOS gives a program


@cache
def _outcome(piece):
    return type(piece).compute([piece], lambda share: None)[0]


def simulate(pieces):
    return [_outcome(piece) for piece in pieces]


class Class:
    """The host's side."""

    def __init__(self, db, code=None, lesson=None):
        self.db, self.guesses, self.moves = db, GuessLimit(), Handovers()
        self.code = code or rooms.start(db, hashlib.sha256(secrets.token_bytes()).hexdigest(), lesson).code

    @property
    def room(self):
        return rooms.find(self.db, self.code)

    def go(self, activity, slide=None):
        start = activities.Position.start_of(activity)
        activities.go(self.db, self.room, start._replace(slide=slide or start.slide))

    def person(self, number):
        return participants.everyone(self.db, self.room)[number - 1]

    def ask(self):
        """A question whose answer is its second choice, and a function that reveals it."""
        asked = experiment("uniform", "ucb1", means=[0, 2])
        self.go(activity := activities.ask_about(self.db, self.room, asked))
        question = questions.find(self.db, self.room, activity)
        return question, lambda: activities.reveal(self.db, question, simulate_experiment(asked))

    def update_standings(self, simulate=simulate):
        """As the host's page does whenever it is drawn."""
        if standings.are_due(self.db, self.room):
            standings.rank(self.db, self.room, simulate)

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
            Texts(self.language),
            owner.db,
            owner.guesses,
            owner.moves,
            lambda _, pieces: simulate(pieces),
            self.connection,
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


def shared_room(code=None):
    """A room in the file of the server that the tests share."""
    return Class(Database.open(settings.data_folder()), code)


def shows(page, text, selector="body"):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def start_room(projector: Page) -> str:
    press(projector, "Start a room")
    code = projector.locator(".ba-room-code").inner_text(timeout=PATIENCE)
    settle(projector)
    return re.sub(r"\s", "", code)


def scan(projector):
    """The link in the room's QR code."""
    return scanned(projector.locator(".ba-room-qr").first)


def join_room(phone: Page, nickname: str, code: str | None = None) -> None:
    if code:
        type_in(phone.locator("input[name=code]"), code)
    type_in(phone.locator("input[name=nickname]"), nickname)
    phone.keyboard.press("Enter")
    shows(phone, nickname, ".ba-phone-who")


def forward(projector):
    """By key, because a click that follows another at once counts as a double tap."""
    projector.locator(".st-key-room-forward button").press("Enter", timeout=PATIENCE)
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

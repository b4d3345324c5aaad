"""Random edits, fast taps, page switches, Back and reloads on a slow connection, against a plain model."""

import random
from dataclasses import replace
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_core import Experiment
from tests.support.apps import experiment
from tests.support.browser import navigate, settle, type_in
from tests.support.tab import PATIENCE, address, experiment_in, throttle, wait_until

pytestmark = pytest.mark.browser

START = experiment("ucb1", "epsilon_greedy", means=[0, 0.5, 1])
TITLES = {"": "Compare", "replay": "Replay", "play": "Play"}  # each has the strategies' cards


class Screen(NamedTuple):
    page: str = ""
    experiment: Experiment = START
    game: int = 0  # Play's own parameter


class Visitor:
    """Acts on the page and on the model. Nothing waits for the server between the actions of one burst."""

    def __init__(self, page, seed):
        self.page, self.random, self.now = page, random.Random(seed), Screen()
        # Earlier screens. Those within a burst may never have been drawn, so Back is free to skip them.
        self.trail: list[tuple[Screen, bool]] = []
        self.drawn = True

    def become(self, **changes):
        self.trail.append((self.now, self.drawn))
        self.now, self.drawn = self.now._replace(**changes), False

    def edit_strategy(self, position, **changes):
        strategies = list(self.now.experiment.strategies)
        strategies[position] = strategies[position].changed(**changes)
        self.become(experiment=replace(self.now.experiment, strategies=tuple(strategies)))

    def slide(self):
        key, by = self.random.choice([("ArrowLeft", -0.05), ("ArrowRight", 0.05)])
        self.page.get_by_role("slider", name="Bonus weight c").focus()
        for _ in range(self.random.randint(1, 4)):
            self.page.keyboard.press(key, delay=self.random.choice([0, 30, 150]))
            self.edit_strategy(0, c=round(self.now.experiment.strategies[0].c + by, 2))

    def rename(self):
        position, label = self.random.randrange(2), f"Name {self.random.randrange(10**6)}"
        self.page.locator(f".st-key-card-{position}").get_by_role("button", name="Edit").click()
        type_in(self.page.get_by_role("textbox", name="Name"), label)
        self.page.get_by_role("heading", level=1).click(delay=10)
        self.edit_strategy(position, label=label)

    def scroll(self):
        self.page.mouse.move(800, 600)
        self.page.mouse.wheel(0, 300)

    def switch(self):
        page = self.random.choice([page for page in TITLES if page != self.now.page])
        navigate(self.page, TITLES[page], "Try it" if page else "")
        self.become(page=page)

    def choose_game(self):
        if self.now.page == "play":
            game = self.now.game + self.random.randint(1, 9)
            type_in(self.page.get_by_role("spinbutton", name="Game number"), str(game))
            self.page.keyboard.press("Tab")
            self.become(game=game)

    def back(self):
        # A burst that ends where it began may have made no entry.
        self.trail = [(screen, drawn and not self.in_address(screen)) for screen, drawn in self.trail]
        if not any(drawn for _, drawn in self.trail):
            return
        self.page.go_back()
        while not self.in_address((earlier := self.trail.pop())[0]):
            assert not earlier[1], f"Back skipped {earlier[0]}"
        self.now = earlier[0] if earlier[0].page == "play" else earlier[0]._replace(game=self.now.game)

    def reload(self):
        self.page.reload()

    def in_address(self, screen):
        own = {"game": str(screen.game)} if screen.page == "play" and screen.game else {}
        return address(self.page) == (screen.page, own | {"e": links.encode(screen.experiment)})

    def check(self):
        page, (ucb, greedy) = self.page, self.now.experiment.strategies
        wait_until(page, lambda: self.in_address(self.now))
        heading = TITLES[self.now.page] if self.now.page else "Bandit Arena"
        expect(page.get_by_role("heading", level=1)).to_have_text(heading, timeout=PATIENCE)
        names = [ucb.label or "UCB1", greedy.label or "Constant ε"]
        expect(page.locator(".ba-name")).to_have_text(names, timeout=PATIENCE)
        slider = page.get_by_role("slider", name="Bonus weight c")
        at_c = slider.and_(page.locator(f'[aria-valuetext="{ucb.c:g}"]'))
        at_c.first.wait_for(state="attached", timeout=PATIENCE)  # the last page's stays while this one runs
        if self.now.page == "play":
            expect(page.get_by_role("spinbutton")).to_have_value(str(self.now.game), timeout=PATIENCE)
        settle(page)
        assert slider.count() == at_c.count() == 1
        assert self.in_address(self.now), experiment_in(page)
        self.drawn = True


@pytest.mark.parametrize("seed", [1, 2])
def test_the_settings_are_what_the_visitor_made_them(server, visit, seed):
    page = visit(f"{server}/?e={links.encode(START)}", cold=True)
    throttle(page)
    visitor = Visitor(page, seed)
    edits = [visitor.slide, visitor.rename, visitor.choose_game]
    bursts = [
        *([edit] for edit in edits),
        *([edit, visitor.switch] for edit in edits),
        [visitor.rename, visitor.slide],
        [visitor.choose_game, visitor.slide],
        [visitor.switch, visitor.switch],
        [visitor.scroll, visitor.slide],
        *[[visitor.back]] * 3,
        [visitor.back, visitor.back],
        [visitor.reload],
    ]
    for burst in visitor.random.sample(bursts, len(bursts)):
        print([action.__name__ for action in burst])  # shown on a failure
        for action in burst:
            action()
        visitor.check()

"""Compare and a lesson step in Firefox and in WebKit, the engine of every iPhone's browser."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from bandit_app import links
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence
from bandit_core import simulate
from tests.support.apps import experiment
from tests.support.browser import LAPTOP, SETTLED
from tests.support.programs import program

pytestmark = pytest.mark.browser


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    path, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-screen", "0"]
    with subprocess.Popen([*screen, "1400x900x24"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {
                "DISPLAY": f":{xvfb.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = WebKitService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 120, 0.1, [StaleElementReferenceException]).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def shows(self, selector, words):
        self.until(lambda _: words in self.find(selector).text.replace("\u2060", ""), words)
        self.until(lambda driver: driver.execute_script(f"return ({SETTLED})()"))


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(*LAPTOP)
        yield Tab(driver)


def verdict_at(c):
    played, t = experiment({"kind": "ucb1", "c": c}, "epsilon_decay", steps=300, runs=100), Texts()
    return played, " ".join(verdict_sentence(t, simulate(played), names.labels(t, played)))


def test_compare_draws_follows_a_slider_and_goes_back(server, tab):
    (played, before), (_, after) = verdict_at(1), verdict_at(5)
    tab.driver.get(f"{server}/?e={links.encode(played)}&lang=en")
    tab.shows(".st-key-verdict", before)
    assert tab.count('[data-chart="reward"] .js-line') == 2
    tab.driver.execute_script(
        "arguments[0].focus()", tab.find('[aria-label="Bonus weight c"]:is(input, [role=slider])')
    )
    tab.driver.switch_to.active_element.send_keys(Keys.END)
    tab.shows(".st-key-verdict", after)
    tab.driver.back()
    tab.shows(".st-key-verdict", before)


def test_a_lesson_step_takes_a_prediction_and_reveals(server, tab):
    tab.driver.get(f"{server}/lesson?step=tuning&lang=en")
    tab.shows(".st-key-lesson-question", "c = 1")
    choices = tab.driver.find_elements(By.CSS_SELECTOR, ".st-key-lesson-question [role=radiogroup] label")
    next(choice for choice in choices if "c = 1" in choice.text).click()
    tab.until(lambda driver: "guess=" in driver.current_url)
    tab.shows(".st-key-lesson-forward", "Reveal")
    tab.find(".st-key-lesson-forward").click()
    tab.shows(".st-key-lesson-mark", "You predicted right")
    assert tab.count(".st-key-lesson-answer .ba-card[data-drawn] .main-svg") > 0

"""Offers a page's sliders for previews while they are dragged."""

from collections import deque
from dataclasses import dataclass, field

import streamlit as st

from bandit_app.previews import FirstScreen, Offer, Slider
from bandit_app.previews.route import PATH
from bandit_app.ui import board_files, browser, session
from bandit_app.ui.components import mount
from bandit_core import Experiment

KEPT_OFFERS = 3  # a request can name an offer that a newer run has just replaced


@dataclass
class _Previews:
    sliders: dict[str, tuple[str, Slider]] = field(default_factory=dict)  # by name, with the widget's key
    offers: deque[Offer] = field(default_factory=lambda: deque(maxlen=KEPT_OFFERS))


def note_slider(name: str, key: str, slider: Slider) -> None:
    session.part(_Previews).sliders[name] = key, slider


def offer(experiment: Experiment, screen: FirstScreen) -> None:
    """Call it after the first screen and its sliders: its arrival tells the browser that they are there."""
    previews = session.part(_Previews)
    sliders, previews.sliders = dict(previews.sliders.values()), {}
    if not (scripts := board_files.preview_addresses()):
        return
    made = Offer(session.texts(), session.visit().projector, browser.identity(), experiment, screen, sliders)
    previews.offers.append(made)
    data = {
        "address": f"{PATH}/{made.token}",
        "scene": made.scene(experiment),
        "board": screen.board_key,
        "sliders": {key: slider.position for key, slider in sliders.items()},
        "scripts": scripts,
    }
    with st.container(key="previews"):
        mount(("preview_offer.js",), data, "preview-offer")


def sweep_button() -> None:
    """Plays the stops of the slider drawn last, slowly. Without routes there are no frames, and no button."""
    if board_files.preview_addresses():
        t, (key, _) = session.texts(), list(session.part(_Previews).sliders.values())[-1]
        texts = {name: t(f"previews.{name}") for name in ("sweep", "stop", "hint", "busy")}
        mount(("preview_sweep_button.js",), {"slider": key, "texts": texts}, "sweep")

"""This run's ``Visit``, and the only door to Streamlit's session state.

The functions here are short forms of the visit's most used transitions. Call those that change something
from a control's callback, or follow them with a rerun.
"""

from typing import Any, TypeVar

import streamlit as st

from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.visit import HOME as HOME
from bandit_app.visit import Params, Visit, address
from bandit_core import Experiment

T = TypeVar("T")


def visit() -> Visit:
    """Streamlit ends a run at this call if a newer one is waiting."""
    current: Visit = st.session_state.get("visit") or st.session_state.setdefault("visit", Visit())
    return current


def part(kind: type[T]) -> T:
    return visit().part(kind)


def widget_value(key: str, default: Any = None) -> Any:
    """What the browser last reported for the widget or component with this key."""
    return st.session_state.get(key, default)


def close_menu(key: str) -> None:
    st.session_state[key] = False


def texts() -> Texts:
    browser = (st.context.locale or "").partition("-")[0].lower()
    return Texts(visit().language or (browser if browser in LANGUAGES else "en"))


def set_language(language: str) -> None:
    visit().set_language(language)


def set_projector(on: bool) -> None:
    visit().set_projector(on)


def experiment() -> Experiment:
    return visit().experiment


def set_experiment(new: Experiment) -> None:
    visit().edit(new)


def replace_experiment(new: Experiment, page: str | None = None, **values: object) -> None:
    visit().replace(new, page, **values)


def params(page: str | None = None) -> Params:
    return visit().params(page)


def set_params(page: str | None = None, **values: object) -> None:
    visit().set_params(page, **values)


def whole_param(name: str, default: int, low: int, high: int) -> int:
    """A whole-number parameter of this page. A bad one raises, and the page frame offers to drop it."""
    text = params().get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high):
        raise UserError("link.bad_parameter", name=name, value=text[:40], low=low, high=high)
    return int(text)


def open_page(page: str, new: Experiment | None = None, *, way_back: bool = False, **values: object) -> None:
    """Switches to ``page`` at once. With ``way_back`` it is a detour, which only borrows ``new``."""
    if way_back:
        visit().start_detour(page, new or experiment(), **values)
    else:
        visit().open_page(page, new, **values)
    st.rerun()


def fits(**values: str) -> bool:
    return address.fits(visit(), **values)

"""One visitor's settings, and their mirror in the URL.

The session holds one experiment, always valid. The URL repeats it as ``e``, with ``lang``, ``projector``
and the current page's own parameters, so a reload or a shared link restores everything.
"""

from dataclasses import dataclass, field

import streamlit as st

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_core import Experiment, ExperimentError

HOME = "compare"


@dataclass
class Visit:
    experiment: Experiment = presets.DEFAULT
    language: str | None = None  # None follows the browser
    projector: bool = False
    page: str = HOME
    page_params: dict[str, dict[str, str]] = field(default_factory=dict)
    link_error: UserError | ExperimentError | None = None
    url: dict[str, str] | None = None  # the query as last written or read
    edited: bool = False  # a control fired in this run, so the URL that came with it is out of date


def visit() -> Visit:
    current: Visit = st.session_state.setdefault("visit", Visit())
    return current


def texts() -> Texts:
    browser = (st.context.locale or "").partition("-")[0].lower()
    return Texts(visit().language or (browser if browser in LANGUAGES else "en"))


def experiment() -> Experiment:
    return visit().experiment


def set_experiment(new: Experiment) -> None:
    """Call it from a control's callback, or follow it with a rerun or a page switch."""
    current = visit()
    current.experiment, current.link_error, current.edited = new, None, True


def params(page: str | None = None) -> dict[str, str]:
    """A page's own URL parameters, by default this page's. They are a visitor's input: check them."""
    return visit().page_params.setdefault(page or visit().page, {})


def set_params(page: str | None = None, **values: object) -> None:
    """``None`` removes a parameter. The same rule as for ``set_experiment`` applies."""
    stored = params(page)
    for name, value in values.items():
        if value is None:
            stored.pop(name, None)
        else:
            stored[name] = str(value)
    visit().edited = True


def whole_param(name: str, default: int, low: int, high: int) -> int:
    """A whole-number parameter of this page. A bad one raises, and the page frame offers to drop it."""
    text = params().get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high):
        raise UserError("link.bad_parameter", name=name, value=text[:40], low=low, high=high)
    return int(text)


def open_page(page: str, new: Experiment | None = None, **values: object) -> None:
    """Switch to ``page`` (a file stem in ``pages/``), optionally with an experiment and parameters."""
    if new:
        set_experiment(new)
    set_params(page, **values)
    st.switch_page(f"pages/{page}.py")


def query() -> dict[str, str]:
    """The URL parameters that restore what is on screen. An experiment too large for a URL has no ``e``."""
    current, token = visit(), links.encode(experiment())
    shared = {
        "e": token if len(token) <= links.MAX_TOKEN else None,
        "lang": current.language,
        "projector": "1" if current.projector else None,
    }
    return params() | {name: value for name, value in shared.items() if value}


def read_url() -> dict[str, str] | None:
    """Adopt a URL that this session did not write: a link, a reload or the Back button.

    Returns the page's own parameters if it did. A page switch arrives with no query, and changes nothing.
    """
    current, incoming = visit(), st.query_params.to_dict()
    edited, current.edited = current.edited, False
    if edited or not incoming or incoming == current.url:
        return None
    current.url = dict(incoming)
    language = incoming.pop("lang", "").partition("-")[0].lower()
    current.language = language if language in LANGUAGES else current.language
    current.projector = incoming.pop("projector", "").lower() in ("1", "true", "yes", "on")
    if (token := incoming.pop("e", None)) is not None:
        try:
            current.experiment, current.link_error = links.decode(token), None
        except (UserError, ExperimentError) as error:
            current.link_error = error
    return incoming


def write_url() -> None:
    current = visit()
    current.url = query()
    if st.query_params.to_dict() != current.url:
        st.query_params.from_dict(current.url)

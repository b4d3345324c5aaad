"""One visitor's settings, the actions that change them, and the address that holds them.

The session holds one experiment, always valid. The address repeats it as ``e``, with ``lang``, ``projector``
and the current page's own parameters, so a reload or a shared link restores everything.

``set_…``, ``replace_experiment`` and ``open_page`` are for what the visitor did. Call them from a control's
callback, or follow them with a rerun. All that one action changes becomes one entry in ``history``.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_core import Experiment, ExperimentError

HOME = "compare"
PAGES_WITHOUT_EXPERIMENT = ("host", "join")

Params = dict[str, str]
Follower = Callable[[Params, Experiment, Experiment], Params]


class Replacement(NamedTuple):
    """What Undo needs: the experiment before, and what the parameters of ``page`` that changed were."""

    before: Experiment
    after: Experiment
    page: str
    params: dict[str, str | None]


class Detour(NamedTuple):
    """``page`` was opened from ``origin``, and offers a way back."""

    origin: str
    page: str
    before: Experiment
    after: Experiment


@dataclass
class Visit:
    experiment: Experiment = presets.DEFAULT
    language: str | None = None  # None follows the browser
    projector: bool = False
    page: str = HOME
    page_params: dict[str, Params] = field(default_factory=dict)
    link_error: UserError | ExperimentError | None = None
    action: str | None = None  # names the latest action; None until the first since an address was opened
    destination: str | None = None  # the page that an action asked for, until it runs
    detour: Detour | None = None
    room_page: str | None = None  # "host" or "join" while in a room: every other page leads back to it
    replacements: list[Replacement] = field(default_factory=list)  # the last one made the experiment
    followers: dict[str, Follower] = field(default_factory=dict)

    def note_action(self) -> None:
        self.action = secrets.token_hex(4)

    def change_experiment(self, new: Experiment) -> None:
        for page, follow in self.followers.items():
            self.page_params[page] = follow(self.page_params.get(page, {}), self.experiment, new)
        while self.replacements and self.replacements[-1].after != new:
            self.replacements.pop()
        self.experiment, self.link_error = new, None

    def change_params(self, page: str | None, values: Mapping[str, object]) -> None:
        stored = self.page_params.setdefault(page or self.page, {})
        for name, value in values.items():
            if value is None:
                stored.pop(name, None)
            else:
                stored[name] = str(value)


def visit() -> Visit:
    current: Visit = st.session_state.get("visit") or st.session_state.setdefault("visit", Visit())
    return current


def texts() -> Texts:
    browser = (st.context.locale or "").partition("-")[0].lower()
    return Texts(visit().language or (browser if browser in LANGUAGES else "en"))


def set_language(language: str) -> None:
    visit().language = language
    visit().note_action()


def set_projector(on: bool) -> None:
    visit().projector = on
    visit().note_action()


def experiment() -> Experiment:
    return visit().experiment


def set_experiment(new: Experiment) -> None:
    """For the visitor's own edits."""
    current = visit()
    current.note_action()
    current.change_experiment(new)


def replace_experiment(new: Experiment, page: str | None = None, **values: object) -> None:
    """For an experiment made elsewhere: the frame says what it replaced, and offers Undo.

    ``values`` are parameters of ``page`` that belong with it, which Undo takes back too.
    """
    current = visit()
    if new != current.experiment:
        earlier = {name: params(page).get(name) for name in values}
        current.replacements.append(Replacement(current.experiment, new, page or current.page, earlier))
    set_experiment(new)
    set_params(page, **values)


def undo_replacement() -> None:
    current = visit()
    if current.replacements:
        replacement = current.replacements.pop()
        set_experiment(replacement.before)
        current.change_params(replacement.page, replacement.params)


def params(page: str | None = None) -> Params:
    """A page's own parameters, by default this page's. They are a visitor's input: check them."""
    return visit().page_params.setdefault(page or visit().page, {})


def set_params(page: str | None = None, **values: object) -> None:
    """``None`` removes a parameter."""
    current = visit()
    current.note_action()
    current.change_params(page, values)


def whole_param(name: str, default: int, low: int, high: int) -> int:
    """A whole-number parameter of this page. A bad one raises, and the page frame offers to drop it."""
    text = params().get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high):
        raise UserError("link.bad_parameter", name=name, value=text[:40], low=low, high=high)
    return int(text)


def follow_experiment(follower: Follower) -> None:
    """Keeps this page's parameters up to date wherever the experiment is changed.

    ``follower`` gets them with the old and the new experiment, and returns what they become.
    """
    visit().followers[visit().page] = follower


def open_page(page: str, new: Experiment | None = None, *, way_back: bool = False, **values: object) -> None:
    """Switch to ``page`` (a file stem in ``pages/``), optionally with an experiment and parameters.

    With ``way_back``, its toolbar has a button that returns to this page.
    """
    current = visit()
    new = new or current.experiment
    current.detour = Detour(current.page, page, current.experiment, new) if way_back else None
    current.destination = page
    replace_experiment(new, page, **values)
    st.rerun()


def end_detour() -> None:
    """Returns to where it began, with the experiment from before unless it has been edited since."""
    if detour := visit().detour:
        if experiment() == detour.after:
            set_experiment(detour.before)
        open_page(detour.origin)


_token = lru_cache(4)(links.encode)  # a run needs it several times


def _whole_query() -> Params:
    current = visit()
    shared = {
        "e": None if current.page in PAGES_WITHOUT_EXPERIMENT else _token(current.experiment),
        "lang": current.language,
        "projector": "1" if current.projector else None,
    }
    return params() | {name: value for name, value in shared.items() if value}


def fits(**values: str) -> bool:
    """Whether a link can hold every setting, and these parameters too."""
    return len(urlencode(_whole_query() | values)) <= links.MAX_QUERY


def query() -> Params:
    """The parameters that restore what is on screen. Unless it ``fits``, the longest are left out."""
    kept = _whole_query()
    while len(urlencode(kept)) > links.MAX_QUERY:
        del kept[max(kept, key=lambda name: len(name + kept[name]))]
    return kept


def open_query(incoming: Params) -> Params:
    """Takes over the settings in an address, and returns the rest: the page's own parameters."""
    current, rest = visit(), dict(incoming)
    language = rest.pop("lang", "").partition("-")[0].lower()
    current.language = language if language in LANGUAGES else None
    current.projector = rest.pop("projector", "").lower() in ("1", "true", "yes", "on")
    current.action = current.destination = current.link_error = None
    if (token := rest.pop("e", None)) is not None:
        try:
            current.change_experiment(links.decode(token))
        except (UserError, ExperimentError) as error:
            current.link_error = error
    return rest

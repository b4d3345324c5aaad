"""One visitor's table. The URL gets only the fit, and the shelf finds the table again from that."""

import re
import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.features.your_data.shelf import SHELF, Data, Place, Tables
from bandit_app.tables import Draft, Reading
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.ui import history, session
from bandit_app.ui.components import mount
from bandit_app.work.reader import Reader
from bandit_core import ExperimentError


@dataclass
class TableState:
    secret: str = field(default_factory=lambda: secrets.token_hex(16))  # known to one browser
    place: Place | None = None
    tables: Tables = field(default_factory=Tables)
    reader: Reader = field(default_factory=Reader)
    attempts: int = 0  # counts what the visitor has put in or corrected
    newest_table: int = 0  # the count at the last attempt that brought a table, and not just a correction


def table_state() -> TableState:
    return session.part(TableState)


def recognise_browser() -> None:
    """A reload or a new tab is a new session. The browser gives it the secret that finds its tables."""
    own = table_state()

    def adopt(secret: object) -> None:
        if isinstance(secret, str) and re.fullmatch("[0-9a-f]{32}", secret):
            own.secret = secret
            if own.place and own.tables != Tables():  # the visitor was quicker than the answer
                own.place = secret, own.place[1]

    with st.container(key="data-tab"):
        mount(("browser_secret.js",), {"secret": own.secret}, "browser-secret", "kept", adopt)


def attempt(draft: Draft | None) -> None:
    """Call it from a control's callback. ``None`` gives up the last attempt."""
    own = table_state()
    own.tables, own.attempts = replace(own.tables, attempt=draft), own.attempts + 1
    session.visit().note_action()


def attempt_table(draft: Draft) -> None:
    """For a table that has just been uploaded or typed."""
    attempt(draft)
    table_state().newest_table = table_state().attempts


def answer(data: Data, **options: Any) -> None:
    """Answers a doubt. Without the table, the link itself takes the answer."""
    if data.draft:
        attempt(data.draft.answered(**options))
    elif data.reading.fit:
        session.set_params(arms=encode_arms(doubts.answered(data.reading.fit, **options)), lower=None)


def back_to_example() -> None:
    table_state().place = None
    session.set_params(arms=None, table=None, lower=None, control=None)


def _example(t: Texts) -> Draft:
    return Draft(t("your_data.example"))


def is_made_up(data: Data | None) -> bool:
    examples = [_example(Texts(language)).source for language in LANGUAGES]
    return bool(data and data.draft and data.draft.source in examples)


def current(t: Texts) -> tuple[Data | None, Data | None]:
    """The arms to answer about, and a newer table that could not be fitted. The example gives way to that."""
    own, unfitted = table_state(), None
    token = session.params().get("arms")
    if (place := (own.secret, token or session.params().get("table"))) != own.place:  # a link, or Back
        own.place, own.tables = place, SHELF.get(place)
    if (draft := own.tables.attempt) and not draft.is_blank:
        with st.spinner(t("your_data.reading")):
            reading = own.reader.read(draft)
        if reading.fit:
            SHELF.put(place, Tables(own.tables.fitted))
            place = _move_on(own, draft, reading)
        else:
            unfitted = Data(draft, reading)
            place = place if place[1] else _new_place(own, None)
    if place[1]:  # the example's address is the same in every tab
        SHELF.put(place, own.tables)
    if own.tables.fitted:
        return own.tables.fitted, unfitted
    if token is not None:
        try:
            return Data(None, Reading(fit=decode_arms(token))), unfitted
        except (UserError, ExperimentError) as error:
            raise UserError("link.damaged", cause=names.error_text(t, error)) from None
    return None if unfitted else Data(_example(t), own.reader.read(_example(t))), unfitted


def _move_on(own: TableState, draft: Draft, reading: Reading) -> Place:
    """To the address of a table that has just been fitted. Its direction is now part of its fit."""
    assert reading.fit
    token = encode_arms(reading.fit)
    linkable = session.fits(arms=token)
    own.tables = Tables(Data(draft, reading, linkable))
    place = _new_place(own, token if linkable else None)
    if session.params().get("control") not in [arm.name for arm in reading.fit.arms]:
        history.amend_params(control=None)
    return place


def _new_place(own: TableState, arms: str | None) -> Place:
    """A table without ``arms`` in its address gets a random name there, so that two tabs never mix theirs."""
    name = None if arms else secrets.token_hex(4)
    own.place = own.secret, arms or name
    history.amend_params(arms=arms, table=name, lower=None)
    return own.place

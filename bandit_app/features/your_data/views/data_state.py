"""One visitor's table. It lives in their session's memory alone; the URL gets only the fitted arms."""

from dataclasses import dataclass, field

import streamlit as st

from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.tables.draft import Draft, Reader, Reading
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.ui import history, session
from bandit_core import ExperimentError


@dataclass
class TableState:
    draft: Draft | None = None  # None shows the link's arms, or else the example
    reader: Reader = field(default_factory=Reader)
    token: str | None = None  # the link parameter as this session last wrote it


@dataclass(frozen=True)
class Data:
    """What is on screen. Arms that came in a link have no ``draft``."""

    draft: Draft | None
    reading: Reading
    linkable: bool = True

    @property
    def made_up(self) -> bool:
        examples = [_example(Texts(language)).source for language in LANGUAGES]
        return self.draft is not None and self.draft.source in examples


def table_state() -> TableState:
    current: TableState = st.session_state.setdefault("data-table_state", TableState())
    return current


def set_draft(draft: Draft | None) -> None:
    """Call it from a control's callback. ``None`` goes back to the example."""
    table_state().draft, table_state().token = draft, None
    session.set_params(arms=None)


def _example(t: Texts) -> Draft:
    return Draft(t("your_data.example"))


def current(t: Texts) -> Data:
    """Reads the visitor's table if it has changed, and puts its arms in the URL."""
    own, token = table_state(), session.params().get("arms")
    if token != own.token:  # a link, or the Back button
        own.draft, own.reader, own.token = None, Reader(), token
    if own.draft is None and token is not None:
        try:
            return Data(None, Reading(fit=decode_arms(token)))
        except (UserError, ExperimentError) as error:
            raise UserError("link.damaged", cause=names.error_text(t, error)) from None
    draft = own.draft or _example(t)
    with st.spinner(t("your_data.reading")):
        reading = own.reader.read(draft)
    if own.draft is None or reading.fit is None:
        return Data(draft, reading)
    token = encode_arms(reading.fit)
    linkable = session.fits(arms=token)
    own.token = token if linkable else None
    history.amend_params(arms=own.token)
    return Data(draft, reading, linkable)

"""One visitor's table. It lives in their session's memory alone; the URL gets only the fitted arms."""

from dataclasses import dataclass, field

import streamlit as st

from bandit_app.features.your_data.arms_link import decode_arms, encode_arms
from bandit_app.tables.draft import Draft, Reading
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.ui import history, session
from bandit_app.work.reader import Reader
from bandit_core import ExperimentError


@dataclass(frozen=True)
class Data:
    """A table and what became of it. Arms that came in a link have no ``draft``."""

    draft: Draft | None
    reading: Reading
    linkable: bool = True

    @property
    def made_up(self) -> bool:
        examples = [_example(Texts(language)).source for language in LANGUAGES]
        return self.draft is not None and self.draft.source in examples


@dataclass
class TableState:
    fitted: Data | None = None  # None shows the link's arms, or else the example
    attempt: Draft | None = None  # it takes the fitted table's place once it has been fitted itself
    reader: Reader = field(default_factory=Reader)
    token: str | None = None  # the link parameter as this session last wrote it


def table_state() -> TableState:
    current: TableState = st.session_state.setdefault("data-table_state", TableState())
    return current


def attempt(draft: Draft | None) -> None:
    """Call it from a control's callback. ``None`` gives up the last attempt."""
    table_state().attempt = draft
    session.visit().note_action()


def back_to_example() -> None:
    st.session_state["data-table_state"] = TableState()
    session.set_params(arms=None)


def _example(t: Texts) -> Draft:
    return Draft(t("your_data.example"))


def current(t: Texts) -> tuple[Data | None, Data | None]:
    """The arms to answer about, and a newer table that could not be fitted. The example gives way to that."""
    if (token := session.params().get("arms")) != table_state().token:  # a link, or the Back button
        st.session_state["data-table_state"] = TableState(token=token)
    own, unfitted = table_state(), None
    if own.attempt and not own.attempt.is_blank:
        with st.spinner(t("your_data.reading")):
            reading = own.reader.read(own.attempt)
        if reading.fit:
            token = encode_arms(reading.fit)
            own.fitted, own.attempt = Data(own.attempt, reading, session.fits(arms=token)), None
            own.token = token if own.fitted.linkable else None
            history.amend_params(arms=own.token)
        else:
            unfitted = Data(own.attempt, reading)
    if own.fitted:
        return own.fitted, unfitted
    if own.token is not None:
        try:
            return Data(None, Reading(fit=decode_arms(own.token))), unfitted
        except (UserError, ExperimentError) as error:
            raise UserError("link.damaged", cause=names.error_text(t, error)) from None
    return None if unfitted else Data(_example(t), own.reader.read(_example(t))), unfitted

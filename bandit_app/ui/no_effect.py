"""The notice of settings that have no effect. Their controls may be hidden, so it offers to reset them."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session
from bandit_core import Strategy
from bandit_core.document.no_effect import no_effect_settings


def no_effect_notice(t: Texts, playing: Sequence[Strategy] = ()) -> None:
    """``playing`` is for a page's own strategies. It always takes one slot, so the charts stay mounted."""
    slot, shown = st.empty(), session.experiment()
    shown = replace(shown, strategies=tuple(playing)) if playing else shown
    if sentences := [names.no_effect_text(t, shown, unused) for unused in no_effect_settings(shown)]:
        with slot.container(key="no-effect", horizontal=True, wrap=False, vertical_alignment="center"):
            st.warning(escape_markdown(" ".join(sentences)))
            if any(no_effect_settings(session.experiment())):
                st.button(t("no_effect.reset"), "no-effect-reset", on_click=_reset)


def _reset() -> None:
    experiment = session.experiment()
    for unused in no_effect_settings(session.experiment()):
        experiment = unused.reset(experiment)
    session.replace_experiment(experiment)

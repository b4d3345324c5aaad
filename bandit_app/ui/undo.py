"""The notice that the visitor's experiment was replaced or lost a strategy, with its Undo button."""

from functools import partial

import streamlit as st

from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_app.visit import Lineup
from bandit_app.visit.pages import ROOM_PAGES


def undo_notice(t: Texts) -> None:
    """It stays until the experiment is edited. It always takes one slot, so the page below stays mounted."""
    visit = session.visit()
    with st.container(key="undo", horizontal=True, wrap=False, vertical_alignment="center"):
        if not (change := visit.undoable) or visit.page in ROOM_PAGES:
            return
        st.markdown(_what_changed(t, change.before.lineup, change.after.lineup))
        widgets.once_button(t("shell.undo"), partial(visit.undo, change), "undo", type="tertiary")
        widgets.once_button(t("shell.keep"), visit.keep, "keep", type="tertiary")


def _what_changed(t: Texts, before: Lineup, after: Lineup) -> str:
    old, new = before.experiment, after.experiment
    parts = [part for part in ("bandit", "strategies") if getattr(old, part) != getattr(new, part)]
    labels = dict(zip(before.identities, names.labels(t, old), strict=True))
    gone = [label for identity, label in labels.items() if identity not in after.identities]
    if parts == ["strategies"] and len(gone) == 1 and after.members.items() <= before.members.items():
        return t.markdown("shell.removed", name=names.shortened(gone[0], 40))
    return t(f"shell.replaced.{'_and_'.join(parts) or 'size'}")

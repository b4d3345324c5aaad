"""Under a test's segments: whether personalising would pay, and the way to watch it."""

import numpy as np
import streamlit as st

from bandit_app.features.your_data.personalising import VISITORS, Personalising
from bandit_app.features.your_data.segment_world import MOST_STEPS, Audience, as_world
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.text.i18n import UserError, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, session, widgets
from bandit_core.document.arm_parameters import MAX_SEGMENTS


def personalising_view(segmented: Segmented) -> None:
    """Until the visitor says otherwise, as many visitors are to come as the test had."""
    t, audience = segmented.arms.t, Audience.of(segmented)
    visitors = session.whole_param("traffic", int(np.clip(audience.visitors.sum(), *VISITORS)), *VISITORS)
    answer = st.container(key="personalising")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=200):
            widgets.exact(t("personalising.visitors"), visitors, _set_traffic, "traffic", whole=True)
        label = t(
            "personalising.open_first" if visitors > MOST_STEPS else "personalising.open", most=MOST_STEPS
        )
        widgets.button(
            label, lambda: _open(audience, visitors), "segments-open", help=t("personalising.open_help")
        )
    if (merged := len(audience.names) - MAX_SEGMENTS + 1) > 1:
        st.caption(t("personalising.merged", count=merged))
    with answer:
        if sentence := _answer(segmented, Personalising(audience, visitors)):
            st.markdown(f"**{escape_markdown(sentence.headline)}** {escape_markdown(sentence.evidence)}")


def _answer(segmented: Segmented, question: Personalising) -> Sentence | None:
    t = segmented.arms.t
    if not segmented.differs:
        return Sentence(t("personalising.alike.headline"), t("personalising.alike.evidence"))
    if outcomes := live.values(question.pieces(), "personalising"):
        return question.sentence(t, question.gain(outcomes), segmented.arms.lower_is_better)
    return None


def _set_traffic(visitors: int) -> None:
    low, high = VISITORS
    if not low <= visitors <= high:
        raise UserError("planner.out_of_range", low=low, high=high)
    session.set_params(traffic=visitors)


def _open(audience: Audience, drawn_for: int) -> None:
    """A number that was typed just before the click counts."""
    world = as_world(audience, session.whole_param("traffic", drawn_for, *VISITORS))
    live.approve(world)
    session.open_page(session.HOME, world)

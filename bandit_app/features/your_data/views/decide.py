"""Decide on screen: the answer, each arm's chances, tomorrow's split, and whether to stop."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.features.your_data.advice import Advice, default_floor
from bandit_app.features.your_data.charts.decide import decide_charts
from bandit_app.features.your_data.charts.segments import segment_charts
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.listing import Listing
from bandit_app.features.your_data.reports import decide_report
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.features.your_data.views import options
from bandit_app.features.your_data.views.personalising import personalising_view
from bandit_app.text.i18n import UserError, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import results, widgets
from bandit_app.ui.components import add_styles, charts, mount


def decide_view(arms: FittedArms, top: DeltaGenerator) -> None:
    """The answer goes into ``top``."""
    t, floor = arms.t, options.floor("next_floor", default_floor(arms.samples.arms), arms)
    try:
        advice = Advice.of(arms, floor)
    except UserError as error:
        with top:
            results.headline(Sentence(t("decide.cannot"), error.text(t)))
        st.button(t("decide.plan_instead"), "decide-plan", on_click=options.set_param, args=("view", "plan"))
        return
    sentence, ranked = advice.sentence(), advice.listed_arms()
    with top:
        results.headline(sentence)
    _listing(advice.chances(ranked), "decide-chances")
    with st.container(key="decide-segments"):
        if advice.segmented.shown and not arms.fit.doubts:
            _segments(advice.segmented)
    charts(decide_charts(advice), "decide-charts", caption=arms.caption(), verdict=sentence)
    with st.container(key="decide-details"):
        if not arms.fit.doubts:
            with st.container(key="decide-split"):
                _split(advice)
                st.header(t("decide.stop.title"), anchor=False)
                _paragraph(advice.stopping())
            with st.container(key="decide-classic"):
                _classic(advice, ranked)
    st.caption(escape_markdown(arms.caption()))
    options.report_button(t, "decide", partial(decide_report, advice))


def _paragraph(sentence: Sentence) -> None:
    st.markdown(f"**{escape_markdown(sentence.headline)}** {escape_markdown(sentence.evidence)}")


def _listing(listing: Listing, key: str) -> None:
    with st.container(key=key):
        st.html(listing.html())
        st.caption(escape_markdown(listing.note))


def _segments(segmented: Segmented) -> None:
    arms = segmented.arms
    height = 8 + len(segmented.shown) * max(3.2, 0.7 * len(arms.shown))
    add_styles(rules=f".st-key-segment-charts {{ --plot-height: {height}rem; }}")
    st.header(arms.t("decide.segments.title"), anchor=False)
    _paragraph(segmented.sentence())
    charts(segment_charts(segmented), "segment-charts", caption=arms.caption(), verdict=segmented.sentence())
    _listing(segmented.listing(arms.shown), "segment-table")
    if len(segmented.shown) > 1:
        personalising_view(segmented)


def _split(advice: Advice) -> None:
    t = advice.t
    st.header(t("decide.split.title"), anchor=False)
    texts = {"link": t("decide.split.title"), "copy": t("decide.split.copy"), "copied": t("share.copied")}
    mount(("copy_link.js",), {"link": advice.split_text(), "texts": texts}, "copy-split")
    options.floor_control(advice.arms, "next_floor", advice.floor)


def _classic(advice: Advice, listed: list[int]) -> None:
    t, names = advice.t, [arm.name for arm in advice.arms.fit.arms]
    st.header(t("decide.classic.title"), anchor=False)
    _paragraph(advice.against_control.sentence())
    _listing(advice.against_control.listing(listed), "decide-tests")
    choose = partial(options.set_param, "control")
    widgets.select(
        t("decide.classic.control"),
        names[advice.arms.control],
        dict(zip(names, names, strict=True)),
        choose,
        "data-control",
    )

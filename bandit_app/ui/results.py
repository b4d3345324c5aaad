"""A comparison on screen: the verdict, then its evidence."""

from collections.abc import Callable

import streamlit as st

from bandit_app.charts import standings
from bandit_app.charts.board import first_screen, learning_curves
from bandit_app.charts.comparison import Scene
from bandit_app.charts.spread import regret_spread
from bandit_app.text import names
from bandit_app.text.i18n import escape_markdown
from bandit_app.text.verdict import Sentence, verdict_sentence
from bandit_app.ui import session
from bandit_app.ui.components import charts


def headline(sentence: Sentence) -> None:
    """A page's answer, in large type. There is one per page."""
    with st.container(key="verdict"):
        st.markdown(f"**{escape_markdown(sentence.headline)}** {escape_markdown(sentence.evidence)}")


def verdict(scene: Scene) -> None:
    headline(verdict_sentence(scene.t, scene.result, [actor.name for actor in scene.cast]))


def three_charts(scene: Scene, key: str = "first-screen") -> None:
    charts(first_screen(scene), key, scene.cast)


def first_screen_of(scene: Scene, sliders: Callable[[], None], key: str = "first-screen") -> None:
    """The verdict and the three charts. Where the sidebar is out of sight, ``sliders`` go beside them."""
    on_phone = "Mobi" in st.context.headers.get("User-Agent", "")
    verdict(scene)
    if on_phone:
        sliders()
    three_charts(scene, key)
    if session.visit().projector and not on_phone:
        sliders()


def world_caption(scene: Scene) -> None:
    st.caption(escape_markdown(names.world_text(scene.t, scene.experiment)))


def evidence(scene: Scene) -> None:
    t = scene.t
    st.header(t("verdict.over_time"), anchor=False)
    charts(learning_curves(scene), "over-time", scene.cast)
    st.header(t("verdict.ranking"), anchor=False)
    st.html(standings.ranking(scene))
    with st.container(key="tall-spread" if len(scene.cast) > 6 else "short-spread"):
        charts([regret_spread(scene)], "spread")
    if len(scene.cast) > 1:
        st.header(t("verdict.pairwise"), anchor=False)
        st.html(standings.pairwise(scene))
        st.caption(t("verdict.pairwise_note", pairs=len(scene.result.verdict.pairs)))

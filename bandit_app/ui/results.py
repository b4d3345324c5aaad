"""A comparison on screen: the verdict, then its evidence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from bandit_app.charts import standings
from bandit_app.charts.board import first_screen, learning_curves
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.spread import regret_spread
from bandit_app.previews import FirstScreen, Picture
from bandit_app.text.formulas import no_number_notes
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.text.verdict import Sentence, seeds_needed
from bandit_app.ui import live, previews, session
from bandit_app.ui.components import board_bytes, show_board
from bandit_app.ui.finished import part_of
from bandit_app.work.budget import check_budget
from bandit_app.work.pieces import Simulation
from bandit_core import Experiment, Result
from bandit_core.engine.outcome import Outcome


def headline(
    sentence: Sentence, warnings: Sequence[str] = (), action: Callable[[], None] | None = None
) -> None:
    """A page's answer, in large type. There is one per page. ``action`` draws a button under it."""
    with st.container(key="verdict"):
        st.markdown(f"**{escape_markdown(sentence.headline)}** {escape_markdown(sentence.evidence)}")
        if action:
            action()
        for warning in warnings:
            st.warning(escape_markdown(warning))


def verdict(comparison: Comparison, action: Callable[[], None] | None = None) -> None:
    labels = [style.name for style in comparison.styles]
    sentence = part_of(comparison, "verdict", lambda: comparison.verdict)
    headline(sentence, no_number_notes(comparison.t, labels, comparison.result), action)


def more_seeds_button(result: Result, show: Callable[[Experiment], None]) -> None:
    """Where only the typical run is decided, it offers the seeds that should settle the average too."""
    t, verdict = session.texts(), result.verdict
    if verdict.winner is not None or verdict.typical_winner is None or not (needed := seeds_needed(verdict)):
        return
    larger = replace(result.experiment, runs=needed)

    def run() -> None:
        live.approve(larger)
        show(larger)

    try:
        check_budget(Simulation.each(larger))
    except UserError:
        st.caption(t("verdict.too_many_here"))
    else:
        st.button(t("verdict.run_more", needed=needed), "more-seeds", on_click=run)


def _take_seeds(larger: Experiment) -> None:
    """A strategy's page shows its own two strategies, which must not replace the experiment's."""
    session.set_experiment(replace(session.experiment(), runs=larger.runs))


def _under_verdict(comparison: Comparison, panels: Callable[[Comparison], list[Panel]], key: str) -> None:
    def build() -> bytes:
        return board_bytes(
            panels(comparison), comparison.styles, caption=comparison.caption, verdict=comparison.verdict
        )

    show_board(part_of(comparison, key, build), key)


def first_screen_of(comparison: Comparison, sliders: Callable[[], None], key: str = "first-screen") -> None:
    """The verdict and the three charts. Where the sidebar is out of sight, ``sliders`` go beside them."""
    on_phone = "Mobi" in st.context.headers.get("User-Agent", "")
    verdict(comparison, lambda: more_seeds_button(comparison.result, _take_seeds))
    if on_phone:
        sliders()
    _under_verdict(comparison, first_screen, key)
    if session.visit().projector and not on_phone:
        sliders()
    identities = [style.identity for style in comparison.styles if style.identity is not None]
    picture = partial(_first_picture, comparison.t, identities)
    previews.offer(comparison.experiment, FirstScreen(key, Simulation.each, picture))


def _first_picture(
    t: Texts, identities: Sequence[int], experiment: Experiment, outcomes: Sequence[Outcome]
) -> Picture:
    comparison = Comparison.of(t, Result(experiment, tuple(outcomes)), identities)
    warnings = no_number_notes(t, [style.name for style in comparison.styles], comparison.result)
    return Picture(
        comparison.verdict, first_screen(comparison), comparison.styles, comparison.caption, warnings
    )


def world_caption(comparison: Comparison) -> None:
    st.container(key="world-caption").caption(escape_markdown(comparison.caption))


def evidence(comparison: Comparison) -> None:
    t = comparison.t
    _under_verdict(comparison, learning_curves, "over-time")
    count = len(comparison.styles)
    ranking, spread, pairwise = part_of(comparison, "standings", lambda: _standings(comparison))
    st.header(t("verdict.ranking"), anchor=False)
    st.html(ranking)
    with st.container(key="tall-spread" if count > 6 else "short-spread"):
        show_board(spread, "spread")
    if count > 1:
        st.header(t("verdict.pairwise"), anchor=False)
        st.html(pairwise)
        st.caption(t("verdict.pairwise_note", pairs=math.comb(count, 2)))


def _standings(comparison: Comparison) -> tuple[str, bytes, str]:
    spread = board_bytes([regret_spread(comparison)], caption=comparison.caption)
    return standings.ranking(comparison), spread, standings.pairwise(comparison)

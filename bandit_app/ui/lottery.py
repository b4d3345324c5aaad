"""The seed lottery on a page. It keeps ``rival`` and ``pick`` (a seed) in the page's URL parameters."""

from collections.abc import Container
from functools import partial
from typing import NamedTuple

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.lottery import Lottery
from bandit_app.text.i18n import escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import session, widgets
from bandit_app.ui.components import board_bytes, show_board
from bandit_app.ui.finished import part_of


class _Shown(NamedTuple):
    leader: int
    rival: int
    rivals: dict[int, str]
    picked: int
    seeds: dict[int, str]
    sentence: Sentence
    board: bytes

    @classmethod
    def of(cls, lottery: Lottery) -> "_Shown":
        comparison, flips, sentence = lottery.comparison, lottery.widest_flips, lottery.sentence()
        if (picked := _still_valid("pick", range(comparison.experiment.runs))) is None:
            picked = lottery.usual_pick
        styles, panels = comparison.styles, lottery.panels(picked)
        return cls(
            lottery.leader,
            lottery.rival,
            {position: styles[position].name for position in comparison.result.verdict.ranking[1:]},
            picked,
            {seed: lottery.seed_text(seed) for seed in (flips if picked in flips else [picked, *flips])},
            sentence,
            board_bytes(panels, lottery.legend, caption=comparison.caption, verdict=sentence, pickable=True),
        )


def lottery_section(comparison: Comparison) -> None:
    """A heading, the finding, the charts and a way to replay a seed. A lone strategy shows nothing."""
    if not (lottery := chosen_lottery(comparison)):
        return
    part = "lottery", lottery.rival, session.params().get("pick")
    shown = part_of(comparison, part, partial(_Shown.of, lottery))
    st.header(comparison.t("lottery.heading"), anchor=False)
    headline, evidence = map(escape_markdown, shown.sentence)
    st.markdown(f"**{headline}** {evidence}")
    _board_and_controls(comparison, shown)


def chosen_lottery(comparison: Comparison) -> Lottery | None:
    """Against the rival on screen. A lone strategy has none."""
    if len(comparison.styles) < 2:
        return None
    rival = _still_valid("rival", comparison.result.verdict.ranking[1:])
    return Lottery.of(comparison) if rival is None else Lottery(comparison, rival)


def _choose_rival(comparison: Comparison, position: int) -> None:
    if (identity := comparison.styles[position].identity) is not None:
        session.visit().choose_strategies(session.HOME, rival=identity)
        session.set_params(session.HOME, pick=None)


def lottery_board(lottery: Lottery) -> None:
    part = "lottery-board", lottery.rival, session.params().get("pick")
    _board_and_controls(lottery.comparison, part_of(lottery.comparison, part, lambda: _Shown.of(lottery)))


def _board_and_controls(comparison: Comparison, shown: _Shown) -> None:
    t, picked, rivals = comparison.t, shown.picked, shown.rivals
    clicked = show_board(shown.board, "lottery", pickable=True)
    if isinstance(clicked, int) and clicked in range(comparison.experiment.runs) and clicked != picked:
        session.set_params(pick=clicked)
        st.rerun()
    *spare, listed, replay = st.columns([2, 3, 2] if len(rivals) > 1 else [3, 2], vertical_alignment="bottom")
    if spare:
        with spare[0]:
            widgets.select(
                t("controls.rival"),
                shown.rival,
                rivals,
                partial(_choose_rival, comparison),
                "lottery-rival",
                filter_mode=None,
            )
    with listed:
        widgets.select(
            t("lottery.pick"),
            picked,
            shown.seeds,
            lambda seed: session.set_params(pick=seed),
            "lottery-pick",
            filter_mode=None,
        )
    replay.button(
        t("lottery.replay", seed=str(picked)),
        "lottery-replay",
        icon=":material/play_arrow:",
        width="stretch",
        on_click=session.open_page,
        args=("replay", comparison.experiment),
        kwargs={"way_back": True, "run": picked, "a": shown.leader, "b": shown.rival},
    )


def _still_valid(name: str, allowed: Container[int]) -> int | None:
    """Editing the experiment can leave a choice behind, which is no error: it falls back to the default."""
    text = session.params().get(name, "")
    return (
        int(text) if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in allowed else None
    )

"""The seed lottery on a page. It keeps ``rival`` and ``pick`` (a seed) in the page's URL parameters."""

from collections.abc import Container

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.lottery import Lottery
from bandit_app.text.i18n import escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.components import charts


def lottery_section(comparison: Comparison) -> None:
    """A heading, the finding, the charts and a way to replay a seed. A lone strategy shows nothing."""
    if len(comparison.styles) < 2:
        return
    t, rivals = comparison.t, comparison.result.verdict.ranking[1:]
    rival = _still_valid("rival", rivals)
    lottery = Lottery.of(comparison) if rival is None else Lottery(comparison, rival)
    st.header(t("lottery.heading"), anchor=False)
    headline, evidence = map(escape_markdown, lottery.sentence())
    st.markdown(f"**{headline}** {evidence}")
    lottery_board(lottery)


def lottery_board(lottery: Lottery) -> None:
    comparison, t, flips = lottery.comparison, lottery.comparison.t, lottery.widest_flips()
    seeds = range(comparison.experiment.runs)
    if (picked := _still_valid("pick", seeds)) is None:
        picked = flips[0] if flips else 0
    legend = comparison.styles[lottery.leader], comparison.styles[lottery.rival]
    panels, caption = [lottery.dots(picked), lottery.settling()], comparison.caption
    clicked = charts(panels, "lottery", legend, caption=caption, verdict=lottery.sentence(), pickable=True)
    if isinstance(clicked, int) and clicked in seeds and clicked != picked:
        session.set_params(pick=clicked)
        st.rerun()
    rivals = {
        position: comparison.styles[position].name for position in comparison.result.verdict.ranking[1:]
    }
    *spare, listed, replay = st.columns([2, 3, 2] if len(rivals) > 1 else [3, 2], vertical_alignment="bottom")
    if spare:
        with spare[0]:
            widgets.select(
                t("controls.rival"),
                lottery.rival,
                rivals,
                lambda position: session.set_params(rival=position, pick=None),
                "lottery-rival",
                filter_mode=None,
            )
    with listed:
        widgets.select(
            t("lottery.pick"),
            picked,
            {seed: lottery.seed_text(seed) for seed in (flips if picked in flips else [picked, *flips])},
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
        kwargs={"way_back": True, "run": picked, "a": lottery.leader, "b": lottery.rival},
    )


def _still_valid(name: str, allowed: Container[int]) -> int | None:
    """Editing the experiment can leave a choice behind, which is no error: it falls back to the default."""
    text = session.params().get(name, "")
    return (
        int(text) if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in allowed else None
    )

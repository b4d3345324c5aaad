"""The Replay page: which run is shown, and the exchange with the player in the browser."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bandit_app.features.replay.playback import Replay
from bandit_app.features.replay.recordings import Recording
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import history, live, results, session, widgets
from bandit_app.ui.components import add_styles, mount
from bandit_core.document.bandit import MAX_STEPS
from bandit_core.document.experiment import MAX_RUNS, MAX_STRATEGIES

DEFAULT_SPEED = 5
PAGE = "replay"
PLAYER = "replay-player"
SCRIPTS = ("replay.js", "replay_recordings.js", "replay_panel.js", "replay_timeline.js", "elements.js")


@dataclass
class Playhead:
    """What the server knows of the player, which moves on its own and reports when it rests."""

    run: int | None = None
    reported: tuple[int, int] | None = None  # step and speed
    cue: tuple[int, int, int] = (0, 1, DEFAULT_SPEED)  # a serial number, then where the player is sent
    stretch: tuple[int, int] = (0, 0)  # a replay's identity, and the stretch that the player asked for


def replay_page(t: Texts) -> None:
    add_styles("replay.css")
    with st.container(key="replay-notices"):
        replay = _chosen_replay(t)
        playhead = _playhead(t, replay)
        opening = live.values(replay.pieces(), "replay")
    view = st.container(key="replay-view")
    _choices(t, replay)
    waiting = st.container()
    st.caption(escape_markdown(names.world_text(t, replay.experiment)))
    if opening is None:
        return
    identity, wanted = playhead.stretch
    stretch: list[Recording] = []
    if wanted and identity == replay.identity:
        with waiting:  # a stretch never costs more than the opening recordings, which were allowed
            stretch = live.values(replay.pieces(wanted), "stretch", ask=False) or []
    with view:
        results.headline(replay.sentence(t, opening))
        data = replay.player_data(t, opening, stretch) | {"cue": playhead.cue}
        mount(SCRIPTS, data, PLAYER, "report", partial(_follow, replay, playhead))


def _fitting(t: Texts, name: str, default: int, low: int, high: int, limit: int) -> int:
    """A parameter that an edit to the experiment may have outdated. Then it is dropped, with a notice."""
    value = session.whole_param(name, default, low, limit)
    if value <= high:
        return value
    st.toast(t(f"replay.outdated.{name}", value=str(value)))
    history.amend_params(**{name: None})
    return default


def _chosen_replay(t: Texts) -> Replay:
    experiment = session.experiment()
    last = len(experiment.strategies) - 1
    run = _fitting(t, "run", 0, 0, experiment.runs - 1, MAX_RUNS - 1)
    a = _fitting(t, "a", 0, 0, last, MAX_STRATEGIES - 1)
    b = _fitting(t, "b", 0 if a == last else last, 0, last, MAX_STRATEGIES - 1)
    return Replay(experiment, run, (a,) if a == b else (a, b))


def _playhead(t: Texts, replay: Replay) -> Playhead:
    """The cue changes only when the URL disagrees with the player, so a report resends no recording."""
    playhead = session.part(Playhead)
    if playhead.run != replay.run:
        if playhead.reported and session.params().get("step") == str(playhead.reported[0]):
            history.amend_params(step=None)  # it belongs to the run before
        playhead.run, playhead.reported = replay.run, None
    step = _fitting(t, "step", 1, 1, replay.experiment.steps, MAX_STEPS)
    place = step, session.whole_param("speed", DEFAULT_SPEED, 1, MAX_STEPS)
    if place != playhead.reported:
        playhead.reported, playhead.cue = place, (playhead.cue[0] + 1, *place)
    return playhead


def _follow(replay: Replay, playhead: Playhead, report: object) -> None:
    """Runs before the page is drawn, so the address and a link that is being shared hold the step."""
    match report:
        case {"step": int(step), "speed": int(speed), "stretch": int(stretch)}:
            step = min(step, replay.experiment.steps)
            playhead.reported = step, speed
            place = {"step": step if step > 1 else None, "speed": None if speed == DEFAULT_SPEED else speed}
            session.visit().amend_params(PAGE, place)
            if 0 < stretch < replay.stretches:
                playhead.stretch = replay.identity, stretch


def _choices(t: Texts, replay: Replay) -> None:
    experiment, identities = replay.experiment, session.visit().lineup.identities
    a, b = identities[replay.positions[0]], identities[replay.positions[-1]]
    labels = dict(zip(identities, names.labels(t, experiment), strict=True))
    choose = partial(session.visit().choose_strategies, PAGE)

    def set_run(run: int) -> None:
        if not 0 <= run < experiment.runs:
            raise UserError("replay.no_such_seed", last=str(experiment.runs - 1))
        session.set_params(run=run)

    seed, first, second = st.columns([2, 3, 3])
    with seed:
        label = t("replay.seed", last=str(experiment.runs - 1))
        widgets.exact(label, replay.run, set_run, "run", whole=True, ordinal=True)
    if len(labels) > 1:
        with first:
            widgets.select(t("replay.first"), a, labels, lambda new: choose(a=new, b=b), "a")
        with second:
            widgets.select(t("replay.second"), b, labels, lambda new: choose(a=a, b=new), "b")

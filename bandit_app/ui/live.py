"""Getting results onto a page: at once, after a click, or not at all."""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import streamlit as st

from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import browser, session, widgets
from bandit_app.ui.turns import give_way
from bandit_app.work.budget import CLICK_SECONDS, QUICK_SECONDS, check_budget
from bandit_app.work.pieces import Piece, Simulation
from bandit_app.work.scheduler import Ticket
from bandit_app.work.setback import Setback
from bandit_app.work.shared import scheduler
from bandit_core import Experiment, Result
from bandit_core.engine.recorders import FOR_CHARTS, Recorders

T = TypeVar("T")

QUIET_SECONDS = 0.6  # shorter work shows no progress bar
POLL_SECONDS = 0.15
LISTEN_SECONDS = 0.02  # how long a newer action may have to wait for this run to end


@dataclass
class _Work:
    """What the visit remembers of its simulations. Each has a name, and its pieces a hash."""

    answers: dict[str, tuple[int, Literal["run", "stop"]]] = field(default_factory=dict)
    awaited: tuple[str, int] | None = None


def visitor() -> Hashable:
    """Who takes a turn in the queues: all tabs of one browser."""
    return browser.identity()


def values(
    pieces: Sequence[Piece[T]],
    name: str = "work",
    partial: Callable[[list[T | None]], None] | None = None,
    *,
    ask: bool = True,
) -> list[T] | None:
    """The pieces' values, or ``None`` after showing a Run button or the reason for a refusal.

    It always takes exactly one slot in the page, so that the charts after it stay mounted.
    ``partial`` is called with the values so far whenever more have arrived. Without ``ask``, long work
    starts at once: that is for work which the visitor's own action has just asked for.
    """
    t, slot = session.texts(), st.empty()
    # A click approves these pieces only: changing a setting asks again.
    work, wanted = session.part(_Work), hash(tuple(pieces))

    def button(action: Literal["run", "retry", "stop"]) -> None:
        def remember() -> None:
            work.answers[name] = wanted, "stop" if action == "stop" else "run"

        st.button(t(f"work.{action}"), f"{name}-{action}", type="primary", on_click=remember)

    try:
        check_budget(pieces)
        approved, stopped = (work.answers.get(name) == (wanted, action) for action in ("run", "stop"))
        if stopped or (ask and not approved and scheduler().new_seconds(pieces) > CLICK_SECONDS):
            with slot.container(border=True):
                seconds = round(sum(piece.seconds for piece in pieces))
                st.markdown(t.markdown("work.needs_click", seconds=seconds))
                button("run")
            return None
        with scheduler().request(pieces, visitor()) as ticket:
            work.awaited = name, wanted
            if not _wait(ticket, 0 if approved else QUIET_SECONDS):
                with slot.container():
                    bar = st.empty()
                    if approved:
                        button("stop")
                _follow(t, ticket, bar.progress, partial)
                slot.empty()
            work.awaited = None
            return [value for value in ticket.values if value is not None]
    except UserError as error:
        work.answers.pop(name, None)
        with slot.container():
            widgets.show_error(error)
            if isinstance(error, Setback):
                button("retry")
        return None


def approve(experiment: Experiment) -> None:
    """As a click on Run: ``result`` will start this experiment without asking."""
    session.part(_Work).answers["work"] = hash(tuple(Simulation.each(experiment))), "run"


def awaited(pieces: Sequence[Piece[T]]) -> list[T]:
    """For brief work that a page cannot do without. It shows nothing, and raises a refusal."""
    with scheduler().request(pieces, visitor()) as ticket:
        _wait(ticket, math.inf)
        return [value for value in ticket.values if value is not None]


def stop() -> None:
    """The header's Stop has ended a run. The work that it was waiting for now waits for a click."""
    work = session.part(_Work)
    if work.awaited:
        name, wanted = work.awaited
        work.answers[name], work.awaited = (wanted, "stop"), None


def _wait(ticket: Ticket[T], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    if not ticket.wait(0):
        give_way()
    while not ticket.wait(min(seconds, LISTEN_SECONDS)):
        session.visit()  # ends this run if a newer one is waiting
        if time.monotonic() >= deadline:
            return False
    return True


def _follow(
    t: Texts,
    ticket: Ticket[T],
    show: Callable[[float, str], object],
    partial: Callable[[list[T | None]], None] | None,
) -> None:
    arrived = 0
    while not _wait(ticket, POLL_SECONDS):
        ahead = ticket.jobs_ahead
        show(
            ticket.share,
            t("work.queued", ahead=ahead) if ahead else t("work.running", share=t.percent(ticket.share)),
        )
        if partial and (count := sum(value is not None for value in ticket.values)) > arrived:
            arrived = count
            partial(ticket.values)


@contextmanager
def head_start(experiment: Experiment) -> Iterator[None]:
    """Lets quick work begin in a worker while the block draws the controls."""
    pieces = Simulation.each(experiment)
    with scheduler().request(pieces if scheduler().new_seconds(pieces) <= QUICK_SECONDS else [], visitor()):
        yield


def result(experiment: Experiment, name: str = "work", recorders: Recorders = FOR_CHARTS) -> Result | None:
    outcomes = values(Simulation.each(experiment, recorders), name)
    if outcomes is None:
        return None
    return Result(experiment, tuple(outcomes))

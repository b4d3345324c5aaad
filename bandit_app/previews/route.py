"""Answers a browser's request for frames, with capacity that nobody else is waiting for."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import chain
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bandit_app.previews.offers import OFFERS, Offer, Slider
from bandit_app.text.i18n import UserError
from bandit_app.work import shared
from bandit_app.work.budget import QUICK_SECONDS
from bandit_app.work.pieces import Piece
from bandit_core import Experiment, ExperimentError

PATH = "previews"
MOST_STOPS = 3
MOST_PER_VISITOR = 2  # requests at once: one for the thumb's stop, and one for its neighbours
PATIENCE_SECONDS = 0.4  # after which the server is too busy for previews
LONGEST_SECONDS = 2.0
POLL_SECONDS = 0.01


class Previewer:
    """One request at a time is worked on, in order of arrival, so previews hold at most one worker.

    ``turn`` puts the building of a frame in line with the page runs, which need the same interpreter.
    """

    def __init__(self, turn: Callable[[], AbstractContextManager[None]]) -> None:
        self._turn, self._working, self._asking = turn, asyncio.Lock(), Counter[Hashable]()

    def route(self) -> Route:
        return Route(f"/{PATH}/{{token}}/{{key}}", self.respond)

    async def respond(self, request: Request) -> Response:
        """The frames one after another, with their sizes in a header. A stop without a preview has size 0."""
        offer = OFFERS.get(request.path_params["token"])
        slider = offer and offer.sliders.get(request.path_params["key"])
        if not (offer and slider):
            return Response(status_code=404)
        stops = {str(place): stop for place, stop in enumerate(slider.stops)}
        asked = request.query_params.get("stops", "").split(",")
        if len(asked) > MOST_STOPS or not set(asked) <= stops.keys():
            return Response(status_code=400)
        frames = await self._in_turn(offer, slider, [stops[place] for place in asked])
        if frames is None:
            return Response(
                status_code=204
            )  # declining is routine, and a browser would log a 503 as an error
        headers = {"Frame-Sizes": ",".join(str(len(frame)) for frame in frames), "Cache-Control": "no-store"}
        headers["Content-Encoding"] = "identity"  # they are compressed already
        return Response(b"".join(frames), headers=headers)

    async def _in_turn(
        self, offer: Offer, slider: Slider, stops: list[tuple[str, float]]
    ) -> list[bytes] | None:
        if self._asking[offer.visitor] >= MOST_PER_VISITOR:
            return None
        self._asking += Counter([offer.visitor])
        try:
            await asyncio.wait_for(self._working.acquire(), PATIENCE_SECONDS)
        except TimeoutError:
            return None
        else:
            try:
                return await run_in_threadpool(self._frames, offer, slider, stops)
            finally:
                self._working.release()
        finally:
            self._asking -= Counter([offer.visitor])

    def _frames(self, offer: Offer, slider: Slider, stops: list[tuple[str, float]]) -> list[bytes] | None:
        """As many of the first stops as make a quick job together. The browser asks again for the rest."""
        tried = [_light_trial(offer, slider, value) for _, value in stops]
        needs = [offer.screen.pieces(experiment) if experiment else () for experiment in tried]
        while shared.scheduler().new_seconds(list(chain(*needs))) > QUICK_SECONDS and len(needs) > 1:
            needs.pop()
        if (values := _computed(list(chain(*needs)), offer.visitor)) is None:
            return None
        frames = []
        for (written, _), experiment, pieces in zip(stops, tried, needs, strict=False):
            with self._turn():
                frames.append(
                    offer.frame(written, experiment, [values[each] for each in pieces]) if experiment else b""
                )
        return frames


def _light_trial(offer: Offer, slider: Slider, value: float) -> Experiment | None:
    """``None`` for a value that the page would refuse, or that takes too long to follow a finger."""
    with suppress(UserError, ExperimentError):
        experiment = slider.trial(offer.experiment, value)
        if shared.scheduler().new_seconds(offer.screen.pieces(experiment)) <= QUICK_SECONDS:
            return experiment
    return None


def _computed(pieces: Sequence[Piece[Any]], visitor: Hashable) -> dict[Piece[Any], Any] | None:
    """``None`` if the workers stay busy with what somebody is waiting for, or if the work fails."""
    scheduler, deadline = shared.scheduler(), time.monotonic() + PATIENCE_SECONDS
    while scheduler.new_seconds(pieces) and not scheduler.idle:
        if time.monotonic() > deadline:
            return None
        time.sleep(POLL_SECONDS)
    with suppress(UserError), scheduler.request(pieces, visitor) as ticket:
        if ticket.wait(LONGEST_SECONDS):
            return dict(zip(pieces, ticket.values, strict=True))
    return None

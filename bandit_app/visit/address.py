"""A visit as the parameters of an address, and back.

The address holds what is on screen: the page's own parameters, the experiment as ``e``, ``lang`` and
``projector``. It also holds the way back, as ``back`` on a detour and ``room_page`` in a room.
"""

from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode

from bandit_app import links
from bandit_app.text.i18n import LANGUAGES, UserError
from bandit_app.visit.pages import PAGES, PERSONAL_PARAMS, ROOM_PAGES, Params
from bandit_app.visit.visit import Detour, Visit
from bandit_core import Experiment, ExperimentError

FRAME_PARAMS = ("e", "lang", "projector", "back", "room_page")

_token = lru_cache(4)(links.encode)  # a run needs it several times


def _screen(visit: Visit) -> Params:
    shared = {
        "e": None if visit.page in ROOM_PAGES else _token(visit.experiment),
        "lang": visit.language,
        "projector": "1" if visit.projector else None,
    }
    return visit.params() | {name: value for name, value in shared.items() if value}


def _is_short(query: Params) -> bool:
    return len(urlencode(query)) <= links.MAX_QUERY


def fits(visit: Visit, **values: str) -> bool:
    """Whether a link can hold every setting, and these parameters too."""
    return _is_short(_screen(visit) | values)


def written(visit: Visit) -> Params:
    """For the address bar. Unless it ``fits``, the longest are left out, and the way back goes first."""
    query = _screen(visit)
    while not _is_short(query):
        del query[max(query, key=lambda name: len(name + query[name]))]
    ways_back = {
        "room_page": None if visit.page in ROOM_PAGES else visit.room_page,
        "back": visit.detour and _detour_token(visit, visit.detour),
    }
    for name, value in ways_back.items():
        if value and _is_short(query | {name: value}):
            query[name] = value
    return query


def shared(visit: Visit) -> Params:
    """For other people: the same screen, without this visitor's answers or way back."""
    personal = PERSONAL_PARAMS.get(visit.page, ())
    return {name: value for name, value in _screen(visit).items() if name not in personal}


def _decoded(query: Params) -> Params:
    """Undoes the escaping of ``=`` and ``&`` by which mail and course sites run parameters together.

    No name holds either sign, and no value of ``FRAME_PARAMS`` holds an ``&``.
    """
    params: Params = {}
    for name, value in query.items():
        text = name if "=" in name else unquote(name)  # which was escaped twice
        if "=" in text or "&" in text or (name in FRAME_PARAMS and "&" in value):
            params.update(parse_qsl(f"{text}={value}" if value else text, keep_blank_values=True))
        else:
            params[name] = value
    return {name.removeprefix("amp;"): value for name, value in params.items()}


def open_display(visit: Visit, query: Params) -> None:
    """Takes over the language and projector mode, which are needed before the page is known."""
    query = _decoded(query)
    language = query.get("lang", "").partition("-")[0].lower()
    visit.language = language if language in LANGUAGES else None
    visit.projector = query.get("projector", "").lower() in ("1", "true", "yes", "on")


def open_screen(visit: Visit, page: str, query: Params) -> None:
    """Follows a link, a reload, Back or Forward."""
    query = _decoded(query)
    shown, error = None if page in ROOM_PAGES else visit.unlinked, None
    try:
        shown = links.decode(query["e"]) if "e" in query else shown
    except (UserError, ExperimentError) as damage:
        shown, error = None, damage
    detour, origin_params = _read_detour(visit, page, shown, query.get("back"))
    own_params = {name: value for name, value in query.items() if name not in FRAME_PARAMS}
    visit.restore(page, own_params, shown, detour)
    visit.link_error = error
    if detour:
        visit.page_params[detour.origin] = origin_params
    if visit.room_page is None and query.get("room_page") in ROOM_PAGES:
        visit.room_page = query["room_page"]


def as_params(value: object) -> Params | None:
    """``value``, which a browser sent, if it has the form of a page's parameters."""
    if isinstance(value, dict) and all(isinstance(text, str) for text in value.values()):
        return {name: text for name, text in value.items() if name not in FRAME_PARAMS}
    return None


def _detour_token(visit: Visit, detour: Detour) -> str:
    waiting = {"own": detour.own.experiment, "lent": detour.lent.experiment}
    unlike_shown = {name: links.compact(each) for name, each in waiting.items() if each != visit.experiment}
    return links.pack({"page": detour.origin, "params": visit.params(detour.origin)} | unlike_shown)


def _read_detour(
    visit: Visit, page: str, shown: Experiment | None, token: str | None
) -> tuple[Detour | None, Params]:
    """With the parameters of its origin. A damaged way back is dropped, and the screen still opens."""
    try:
        document = links.unpack(token) if token else None
        if not (shown and isinstance(document, dict) and document.get("page") in PAGES):
            return None, {}
        own, lent = (
            Experiment.from_dict(document[name]) if name in document else shown for name in ("own", "lent")
        )
    except (UserError, ExperimentError):
        return None, {}
    own_lineup = visit.roster.identify(own, visit.detour.own if visit.detour else visit.lineup)
    detour = Detour(document["page"], page, own_lineup, visit.roster.identify(lent, own_lineup))
    return detour if detour.origin != page else None, as_params(document.get("params")) or {}

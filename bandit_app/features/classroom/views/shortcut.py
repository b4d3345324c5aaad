"""A plain HTTP address for a phone's frequent requests, which spares each of them a script run.

Where a host does not let it through, phones use Streamlit's socket for everything.
"""

import json

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.phone_requests import PhoneRequests
from bandit_app.features.classroom.views import server
from bandit_app.text.i18n import LANGUAGES, Texts

ADDRESS = "room-requests"  # relative to the page
QUICK_ACTIONS = "pull", "vote"  # they wait for no simulation and need no session
MAX_BYTES = 2000


@st.cache_resource(show_spinner=False, hash_funcs={Database: id})
def serve(db: Database) -> None:
    async def respond(request: Request) -> Response:
        size = request.headers.get("Content-Length", "")
        reply = _reply(db, await request.body()) if size.isdecimal() and int(size) <= MAX_BYTES else None
        return JSONResponse({"reply": reply}) if reply else Response(status_code=400)


def _reply(db: Database, body: bytes) -> object:
    try:
        asked = json.loads(body)
    except (ValueError, RecursionError):
        return None
    match asked:
        case {"language": str(language), "action": (None | {"kind": str()}) as action} if (
            language in LANGUAGES
        ):
            if action is None or action["kind"] in QUICK_ACTIONS:
                answer = PhoneRequests(Texts(language), db, server.GUESSES, server.simulate, "").answer(asked)
                return answer and answer.reply
    return None

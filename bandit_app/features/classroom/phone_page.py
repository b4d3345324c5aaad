"""The phone's scripts, styles and texts, and the light page that holds them all in one small file."""

import json
from functools import cache
from html import escape
from string import Template
from urllib.parse import quote

from bandit_app.assets import web_file
from bandit_app.features.classroom import game, rooms
from bandit_app.features.classroom.phone_screens import Json
from bandit_app.text.for_browser import browser_texts
from bandit_app.text.formulas import name_meanings
from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_core.strategies.formula import Formula

# These must run on iOS 12 and Chrome 70. `npm run check` holds them to that, by the list in package.json.
SCRIPTS = (
    *("elements.js", "formula_field.js", "play_arms.js", "room_device.js", "room_connection.js"),
    *("room_forms.js", "room_entry.js", "room_screens.js", "room_explorer.js", "room_phone.js"),
)
STYLES = "play_arms.css", "formula_field.css", "room_phone.css"
PAGE_SCRIPTS, PAGE_STYLES = (*SCRIPTS, "room_page.js"), (*STYLES, "room_page.css")
# The server says when the room changes. A phone asks this often all the same, to notice a dead connection.
REST_SECONDS = 20


@cache
def phone_data(t: Texts) -> Json:
    """What ``web/room_phone.js`` needs in every room."""
    return {
        "texts": browser_texts(t, "phone"),
        "stored": t("room.stored", days=rooms.KEPT_DAYS),
        "game": {
            "task": t("phone.game.task", pulls=game.PULLS),
            "pulls": game.PULLS,
            "texts": browser_texts(t, "play.table"),
        },
        "entry": {
            "field_texts": browser_texts(t, "formula.field"),
            "names": name_meanings(t),
            "start": Formula().settings,
        },
    }


def light_page(t: Texts) -> str:
    languages = (
        f'<a href="?lang={language}" hreflang="{language}" title="{name}"'
        f' aria-current="{json.dumps(language == t.language)}">{language.upper()}</a>'
        for language, name in LANGUAGES.items()
    )
    return Template(web_file("room_page.html")).substitute(
        language=t.language,
        title=escape(t("shell.page.join")),
        heading=escape(t("shell.heading.join")),
        languages="".join(languages),
        needs_script=escape(t("phone.needs_script")),
        icon=f"data:image/svg+xml,{quote(web_file('icon.svg'))}",
        data=json.dumps(phone_data(t) | {"rest_seconds": REST_SECONDS}).replace("<", r"\u003c"),
        styles="\n".join(map(web_file, PAGE_STYLES)),
        scripts="\n".join(map(web_file, PAGE_SCRIPTS)),
    )

"""What a participant may be called."""

import re
import unicodedata
from functools import cache

from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_core import UCB1, EpsilonDecay, EpsilonGreedy

MAX_NICKNAME = 20
BLANK_LETTERS = "\u115f\u1160\u2800"  # Unicode calls them letters or symbols, but they show nothing


def read_nickname(typed: str) -> str:
    """One line without invisible characters, so that two names that look the same are the same."""
    text = " ".join(unicodedata.normalize("NFKC", typed[: 20 * MAX_NICKNAME]).split())
    visible = (
        c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs") and c not in BLANK_LETTERS
    )
    nickname = " ".join("".join(visible).split())
    if all(unicodedata.category(character)[0] in "MZ" for character in nickname):
        raise UserError("room.no_nickname")
    if len(nickname) > MAX_NICKNAME:
        raise UserError("room.long_nickname", limit=MAX_NICKNAME)
    if _letters(nickname) in _reserved():
        raise UserError("room.reserved_nickname", nickname=nickname)
    return nickname


def _letters(name: str) -> str:
    """Its letters in one case, with any number as a single 0."""
    return re.sub(r"\d+", "0", re.sub(r"[\W_]", "", name.casefold()))


@cache
def _reserved() -> set[str]:
    """What the projector calls the strategies that the class plays against, the class, and a hidden name."""
    rivals = UCB1(), EpsilonDecay(), EpsilonGreedy()
    return {
        _letters(name)
        for t in map(Texts, LANGUAGES)
        for name in (
            *(names.title(t, rival) for rival in rivals),
            t("host.class.name"),
            t("room.player", number=1),
        )
    }

"""The words that headers and cells are recognised by."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .vocabulary import (
    COUNTERS,
    CUMULATIVE,
    EARLY_STEPS,
    FILLERS,
    INCUMBENTS,
    LIKELY_MEANINGS,
    MEANINGS,
    MONEY,
    NEGATIONS,
    PERIODS,
    PLAIN_COUNTS,
    TOTALS,
)

YES = "true|yes|y|ya|iya|benar"
NO = "false|no|n|tidak|tdk|salah"
NONE, UNKNOWN = "|none|-|--|–|—", "|na|n/a|#n/a|nan|null"
MISSING = NONE + UNKNOWN
# Labels that mark a totals row by themselves. Other words need the numbers to agree.
TOTAL = re.compile(
    r"(?i)((grand |sub ?)?totals?|sum|overall|average|mean|jumlah|rata-rata)"
    r"( (all|semua|keseluruhan|total))?:?|(grand |sub ?)?totals? ?: .+"
)
CURRENCY_SIGNS = "$€£¥₹₽₩₺₫₱฿"

# In a header of several words the earliest of these decides: "conversion rate" is a rate.
_PRECEDENCE = (
    *("error", "sd", "rate", "mean", "failures", "successes", "reward", "measure"),
    *("control", "arm", "trials", "name", "id"),
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_IDENTIFYING = {"id", "no", "number", "nomor", "index", "test", "ab", "uji"}
_NEGATING_PREFIXES = "un", "non", "not", "no", "in", "не", "未", "不", "非", "没", "미", "비"


class Sense(NamedTuple):
    """What a header says its column holds. A ``certain`` word goes before a likely one."""

    meaning: str | None
    certain: bool = False


def tidy(text: str) -> str:
    """``text`` with composed accents, single spaces and no control characters."""
    return " ".join(_CONTROLS.sub("", unicodedata.normalize("NFC", text)).split())


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal."""
    return tidy(text).casefold()


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])))


def _stems(word: str) -> tuple[str, ...]:
    return (word, word.removesuffix("s")) if len(word) > 2 else (word,)


def _says(text: str, vocabulary: frozenset[str]) -> bool:
    return any(stem in vocabulary for word in words_of(text) for stem in _stems(word))


def _word_sense(word: str) -> Sense:
    for meanings in (MEANINGS, LIKELY_MEANINGS):
        for stem in _stems(word):
            if stem in meanings:
                return Sense(meanings[stem], meanings is MEANINGS)
    return Sense(None)


@lru_cache(maxsize=4096)
def _sense(header: str) -> Sense:
    words = words_of(header)
    senses = set(map(_word_sense, words))
    found = {each.meaning for each in senses}
    if (words and set(words) <= COUNTERS | PERIODS) or ("id" in words and not found & {"arm", "name"}):
        return Sense("id", True)
    meaning = next((name for name in _PRECEDENCE if name in found), "rate" if "%" in header else None)
    # "No. of clicks" negates nothing.
    if meaning == "successes" and set(words) & NEGATIONS and not re.search(r"(?i)no\.|no.of", header):
        return Sense("failures")
    return Sense(meaning, Sense(meaning, True) in senses or "%" in header)


def sense(header: str) -> Sense:
    return _sense(header[:200])


def meaning(header: str) -> str | None:
    return sense(header).meaning


def negates(text: str, other: str) -> bool:
    """True for "Not converted" and "Converted", "Unopened" and "Opened", or "Nein" and "Ja"."""
    words, others = words_of(text), words_of(other)
    if not words or not others or words == others:
        return False
    if set(words) <= NEGATIONS or (text, other) == ("0", "1"):
        return not set(others) & NEGATIONS and len(others) == 1
    rest = [word for word in words if word not in NEGATIONS]
    if len(rest) < len(words):
        return not set(others) & NEGATIONS and any(a[:4] == b[:4] for a in rest for b in others)
    return any("".join(words) == prefix + "".join(others) for prefix in _NEGATING_PREFIXES)


def names_arms(header: str) -> bool:
    """True for "variant" and "arm id", but not for "Variant A", which is itself an arm."""
    words = [word for word in words_of(header) if word not in _IDENTIFYING]
    return bool(words) and all(_word_sense(word).meaning in ("arm", "name") for word in words)


def names_control(arm: str) -> bool:
    return _says(arm, INCUMBENTS) or any(_word_sense(word).meaning == "control" for word in words_of(arm))


def in_series(names: Sequence[str]) -> bool:
    """True for names that differ only in a letter or a number, as "Ad 1" and "Ad 2" do."""
    split = [re.findall(r"\d+|[^\W\d_]+", fold(name)) or [""] for name in names]
    marked = all(len(words[-1]) == 1 or words[-1].isdigit() for words in split)
    return marked and len({tuple(words[:-1]) for words in split}) == 1


def look_like_arms(names: Sequence[str], *, strictly: bool = False) -> bool:
    """True for "A, B" and "Variant 1, Variant 2", and unless ``strictly`` for "Control, Green"."""
    if len(names) < 2:
        return False
    if in_series(names) and (fold(names[0])[-1:] in ("a", "а") or meaning(names[0]) in ("arm", "name")):
        return True
    return not strictly and (any(map(names_control, names)) or all(meaning(name) == "arm" for name in names))


def mentions_total(label: str) -> bool:
    return _says(label, TOTALS)


@lru_cache(maxsize=4096)
def is_total_phrase(label: str) -> bool:
    """True for "Gesamt" and "All variants", but not for "Total Care"."""
    others = [word for word in words_of(label) if not _says(word, TOTALS) and word not in FILLERS]
    return mentions_total(label) and all(_word_sense(word).meaning in ("arm", "name") for word in others)


def identifies_rows(header: str) -> bool:
    """True for "user id", which marks a table as a log."""
    return meaning(header) == "id" and bool({"id", "userid", "uid", "uuid"} & {*words_of(header)})


def is_keyword(text: str) -> bool:
    """Whether the text is a header word and nothing else."""
    return _word_sense(fold(text)).meaning is not None


def says_percent(header: str) -> bool:
    return "%" in header or _says(header, frozenset(("percent", "percentage", "pct", "persen", "persentase")))


def says_money(header: str) -> bool:
    return _says(header, MONEY) or any(sign in header for sign in CURRENCY_SIGNS)


def says_period(header: str) -> bool:
    """True for "day", "week number" and "Datum"."""
    return meaning(header) == "id" and _says(header, PERIODS)


def says_frequency(header: str) -> bool:
    """True for "n" and "Count", which count rows; "visits" may be something that one person did."""
    return bool(header) and set(words_of(header)) <= PLAIN_COUNTS


def says_cumulative(header: str) -> bool:
    return _says(header, CUMULATIVE)


def says_early_step(header: str) -> bool:
    """True for "Clicks", which can be the trials of a later step."""
    return _says(header, EARLY_STEPS)
